//! How far an agent gets on the way from doing nothing to the planner.

use serde::{Deserialize, Serialize};

use super::EpisodeResult;
use crate::agent::Bot;
use crate::analysis::stats::Ratio;
use crate::game::Episode;
use crate::sim::registry::AnySetup;
use crate::sim::six_decimals;

/// The mean of (agent − `wait`) over the mean of (`planner` − `wait`), on the same seeds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gain {
    pub of: Measure,
    /// How many seeds all three played.
    pub games: u64,
    /// `None` if the planner did no better than waiting.
    pub mean: Option<f64>,
    pub ci95: Option<[f64; 2]>,
}

/// What a task is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Profit,
    Score,
}

impl Gain {
    /// The bots that stand at 0 and at 1.
    pub const BASELINES: [Bot; 2] = [Bot::Wait, Bot::Planner];

    pub(super) fn new(of: Measure, ratio: &Ratio) -> Self {
        let mean = ratio.mean().map(six_decimals);
        Self { of, games: ratio.count(), mean, ci95: ratio.ci95() }
    }
}

impl Measure {
    pub fn of_task(setup: &AnySetup) -> Self {
        let has_target = Episode::new(setup.clone(), None).status().profit_target.is_some();
        if has_target { Self::Profit } else { Self::Score }
    }

    pub(super) fn of(self, game: &EpisodeResult) -> f64 {
        game.profit.filter(|_| self == Self::Profit).unwrap_or(game.score)
    }
}
