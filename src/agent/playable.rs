//! What the agents need to know of a simulator.

use std::fmt::Debug;

use super::Without;
use super::llm::Promptable;
use super::planner::RolloutModel;
use crate::sim::{BotRng, Words};

pub trait Playable: Promptable + Words {
    type RolloutModel: RolloutModel<Self>;

    /// What a mistake has in common with others like it. A class's mistakes are grouped by this.
    type Mistake: Debug + PartialEq;

    /// The kinds of action that an evaluation may forbid, to measure what each is worth.
    const LEVERS: &'static [&'static str] = &[];

    /// The action that does nothing.
    fn idle() -> Self::Action;

    /// Which of the [`Playable::LEVERS`] an action uses.
    fn lever(_action: &Self::Action) -> Option<&'static str> {
        None
    }

    /// The one form that stands for all actions with the same effect.
    fn canonical(action: &Self::Action) -> Self::Action {
        action.clone()
    }

    /// Some legal action.
    fn random(view: &Self::View, without: Without, rng: &mut BotRng) -> Self::Action;

    /// A legal action, by a few rules that fit on a slide.
    fn heuristic(view: &Self::View, without: Without) -> Self::Action;

    /// The figures that speak for or against a legal action, as a sentence.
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

    /// Such as "Ordered too much Milk". Any view of the same game gives the same words.
    fn describe_mistake(view: &Self::View, mistake: &Self::Mistake) -> String;
}
