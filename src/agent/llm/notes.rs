//! The notebook that a model keeps from step to step.

use serde_json::{Value, json};

/// The field beside the action in which a model writes.
pub const FIELD: &str = "notes";
pub const MAX_CHARS: usize = 2000;

pub fn instructions() -> String {
    format!(
        "You remember nothing between steps except your notebook. To rewrite it, add \"{FIELD}\" to your answer: \
        text of at most {MAX_CHARS} characters, which replaces all that it held. \
        Use it for your plan, the experiments under way, and what they have shown."
    )
}

/// The text stays in its quotes, so that it cannot be mistaken for the game's own.
pub fn page(notes: &str) -> String {
    match notes.chars().count() {
        0 => "\nYour notebook is empty.\n".into(),
        MAX_CHARS.. => format!("\nYour notebook, which was cut at its limit: {}\n", json!(notes)),
        _ => format!("\nYour notebook: {}\n", json!(notes)),
    }
}

pub fn add_to(schema: &mut Value) {
    schema["properties"][FIELD] = json!({"type": "string", "description": "your notebook"});
}

/// `None` if the answer leaves the notebook as it is. Under an enforced schema a model must write
/// the field, so blank text leaves it too.
pub fn written_in(answer: &Value) -> Option<String> {
    match &answer[FIELD] {
        Value::Null => None,
        Value::String(text) => Some(text.trim().to_owned()).filter(|text| !text.is_empty()),
        other => Some(other.to_string()),
    }
}

pub fn within_limit(text: &str) -> String {
    text.chars().take(MAX_CHARS).collect()
}
