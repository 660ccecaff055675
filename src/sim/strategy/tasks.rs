//! The strategy tasks. A released entry never changes: add the next version beside it.

use super::Strategy;
use crate::sim::{Simulator, Task};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Survive,
    GrowShare,
    Scale,
}

pub const TASKS: &[Task<Goal>] = &[
    task(
        ("strategy/survive", 1, "Survive"),
        "Costs will soon rise sharply. No single answer works for long.",
        Goal::Survive,
    ),
    task(
        ("strategy/grow_market_share", 1, "Grow"),
        "Double your market share while competitors take some of it. Do not go bankrupt.",
        Goal::GrowShare,
    ),
    task(
        ("strategy/scale_profitably", 1, "Scale"),
        "Invest early in what earns money later, and keep your customers happy.",
        Goal::Scale,
    ),
];

const fn task(
    name: (&'static str, u32, &'static str),
    description: &'static str,
    goal: Goal,
) -> Task<Goal> {
    Task::new(Strategy::NAME, name, 42, goal.quarters(), description, goal)
}

impl Goal {
    pub const fn quarters(self) -> u32 {
        match self {
            Self::Survive => 4,
            Self::GrowShare => 8,
            Self::Scale => 12,
        }
    }
}
