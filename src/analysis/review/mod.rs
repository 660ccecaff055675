//! A game judged move by move, on what could be known at the time.

mod judgement;
#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};

use super::coach::{Coach, Fortune};
use crate::game::Game;
use crate::sim::{GameStatus, six_decimals};
pub use judgement::{Judgement, Remark, Verdict};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub format: u32,
    pub steps: Vec<Judgement>,
    /// What chance added to the result. It is measured step by step, and averages 0 for any player.
    pub luck: f64,
    /// `result` minus `luck` and `expected`.
    pub skill: f64,
    /// The final result or, in an unfinished game, what the planner would expect from here.
    pub result: f64,
    /// What the planner would expect from the same opening.
    pub expected: f64,
}

/// The first part of a review, which can be shown while the rest is worked out. `on_progress` is
/// called with each judgement as it is made.
pub fn judge_moves<S: Coach>(
    game: &Game<S>,
    budget: u32,
    mut on_progress: impl FnMut(&Judgement),
) -> Vec<Judgement> {
    let mut steps = vec![];
    game.retrace(|before, action, _| {
        let judgement = S::judge(before, action, budget);
        on_progress(&judgement);
        steps.push(judgement);
    });
    steps
}

impl Review {
    /// Adds skill and luck to a game's moves. `on_progress` is called with the fraction of the work done.
    pub fn of<S: Coach>(
        game: &Game<S>,
        steps: Vec<Judgement>,
        budget: u32,
        mut on_progress: impl FnMut(f64),
    ) -> Self {
        let Fortune { expected, luck, result } = S::fortune(game, budget, &mut on_progress);
        let [expected, luck, result] = [expected, luck, result].map(six_decimals);
        let skill = six_decimals(result - expected - luck);
        Self { format: 1, steps, luck, skill, result, expected }
    }

    /// `expected`, `skill`, `luck` and `result`, rounded so that the first three add up to the last
    /// when printed. Luck absorbs the rounding error, or skill does in a game without luck.
    pub fn as_printed(&self, status: GameStatus) -> [f64; 4] {
        let rounded = |value| status.as_printed(value);
        // A finished game's result must read as it does on the end screen.
        let result = if status.done { status.printed_result() } else { self.result };
        let [expected, result] = [self.expected, result].map(rounded);
        let skill = rounded(if self.luck == 0.0 { result - expected } else { self.skill });
        [expected, skill, rounded(result - expected - skill), result]
    }
}

/// The three moves that lost the most, worst first.
pub fn costliest(steps: &[Judgement]) -> Vec<&Judgement> {
    let mut losses: Vec<&Judgement> = steps.iter().filter(|step| step.loss > 0.0).collect();
    losses.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    losses.truncate(3);
    losses
}
