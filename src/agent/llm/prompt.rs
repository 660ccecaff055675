//! The prompts. Each one is self-contained, so its cost does not grow with the game.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::notes;
use super::request::Prompt;
use crate::agent::Playable;
use crate::sim::TaskInfo;

/// The system message. `{rules}` is replaced by the game's rules and goal.
pub const DEFAULT_TEMPLATE: &str = "You are playing a management simulation, one step at a time. Play to get the best final result.\n\n{rules}";

pub const ANALYST_BRIEF: &str = "You are the analyst. In a few sentences, say what matters most now, and end with the one action that you recommend, with its numbers. Write no JSON.";

/// Results name it, since models that got different prompts cannot be compared. A released version
/// never changes, so that an old evaluation can be finished or extended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PromptVersion(pub u32);

impl PromptVersion {
    pub const FIRST: Self = Self(1);
    /// Adds [`Promptable::OBJECTIVE`](super::Promptable::OBJECTIVE), and the latest sales.
    pub const LATEST: Self = Self(2);
}

/// What a file means if it names no version.
impl Default for PromptVersion {
    fn default() -> Self {
        Self::FIRST
    }
}

/// The system message and the user message that a model gets by default.
pub fn usual_prompt<S: Playable>(view: &S::View, task: &TaskInfo) -> String {
    let rules = rules::<S>(DEFAULT_TEMPLATE, view, PromptVersion::LATEST);
    for_action::<S>(&rules, situation::<S>(view, task, PromptVersion::LATEST), false).as_one_text()
}

pub fn rules<S: Playable>(template: &str, view: &S::View, version: PromptVersion) -> String {
    let goal = match version {
        PromptVersion::FIRST => S::goal(view),
        _ => format!("{} {}", S::goal_as_tested(view), S::OBJECTIVE),
    };
    template.replace("{rules}", &format!("{}\nGoal: {goal}", S::rules_in_words(view)))
}

pub fn for_action<S: Playable>(rules: &str, situation: String, has_notes: bool) -> Prompt {
    let (mut schema, mut system) = (S::action_schema(), format!("{rules}\n\n"));
    if has_notes {
        notes::add_to(&mut schema);
        system += &format!("{}\n\n", notes::instructions());
    }
    system += "Answer with one JSON object that fits this schema, and nothing after it:\n";
    Prompt { system: format!("{system}{schema}"), user: situation, schema: Some(schema) }
}

/// The observation, with lists of objects as tables, which take a third of the tokens of JSON.
pub fn situation<S: Playable>(view: &S::View, task: &TaskInfo, version: PromptVersion) -> String {
    let mut observation = S::observation(view, task, None);
    if let Some((list, sales)) = S::latest_sales(view).filter(|_| version > PromptVersion::FIRST) {
        for (product, units) in observation[list].as_array_mut().into_iter().flatten().zip(sales) {
            product["sold_last_step"] = units.into();
        }
    }
    let Value::Object(observation) = observation else { return String::new() };
    let shown = |fields: &Map<String, Value>| -> Vec<(String, Value)> {
        let is_shown = |(name, _): &(&String, &Value)| !S::UNPROMPTED.contains(&name.as_str());
        fields.iter().filter(is_shown).map(|(name, value)| (name.clone(), value.clone())).collect()
    };
    let mut text = String::new();
    for (name, value) in shown(&observation).into_iter().filter(|(_, value)| !value.is_null()) {
        let rows: Vec<_> = value
            .as_array()
            .into_iter()
            .flatten()
            .filter_map(Value::as_object)
            .map(shown)
            .collect();
        let Some(first) = rows.first() else {
            text += &format!("{name}: {}\n", cell(&value));
            continue;
        };
        let header: Vec<&str> = first.iter().map(|(column, _)| column.as_str()).collect();
        text += &format!("{name}:\n{}\n", header.join("|"));
        for row in &rows {
            text +=
                &(row.iter().map(|(_, value)| cell(value)).collect::<Vec<_>>().join("|") + "\n");
        }
    }
    text
}

/// Text stays in its quotes, so that a product's name cannot be mistaken for a column or an
/// instruction.
fn cell(value: &Value) -> String {
    match value {
        Value::Number(number) if number.is_f64() => {
            ((number.as_f64().unwrap_or(0.0) * 1e3).round() / 1e3 + 0.0).to_string()
        }
        Value::Null => "-".into(),
        _ => value.to_string(),
    }
}
