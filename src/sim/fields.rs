//! Reading the fields of a JSON object that a person or a model wrote.

use std::fmt::Display;
use std::ops::RangeInclusive;

use serde_json::{Map, Value};

use super::wording::is_invisible;
use super::{Seed, SeedError};

/// Input that does not have the shape it should. The message names the field and the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct InputError {
    message: String,
    pub(crate) flaw: Flaw,
    /// The keys and indexes that lead to the bad field. Empty if that is not known.
    pub(crate) path: Vec<Value>,
}

/// What is wrong with a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Missing,
    Unknown,
    Invalid,
    /// It needs the rules of the task with this id, which the page has yet to fetch.
    NotLoaded(&'static str),
}

impl InputError {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), flaw: Flaw::Invalid, path: vec![] }
    }

    pub(crate) fn not_loaded(task: &'static str) -> Self {
        let message = "its rules have not loaded; check the connection, and reload";
        Self { flaw: Flaw::NotLoaded(task), ..Self::new(message) }
    }

    fn of_field(flaw: Flaw, name: &str, message: String) -> Self {
        Self { message, flaw, path: vec![name.into()] }
    }

    /// Prefixes the message with the error's place in a larger document.
    pub(crate) fn within(self, place: impl Display) -> Self {
        Self { message: format!("{place}: {self}"), ..self }
    }

    /// Like [`InputError::within`], for the item at `index` of the field `list`.
    pub(crate) fn in_item(self, list: &str, index: usize) -> Self {
        self.under(index).under(list).within(format_args!("{list}[{index}]"))
    }

    /// Puts a key or a position at the start of the path, and leaves the message alone.
    pub(crate) fn under(mut self, step: impl Into<Value>) -> Self {
        self.path.insert(0, step.into());
        self
    }
}

impl From<SeedError> for InputError {
    fn from(error: SeedError) -> Self {
        Self::new(error.to_string())
    }
}

/// An object's fields. A field that is `null` counts as absent.
#[derive(Clone, Copy)]
pub struct Fields<'a>(&'a Map<String, Value>);

impl<'a> Fields<'a> {
    pub fn of(json: &'a Value, what: &str) -> Result<Self, InputError> {
        let fault = || InputError::new(expected(what, "a JSON object", json));
        json.as_object().map(Self).ok_or_else(fault)
    }

    pub fn get(self, name: &'a str) -> Field<'a> {
        Field { name, value: self.0.get(name).filter(|value| !value.is_null()) }
    }

    pub fn unknown(self, known: &'a [&str]) -> impl Iterator<Item = &'a str> {
        self.0.keys().map(String::as_str).filter(|key| !known.contains(key))
    }

    pub fn deny_unknown(self, known: &'a [&str]) -> Result<(), InputError> {
        self.unknown(known).next().map_or(Ok(()), |key| {
            let (shown, known) = (quoted(key), known.join(", "));
            let message = format!("unknown field {shown}; the fields are {known}");
            Err(InputError::of_field(Flaw::Unknown, key, message))
        })
    }

    /// Refuses a `format` outside 1 to `newest`. A document without that field is format 1.
    pub fn check_format(self, newest: u32) -> Result<(), InputError> {
        match self.get("format").whole(1..=u32::MAX)? {
            Some(format) if format > newest => Err(InputError::new(format!(
                "format {format} comes from a newer Store Manager; this one reads format {newest}"
            ))),
            _ => Ok(()),
        }
    }
}

/// One field, which may be absent. Each reader method returns `None` if it is.
#[derive(Clone, Copy)]
pub struct Field<'a> {
    name: &'a str,
    pub value: Option<&'a Value>,
}

impl<'a> Field<'a> {
    pub fn read<T>(
        self,
        wanted: impl Display,
        convert: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, InputError> {
        let fault = |value| {
            InputError::of_field(Flaw::Invalid, self.name, expected(self.name, wanted, value))
        };
        self.value.map(|value| convert(value).ok_or_else(|| fault(value))).transpose()
    }

    /// Runs one of the readers, and fails if the field is absent.
    pub fn required<T>(
        self,
        reader: impl FnOnce(Self) -> Result<Option<T>, InputError>,
    ) -> Result<T, InputError> {
        reader(self)?.ok_or_else(|| self.missing())
    }

    pub fn missing(self) -> InputError {
        InputError::of_field(Flaw::Missing, self.name, format!("{} is missing", self.name))
    }

    pub fn text(self) -> Result<Option<&'a str>, InputError> {
        self.read("text", Value::as_str)
    }

    /// One of `words`, in any letter case.
    pub fn choice(self, words: &[&'static str]) -> Result<Option<&'static str>, InputError> {
        let in_quotes: Vec<String> = words.iter().map(|word| format!("\"{word}\"")).collect();
        self.read(in_quotes.join(if words.len() > 2 { ", " } else { " or " }), |value| {
            let text = value.as_str()?.trim();
            words.iter().copied().find(|word| word.eq_ignore_ascii_case(text))
        })
    }

    /// Reads one of `names`, and returns the item of `values` at the same index.
    pub fn among<T: Copy>(
        self,
        names: &[&'static str],
        values: &[T],
    ) -> Result<Option<T>, InputError> {
        let chosen = self.choice(names)?;
        Ok(names
            .iter()
            .zip(values)
            .find(|(name, _)| Some(**name) == chosen)
            .map(|(_, value)| *value))
    }

    /// Reads text such as `7,42`. It may also be given as a list, or as a single number.
    pub fn joined(self) -> Result<Option<String>, InputError> {
        let part = |value: &Value| {
            value.as_str().map(String::from).or_else(|| Some(value.as_number()?.to_string()))
        };
        self.read("text or a list", |value| match value {
            Value::Array(parts) => {
                Some(parts.iter().map(part).collect::<Option<Vec<_>>>()?.join(","))
            }
            _ => part(value),
        })
    }

    pub fn list(self) -> Result<Option<&'a [Value]>, InputError> {
        self.read("a list", |value| value.as_array().map(Vec::as_slice))
    }

    pub fn seed(self) -> Result<Option<Seed>, InputError> {
        self.read(format_args!("a whole number from 0 to {}", Seed::MAX), |value| {
            Seed::new(whole_number(value)?.try_into().ok()?).ok()
        })
    }

    pub fn integer(self) -> Result<Option<i64>, InputError> {
        self.read("a whole number", whole_number)
    }

    pub fn whole(self, range: RangeInclusive<u32>) -> Result<Option<u32>, InputError> {
        let (least, most) = (range.start(), range.end());
        self.read(format_args!("a whole number from {least} to {most}"), |value| {
            u32::try_from(whole_number(value)?).ok().filter(|whole| range.contains(whole))
        })
    }

    pub fn number(self, range: RangeInclusive<f64>) -> Result<Option<f64>, InputError> {
        let (least, most) = (range.start(), range.end());
        self.read(format_args!("a number from {least} to {most}"), |value| {
            number(value).filter(|number| range.contains(number))
        })
    }
}

/// Reads a finite number, with or without quotes.
pub fn number(json: &Value) -> Option<f64> {
    let number = json.as_f64().or_else(|| read_decimal(json.as_str()?.trim()))?;
    // Adding zero turns -0 into 0.
    number.is_finite().then_some(number + 0.0)
}

/// Reads the finite numbers that `str::parse` does, such as `+.5`, by writing them as JSON. The page
/// has JSON's reader anyway, and a second one would add 13 kB to its first load.
fn read_decimal(text: &str) -> Option<f64> {
    let sign = if text.starts_with('-') { "-" } else { "" };
    let text = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (digits, exponent) = text.split_at(text.find(['e', 'E']).unwrap_or(text.len()));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let all = [whole, fraction].concat();
    if all.is_empty() || !all.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let whole = Some(whole.trim_start_matches('0')).filter(|it| !it.is_empty()).unwrap_or("0");
    format!("{sign}{whole}.{fraction}0{exponent}").parse::<Value>().ok()?.as_f64()
}

/// Accepts `2`, `2.0` or `"2"`, but not `2.5`. A number too large for `i64` saturates, so the
/// caller's range check refuses it.
pub fn whole_number(json: &Value) -> Option<i64> {
    json.as_i64().or_else(|| number(json).filter(|n| n.fract() == 0.0).map(|n| n as i64))
}

/// A value as JSON, cut short so that a message stays one line.
pub fn excerpt(json: &Value) -> String {
    const LONGEST: usize = 60;
    let text = json.to_string();
    let mut shown = String::new();
    // JSON escapes only the first 32 control characters.
    for letter in text.chars().take(LONGEST) {
        if is_invisible(letter) {
            shown += &format!("\\u{:04x}", u32::from(letter));
        } else {
            shown.push(letter);
        }
    }
    if text.chars().nth(LONGEST).is_some() { shown + "…" } else { shown }
}

/// [`excerpt`] of a user's text.
pub fn quoted(text: &str) -> String {
    excerpt(&text.into())
}

fn expected(name: &str, wanted: impl Display, found: &Value) -> String {
    format!("{name} must be {wanted}, not {}", excerpt(found))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    fn number_like() -> impl Strategy<Value = String> {
        const PIECES: [&str; 12] =
            ["+", "-", ".", "e", "E", "0", "00", "7", "309", "9007199254740993", "inf", "_"];
        prop::collection::vec(prop::sample::select(&PIECES[..]), 0..7).prop_map(|it| it.concat())
    }

    proptest! {
        #![proptest_config(Config { cases: 20_000, rng_seed: RngSeed::Fixed(1), ..Config::default() })]

        #[test]
        fn a_quoted_number_reads_as_the_standard_library_reads_it(text in number_like()) {
            let expected = text.parse::<f64>().ok().filter(|number| number.is_finite());
            prop_assert_eq!(read_decimal(&text).map(f64::to_bits), expected.map(f64::to_bits));
        }
    }
}
