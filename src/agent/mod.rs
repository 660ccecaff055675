//! Players that are programs. Each is shown a state, which holds no seed, and gives an action.

mod bot;
pub mod llm;
mod perishables;
pub mod planner;
mod store;
mod strategy;
mod supply;
mod warehouse;

pub use bot::{Agent, Bot, BotOptions, Without};
use llm::Promptable;
use planner::RolloutModel;

use crate::sim::{BotRng, Words};

/// What the agents need to know of a simulator.
pub trait Playable: Promptable + Words {
    type RolloutModel: RolloutModel<Self>;

    /// The kinds of action that an evaluation may forbid, to measure what each is worth.
    const LEVERS: &'static [&'static str] = &[];

    /// The action that does nothing.
    fn idle() -> Self::Action;

    /// Which of the [`Playable::LEVERS`] an action pulls.
    fn lever(_action: &Self::Action) -> Option<&'static str> {
        None
    }

    /// Some legal action.
    fn random(&self, without: Without, rng: &mut BotRng) -> Self::Action;

    /// A legal action by a few rules that fit on a slide.
    fn heuristic(&self, without: Without) -> Self::Action;

    /// The figures that speak for or against a legal action, as a sentence.
    fn explain(&self, action: &Self::Action) -> String;

    /// How `best` differs from `played`, where their descriptions do not make that clear.
    fn contrast(&self, _played: &Self::Action, _best: &Self::Action) -> Option<String> {
        None
    }

    /// A mistake in words general enough to be shared by a class: "Ordered too much Milk".
    fn kind_of_mistake(&self, played: &Self::Action, best: &Self::Action) -> String;
}
