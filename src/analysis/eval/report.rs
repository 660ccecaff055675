//! The results format.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::analysis::stats::Spread;
use crate::sim::{Money, Seed, Standing};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub format: u32,
    pub results: Vec<AgentResult>,
    pub pairs: Vec<Pair>,
}

/// One agent on one task.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AgentResult {
    pub task: String,
    pub version: u32,
    pub agent: String,
    pub success_rate: f64,
    pub settings: Settings,
    pub score: Spread,
    pub profit: Option<Spread>,
    pub episodes: Vec<EpisodeResult>,
}

/// All else that the results depend on.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub budget: Option<u32>,
    pub without: Option<String>,
    pub model: Option<String>,
    pub scenario: Option<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EpisodeResult {
    pub seed: Seed,
    pub score: f64,
    pub profit: Option<f64>,
    pub steps: u32,
    pub success: bool,
    pub invalid_actions: u32,
}

/// Agent `a` less agent `b`, seed by seed. Both met the same customers, so most luck cancels.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Pair {
    pub task: String,
    pub a: String,
    pub b: String,
    pub score_diff: f64,
    pub ci95: Option<[f64; 2]>,
    pub profit_diff: Option<f64>,
    pub profit_ci95: Option<[f64; 2]>,
}

impl Report {
    pub const FORMAT: u32 = 1;
}

impl Default for Report {
    fn default() -> Self {
        Self { format: Self::FORMAT, results: vec![], pairs: vec![] }
    }
}

impl EpisodeResult {
    pub fn new(seed: Seed, end: Standing, invalid_actions: u32) -> Self {
        let Standing { score, step: steps, success, .. } = end;
        Self {
            seed,
            score,
            profit: end.profit.map(Money::dollars),
            steps,
            success,
            invalid_actions,
        }
    }
}
