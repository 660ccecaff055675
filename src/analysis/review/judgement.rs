//! What a review says about one move.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agent::Playable;
use crate::sim::View;

const MISTAKE: f64 = 0.02;
const BLUNDER: f64 = 0.08;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// Counted from 1.
    pub step: u32,
    pub action: Value,
    pub best: Value,
    pub loss: f64,
    pub verdict: Verdict,
    /// `action` and `best` in words.
    pub played: String,
    pub better: String,
    /// Empty unless the two actions need more words to tell them apart.
    #[serde(default)]
    pub difference: String,
    /// Empty unless there is a loss.
    pub reason: String,
    /// The end of `reason`, from its first long list. The page gives it a paragraph of its own.
    #[serde(default)]
    pub details: String,
    /// The kind of mistake in words, or empty if there is no loss.
    pub kind: String,
    /// Where a move is many decisions: those that lost something or were experiments, the
    /// costliest first. Their losses add up to `loss`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub decisions: Vec<Remark>,
}

/// One decision within a move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remark {
    /// `None` if it concerns the whole shop.
    pub product_id: Option<usize>,
    pub lever: String,
    pub loss: f64,
    pub verdict: Verdict,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    /// Not the planner's move, but not measurably worse.
    Good,
    /// It cost something today, but was worth that for what it would teach.
    Experiment,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    /// For a loss of this share of the target.
    pub fn of_loss(share: f64) -> Self {
        match share {
            ..MISTAKE => Self::Inaccuracy,
            ..BLUNDER => Self::Mistake,
            _ => Self::Blunder,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Experiment => "experiment",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl Judgement {
    /// A judgement that finds no loss.
    pub fn new<S: Playable>(
        view: &S::View,
        action: &S::Action,
        best: &S::Action,
        verdict: Verdict,
    ) -> Self {
        Self {
            step: view.current_step() + 1,
            action: json!(action),
            best: json!(best),
            loss: 0.0,
            verdict,
            played: S::describe(view, action),
            better: S::describe(view, best),
            difference: String::new(),
            reason: String::new(),
            details: String::new(),
            kind: String::new(),
            decisions: vec![],
        }
    }
}
