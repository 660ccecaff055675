//! What comes of a model's turn, and what it carries into the next.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Changes, Usage};
use crate::agent::Playable;

#[derive(Clone, Debug, PartialEq)]
pub struct Decision<Action> {
    pub action: Action,
    /// The legal action that the model asked for, or `None` if it gave none and waiting was forced.
    pub asked: Option<Action>,
    /// Why the guardrails changed it.
    pub guardrail: Option<String>,
    pub exchanges: Vec<Exchange>,
}

/// One question and its answer, with the API key redacted.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Exchange {
    /// `player`, in the pipeline `analyst` or `executor`, or `program` for an outside program.
    pub role: String,
    #[serde(alias = "sent")]
    pub prompt: String,
    pub reasoning: String,
    #[serde(alias = "answer")]
    pub reply: String,
    /// Why the reply could not be played.
    pub fault: Option<String>,
    pub usage: Usage,
    pub seconds: f64,
    /// What had to change, from this question on, before the server would answer.
    #[serde(skip_serializing_if = "Changes::is_empty")]
    pub changes: Changes,
}

/// All that a model needs, besides the game, to go on from where it is.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    pub notes: String,
    /// The exchanges of a turn that was stopped halfway. They are paid for, so they are not repeated.
    pub pending: Vec<Exchange>,
}

impl Memory {
    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.pending.is_empty()
    }
}

impl<Action> Decision<Action> {
    /// What the guardrails took out of the action and put in, if they changed it. The parts of an
    /// action are compared one by one, since a summary of two long actions can read the same.
    pub fn correction<S: Playable<Action = Action>>(&self, view: &S::View) -> Option<String>
    where
        Action: Serialize,
    {
        let asked = self.asked.as_ref().filter(|_| self.guardrail.is_some())?;
        let (asked, played) = (parts_of(json!(asked)), parts_of(json!(self.action)));
        let only_in = |parts: &[Value], others: &[Value]| {
            let describe = |part: &Value| {
                S::read_action(part).map_or_else(|_| part.to_string(), |it| S::describe(view, &it))
            };
            let differing = parts.iter().filter(|part| !others.contains(part));
            let words: Vec<String> = differing.map(describe).collect();
            if words.is_empty() { "nothing".into() } else { words.join("; ") }
        };
        Some(format!("{} → {}", only_in(&asked, &played), only_in(&played, &asked)))
    }
}

/// An action that is a list of decisions becomes one action for each of them.
fn parts_of(action: Value) -> Vec<Value> {
    let list = action
        .as_object()
        .filter(|fields| fields.len() == 1)
        .and_then(|fields| fields.iter().find_map(|(name, value)| Some((name, value.as_array()?))));
    match list {
        Some((name, items)) => items.iter().map(|item| json!({name: [item]})).collect(),
        None => vec![action],
    }
}
