//! What hints, reviews and class results need from a simulator's planner.

use super::Hint;
use super::review::Judgement;
use crate::agent::Playable;
use crate::game::Game;

/// Every `Searchable` simulator has this already.
pub trait Coach: Playable {
    /// The planner's move, and the reason for it.
    fn hint(view: &Self::View) -> Hint;

    /// Measures a move against the planner's, on what could be known at the time.
    fn judge(view: &Self::View, action: &Self::Action, budget: u32) -> Judgement;

    /// What [`Coach::judge`] finds wrong and what each fault costs, without the words.
    fn losses(view: &Self::View, action: &Self::Action, budget: u32) -> Vec<(Self::Mistake, f64)>;

    /// The work is bounded by the moves that were played. `on_progress` is called with the fraction
    /// of it that is done.
    fn fortune(game: &Game<Self>, budget: u32, on_progress: &mut dyn FnMut(f64)) -> Fortune;
}

/// The fields of a [`Review`](super::review::Review) from which skill follows.
pub struct Fortune {
    pub expected: f64,
    pub luck: f64,
    pub result: f64,
}
