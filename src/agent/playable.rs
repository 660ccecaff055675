//! What the agents need to know of a simulator.

use std::fmt::Debug;

use super::Without;
use super::llm::Promptable;
use super::planner::RolloutModel;
use crate::sim::{BotRng, Words};

pub trait Playable: Promptable + Words {
    type RolloutModel: RolloutModel<Self>;

    /// A kind of mistake. The mistakes of a class of students are grouped by it.
    type Mistake: Debug + PartialEq;

    /// The kinds of action that an evaluation may forbid, to measure what each is worth.
    const LEVERS: &'static [&'static str] = &[];

    /// The action that does nothing.
    fn idle() -> Self::Action;

    /// Which of the [`Playable::LEVERS`] an action uses.
    fn lever(_action: &Self::Action) -> Option<&'static str> {
        None
    }

    /// A normal form, so that actions with the same effect compare equal.
    fn canonical(action: &Self::Action) -> Self::Action {
        action.clone()
    }

    /// A random legal action.
    fn random(view: &Self::View, without: Without, rng: &mut BotRng) -> Self::Action;

    /// A legal action, chosen by a few simple rules.
    fn heuristic(view: &Self::View, without: Without) -> Self::Action;

    /// A sentence with the figures for or against a legal action.
    fn explain(view: &Self::View, action: &Self::Action) -> String;

    /// How `best` differs from `played`, where their descriptions do not make that clear.
    fn contrast(
        _view: &Self::View,
        _played: &Self::Action,
        _best: &Self::Action,
    ) -> Option<String> {
        None
    }

    /// What was wrong with `played`, which is worse than `best`.
    fn mistake(view: &Self::View, played: &Self::Action, best: &Self::Action) -> Self::Mistake;

    /// A description such as "Ordered too much Milk". Every view of one game gives the same text.
    fn describe_mistake(view: &Self::View, mistake: &Self::Mistake) -> String;
}
