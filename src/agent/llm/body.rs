//! A response's text as JSON, even from a server that streams when it was asked not to.

use serde_json::{Deserializer, Value, json};

const END_OF_STREAM: &str = "[DONE]";

/// What a response's text turned out to be.
pub enum Body {
    Json(Value),
    CutOff,
    /// A web page, or a plain message.
    Text,
}

pub fn read(text: &str) -> Body {
    let text = text.trim_start_matches('\u{feff}');
    match serde_json::from_str(text) {
        Ok(Value::Array(items)) => Body::Json(items.into_iter().next().unwrap_or_default()),
        Ok(body) => Body::Json(body),
        Err(_) => read_events(text),
    }
}

/// Reads server-sent events, lines of JSON, or one object with such framing around it.
fn read_events(text: &str) -> Body {
    let is_framing =
        |line: &str| [":", "event:", "id:", "retry:"].iter().any(|start| line.starts_with(start));
    let data: Vec<&str> = text
        .lines()
        .filter(|line| !is_framing(line))
        .map(|line| line.strip_prefix("data:").unwrap_or(line))
        .collect();
    let data = data.join("\n");
    let mut events: Vec<Value> = Deserializer::from_str(&data)
        .into_iter()
        .map_while(|event| event.ok().filter(Value::is_object))
        .collect();
    let is_whole =
        |event: &Value| !event["error"].is_null() || event["choices"][0]["message"].is_object();
    let has_pieces = events.iter().any(|event| event["choices"][0]["delta"].is_object());
    match events.iter().rposition(is_whole) {
        Some(last) if !has_pieces || !events[last]["error"].is_null() => {
            Body::Json(events.swap_remove(last))
        }
        _ if has_pieces => joined(&events, data.trim_end().ends_with(END_OF_STREAM)),
        _ if data.trim().is_empty() || data.trim_start().starts_with(['{', '[']) => Body::CutOff,
        _ => Body::Text,
    }
}

/// Joins a stream's chunks into one completion.
fn joined(events: &[Value], has_ended: bool) -> Body {
    let text = |field: &str| -> String {
        let pointer = format!("/choices/0/delta/{field}");
        events.iter().filter_map(|event| event.pointer(&pointer)?.as_str()).collect()
    };
    let last = |pointer: &str| {
        events.iter().rev().find_map(|event| event.pointer(pointer).filter(|part| !part.is_null()))
    };
    let finish_reason = last("/choices/0/finish_reason");
    if finish_reason.is_none() && !has_ended {
        return Body::CutOff;
    }
    let of_first_call = |field: &str| -> String {
        let calls = events.iter().map(|event| &event["choices"][0]["delta"]["tool_calls"][0]);
        calls
            .filter(|call| call["index"].as_u64().unwrap_or(0) == 0)
            .filter_map(|call| call["function"][field].as_str())
            .collect()
    };
    let name = of_first_call("name");
    let call = (!name.is_empty())
        .then(|| json!([{"function": {"name": name, "arguments": of_first_call("arguments")}}]));
    let message = json!({
        "content": text("content"),
        "reasoning": text("reasoning"),
        "reasoning_content": text("reasoning_content"),
        "refusal": text("refusal"),
        "tool_calls": call,
    });
    let error = last("/choices/0/error");
    Body::Json(json!({
        "choices": [{"message": message, "finish_reason": finish_reason, "error": error}],
        "usage": last("/usage"),
    }))
}
