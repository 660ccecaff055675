//! The prompts. Each one is self-contained, so its cost does not grow with the game.

use serde_json::{Map, Value};

use crate::agent::Playable;
use crate::sim::TaskInfo;

/// The system message. `{rules}` is replaced by the game's rules and goal.
pub const DEFAULT_TEMPLATE: &str = "You are playing a management simulation, one step at a time. Play to get the best final result.\n\n{rules}";

pub const ANALYST_BRIEF: &str = "You are the analyst. In a few sentences, say what matters most now, and end with the one action that you recommend, with its numbers. Write no JSON.";

pub fn rules<S: Playable>(template: &str, view: &S::View) -> String {
    template.replace("{rules}", &format!("{}\nGoal: {}", S::rules_in_words(view), S::goal(view)))
}

pub fn answer_format<S: Playable>() -> String {
    format!(
        "Answer with one JSON object that fits this schema, and nothing after it:\n{}",
        S::action_schema()
    )
}

/// The observation, with lists of objects as tables, which take a third of the tokens of JSON.
pub fn situation<S: Playable>(view: &S::View, task: &TaskInfo) -> String {
    let Value::Object(observation) = S::observation(view, task, None) else { return String::new() };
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
