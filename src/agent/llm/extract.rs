//! Finding the action in a model's text.

use serde_json::Value;

use super::{loose_json, notes};

const CUT_OFF: &str = "the reply ended inside an object";
/// Each brace that never closes costs a scan of the rest, so a reply may have only this many.
const MAX_UNCLOSED: usize = 200;
const UNDECIDED: &str = "the reply ended before the model had decided";
const NEARBY_WORDS: usize = 12;
/// Just before an action, and just after one, these show that it is the answer.
const INTRODUCTIONS: [&str; 5] = ["action", "answer", "decision", "final", "response"];
const EXPLANATIONS: [&str; 4] = ["explanation", "rationale", "reason", "reasoning"];
/// Before an action, these show that the model is only weighing it.
const HEDGES: [&str; 9] =
    ["candidate", "consider", "could", "draft", "if", "maybe", "might", "option", "perhaps"];
/// After an action, these show that the model is taking it back.
const RETRACTIONS: [&str; 7] =
    ["actually", "alternatively", "although", "but", "hmm", "however", "instead"];

/// The last object that has one of `keys`. If it is broken, that is an error: an earlier draft is
/// never used instead.
pub fn last_action(text: &str, keys: &[&str], was_cut: bool) -> Result<Value, String> {
    if text.trim().is_empty() {
        return Err("the reply was empty".into());
    }
    let mut last = Err(format!("the reply held no JSON object with {}", keys[0]));
    let (mut rest, mut unclosed) = (text, 0);
    while let Some(start) = rest.find('{') {
        rest = &rest[start..];
        let Some(length) = loose_json::object_length(rest) else {
            unclosed += 1;
            // Complete objects inside a cut-off one may be options that the model later rejected.
            let is_json = rest[1..].trim_start().starts_with(['"', '\'']);
            if unclosed > MAX_UNCLOSED || was_cut && is_json {
                return Err(CUT_OFF.into());
            }
            if was_cut || names_a_key(rest, keys) {
                last = Err(CUT_OFF.into());
            }
            rest = &rest[1..];
            continue;
        };
        let span;
        (span, rest) = rest.split_at(length);
        match loose_json::parse(span).and_then(|object| find_action(&object, keys)) {
            Some(_) if was_cut && !is_settled(&text[..text.len() - rest.len() - length], rest) => {
                last = Err(UNDECIDED.into())
            }
            Some(action) => last = Ok(action),
            None if names_a_key(span, keys) => {
                last = Err("the action was not one plain JSON object".into())
            }
            None => {}
        }
    }
    last
}

/// Whether an action in a cut-off reply is the answer, given the text before and after it. Some
/// models think without tags, so an action in the middle of such a reply may be only a draft.
fn is_settled(before: &str, after: &str) -> bool {
    fn words(text: &str) -> impl DoubleEndedIterator<Item = &str> {
        text.split(|c: char| !c.is_alphanumeric())
            .filter(|word| !word.is_empty() && *word != "json")
    }
    let is_among = |list: &[&str], word: &str| list.iter().any(|it| it.eq_ignore_ascii_case(word));
    let is_introduced = words(before).next_back().is_none_or(|word| is_among(&INTRODUCTIONS, word));
    let first_after = words(after).next();
    (is_introduced || first_after.is_none_or(|word| is_among(&EXPLANATIONS, word)))
        && !first_after.is_some_and(|word| is_among(&["no", "or", "wait"], word))
        && !words(before).rev().take(NEARBY_WORDS).any(|word| is_among(&HEDGES, word))
        && !words(after).take(NEARBY_WORDS).any(|word| is_among(&RETRACTIONS, word))
}

/// The object itself, or the one under `action` or `arguments`, if it has one of `keys`.
pub fn find_action(object: &Value, keys: &[&str]) -> Option<Value> {
    let is_key = |key: &&str| object.get(key).is_some_and(|value| !value.is_object());
    if keys.iter().any(is_key) {
        return Some(object.clone());
    }
    let unwrap = |wrapper| match object.get(wrapper)? {
        Value::String(text) => find_action(&loose_json::parse(text)?, keys),
        inner => find_action(inner, keys),
    };
    let mut action = ["action", "arguments"].into_iter().find_map(unwrap)?;
    if let Some(notes) = object.get(notes::FIELD) {
        action[notes::FIELD] = notes.clone();
    }
    Some(action)
}

fn names_a_key(text: &str, keys: &[&str]) -> bool {
    let has_colon =
        |rest: &str| rest.trim_start_matches(['"', '\'', '”', '’', '\\', ' ']).starts_with(':');
    keys.iter().any(|key| text.split(key).skip(1).any(has_colon))
}

/// Keeps only these fields of an object, and normalises text such as `"20%"`, `"$5,000"` and
/// `"true"`.
pub fn tidy(object: &Value, fields: &[&str]) -> Value {
    let Some(object) = object.as_object() else { return object.clone() };
    let meant = |name: &str, text: &str| match text.trim() {
        "true" | "false" => Value::Bool(text.trim() == "true"),
        text if name.ends_with("_pct") => text.trim_end_matches('%').into(),
        text => text
            .strip_prefix('$')
            .map_or_else(|| text.into(), |dollars| dollars.replace(',', "").into()),
    };
    let kept = object.iter().filter(|(name, _)| fields.contains(&name.as_str()));
    kept.map(|(name, value)| {
        (name.clone(), value.as_str().map_or_else(|| value.clone(), |text| meant(name, text)))
    })
    .collect()
}
