//! One move's assessment, put into words.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::assessment::{Assessment, Loss, Verdict};
use crate::agent::planner::RolloutModel;
use crate::agent::{Playable, Without};
use crate::sim::View;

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
}

impl Judgement {
    pub fn of<S: Playable>(view: &S::View, action: &S::Action, budget: u32) -> Self {
        let rollouts = S::RolloutModel::new(view, Without::default());
        let Assessment { best, verdict, loss } =
            Assessment::<S>::of(&rollouts, view, action, budget);
        let difference = (verdict != Verdict::Best).then(|| S::contrast(view, action, &best));
        let difference = difference.flatten();
        let judgement = Self {
            step: view.current_step() + 1,
            action: json!(action),
            best: json!(best),
            loss: 0.0,
            verdict,
            played: S::describe(view, action),
            better: S::describe(view, &best),
            difference: difference.clone().unwrap_or_default(),
            reason: String::new(),
            details: String::new(),
            kind: String::new(),
        };
        let Some(Loss { amount, mistake, gain }) = loss else { return judgement };

        let (case_for_best, breakdown) = (S::explain(view, &best), gain.breakdown(&rollouts, view));
        let case_against = breakdown.clone().or_else(|| {
            let own = Some(S::explain(view, action))
                .filter(|own| *action != S::idle() && *own != case_for_best);
            own.map(|own| format!("The move played: {own}"))
        });
        let sentences = [
            Some(format!(
                "Better by about {}: {}.",
                view.status().amount(amount),
                judgement.better
            )),
            Some(case_for_best),
            difference.clone(),
            gain.further_cause(&rollouts, view),
            case_against,
        ];
        let joined =
            |part: &[Option<String>]| part.iter().flatten().cloned().collect::<Vec<_>>().join(" ");
        Self {
            loss: amount,
            reason: joined(&sentences),
            details: match difference {
                Some(_) => joined(&sentences[2..]),
                None => breakdown.unwrap_or_default(),
            },
            kind: S::describe_mistake(view, &mistake),
            ..judgement
        }
    }
}
