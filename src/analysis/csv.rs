//! CSV that is safe to open in a spreadsheet.

use serde_json::{Value, json};

use crate::game::Game;
use crate::sim::wording::without_invisible;
use crate::sim::{Wire, Words};

/// One row for each step.
pub fn of_game<S: Wire + Words>(game: &Game<S>) -> String {
    let shared = ["step", "action", "reward", "cumulative_profit", "score"];
    let header: Vec<&str> =
        shared.into_iter().chain(S::LOGGED.iter().map(|(name, _)| *name)).collect();
    let mut rows = vec![];
    game.retrace(|before, action, after| {
        let (turn, seen) = (game.turns()[rows.len()], S::observation(after, game.task(), None));
        let shared = [
            json!(turn.status.step),
            json!(S::describe(before, action)),
            json!(turn.reward),
            json!(turn.status.profit),
            json!(turn.status.score),
        ];
        let own =
            S::LOGGED.iter().map(|(_, pointer)| seen.pointer(pointer).cloned().unwrap_or_default());
        rows.push(shared.into_iter().chain(own).collect());
    });
    to_csv(&header, rows)
}

/// Each row is a JSON list.
pub fn to_csv(header: &[&str], rows: impl IntoIterator<Item = Value>) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(vec![]);
    for row in [header.into()].into_iter().chain(rows) {
        let cells = row.as_array().into_iter().flatten().map(cell);
        writer.write_record(cells).expect("memory can be written to");
    }
    String::from_utf8_lossy(&writer.into_inner().unwrap_or_default()).into()
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => as_text(&without_invisible(text)),
        _ => value.to_string(),
    }
}

/// Adds an apostrophe so that a spreadsheet does not read the text as a formula. In many locales a
/// semicolon starts a new cell, so the text after each semicolon is escaped too.
fn as_text(text: &str) -> String {
    let starts_formula =
        |text: &str| text.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let mut safe = String::new();
    for part in text.split_inclusive(';') {
        if starts_formula(if safe.is_empty() { part.trim_start() } else { part }) {
            safe.push('\'');
        }
        safe += part;
    }
    safe
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let csv =
            super::to_csv(&["a"], [json!(["=1+1", " @x", "-2", -2.5, "Jam, \"best\"", null])]);
        assert_eq!(csv, "a\n'=1+1,' @x,'-2,-2.5,\"Jam, \"\"best\"\"\",\n");
        let csv = super::to_csv(&["a"], [json!(["x;=1+1", "\u{200b}=1", "a\u{1b}\u{202e}b; -2"])]);
        assert_eq!(csv, "a\nx;'=1+1,'=1,ab; -2\n");
    }
}
