//! Numbers as spreadsheets show them: `$1,250.00`, `1.250,00 €`, `2 %`, `8 days`.

use serde_json::Value;

use crate::sim::InputError;
use crate::sim::fields::{number, quoted};

const UNITS: [&str; 13] =
    ["usd", "us$", "eur", "gbp", "chf", "kr", "zł", "days", "day", "steps", "units", "pcs", "each"];
const WHOLE_FIELDS: [&str; 4] = ["quantity", "expiry_step", "restock_lead_time", "shelf_life"];

/// A file's decimal mark, if its numbers show one.
#[derive(Clone, Copy)]
pub struct Notation(Option<char>);

impl Notation {
    pub fn of<'a>(cells: impl Iterator<Item = &'a str>, delimiter: u8) -> Self {
        let mut marks = cells.filter_map(|cell| evident_mark(&figures(cell)));
        match marks.next() {
            Some(first) => Self(marks.all(|mark| mark == first).then_some(first)),
            None => Self((delimiter == b',').then_some('.')),
        }
    }

    /// A cell that is no number is passed on as text, for the scenario's reader to refuse.
    pub fn read(self, field: &str, cell: &str) -> Result<Value, InputError> {
        let figures = figures(cell);
        let separator = figures.chars().find(|c| ".,".contains(*c));
        let as_thousands = separator.filter(|_| WHOLE_FIELDS.contains(&field)).map(other_mark);
        let Some(mark) = evident_mark(&figures)
            .or(self.0)
            .or(as_thousands)
            .or(separator.is_none().then_some('.'))
        else {
            let cell = quoted(cell);
            return Err(InputError::new(format!(
                "{field} is {cell}, which could be thousands or decimals; write it with two decimals"
            )));
        };
        let (whole, fraction) = figures.split_once(mark).unwrap_or((&figures, ""));
        let mut groups = whole.rsplit(other_mark(mark));
        let is_grouped_well =
            !whole.contains(other_mark(mark)) || groups.next().is_some_and(|last| last.len() == 3);
        let plain = format!(
            "{}{}{fraction}",
            whole.replace(other_mark(mark), ""),
            if fraction.is_empty() { "" } else { "." }
        );
        // An exponent is exact where dividing by 100 would not be.
        let plain = if cell.ends_with('%') { plain + "e-2" } else { plain };
        Ok(number(&plain.into()).filter(|_| is_grouped_well).map_or_else(|| cell.into(), tidy))
    }
}

/// Whole numbers are quoted back to the user as they wrote them, without `.0`.
fn tidy(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// The cell without its currency, unit, and any spaces or apostrophes between thousands.
fn figures(cell: &str) -> String {
    let cell = cell.to_lowercase().replace('−', "-");
    let cell = UNITS.iter().fold(cell.as_str(), |cell, unit| {
        cell.strip_prefix(unit).or(cell.strip_suffix(unit)).unwrap_or(cell)
    });
    let cell = cell.replace(['$', '€', '£', '¥', '₹', '%'], "");
    let mut groups =
        cell.trim().trim_start_matches('\'').split(|c: char| c.is_whitespace() || "'’".contains(c));
    let first = groups.next().unwrap_or_default().to_owned();
    let is_thousands = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    groups
        .fold(first, |figures, group| figures + if is_thousands(group) { "" } else { " " } + group)
}

/// The decimal mark, if this number alone shows it. `1,250` does not.
fn evident_mark(figures: &str) -> Option<char> {
    let at = figures.rfind(['.', ','])?;
    let (before, last, after) =
        (figures[..at].trim_start_matches('-'), figures[at..].chars().next()?, &figures[at + 1..]);
    if before.contains(last) {
        return Some(other_mark(last));
    }
    let could_be_thousands =
        after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
    (!could_be_thousands).then_some(last)
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}
