//! Finding the action in a model's text.

use serde_json::Value;

use super::loose_json;

const THINKING_TAGS: [(&str, &str); 4] = [
    ("<think>", "</think>"),
    ("<thinking>", "</thinking>"),
    ("<thought>", "</thought>"),
    ("[think]", "[/think]"),
];
const CUT_OFF: &str = "the reply ended inside an object";
/// Each brace that never closes costs a scan of the rest, so a reply may have only this many.
const MOST_UNCLOSED: usize = 200;

/// What was said aloud, and what was thought. A lone closing tag ends a thought that began with
/// the text, and an unclosed one runs to its end.
pub fn split_thinking(text: &str) -> (String, String) {
    let is_at = |at: usize, tag: &str| {
        text.get(at..at + tag.len()).is_some_and(|found| found.eq_ignore_ascii_case(tag))
    };
    let (mut said, mut thought) = (String::new(), String::new());
    let (mut copied, mut awaited) = (0, None);
    for (at, _) in text.match_indices(['<', '[']) {
        for (opener, closer) in THINKING_TAGS {
            if awaited.is_none() && is_at(at, opener) {
                said += &text[copied..at];
                (copied, awaited) = (at + opener.len(), Some(closer));
            } else if awaited.is_none_or(|awaited| awaited == closer) && is_at(at, closer) {
                if awaited.is_none() {
                    thought += &std::mem::take(&mut said);
                }
                thought += &text[copied..at];
                (copied, awaited) = (at + closer.len(), None);
            }
        }
    }
    *if awaited.is_some() { &mut thought } else { &mut said } += &text[copied..];
    (said, thought)
}

/// The last object that has one of `keys`. If that one is broken, no earlier draft stands in.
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
            // In a cut-off object, the whole ones may be options that the model went on to reject.
            let is_json = rest[1..].trim_start().starts_with(['"', '\'']);
            if unclosed > MOST_UNCLOSED || was_cut && is_json {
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
        match loose_json::parse(span).and_then(|object| unwrap(&object, keys)) {
            Some(action) => last = Ok(action),
            None if names_a_key(span, keys) => {
                last = Err("the action was not one plain JSON object".into())
            }
            None => {}
        }
    }
    last
}

/// The object itself, or the one under `action` or `arguments`, if it has one of `keys`.
pub fn unwrap(object: &Value, keys: &[&str]) -> Option<Value> {
    let is_key = |key: &&str| object.get(key).is_some_and(|value| !value.is_object());
    if keys.iter().any(is_key) {
        return Some(object.clone());
    }
    ["action", "arguments"].into_iter().find_map(|wrapper| match object.get(wrapper)? {
        Value::String(text) => unwrap(&loose_json::parse(text)?, keys),
        inner => unwrap(inner, keys),
    })
}

fn names_a_key(text: &str, keys: &[&str]) -> bool {
    let has_colon =
        |rest: &str| rest.trim_start_matches(['"', '\'', '”', '’', '\\', ' ']).starts_with(':');
    keys.iter().any(|key| text.split(key).skip(1).any(has_colon))
}

/// Only these fields of an object, with `"20%"`, `"$5,000"` and `"true"` as the values that they mean.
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
