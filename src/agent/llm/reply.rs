//! Reading a chat completion.

use serde_json::Value;

use super::failure::{Failure, Kind, is_success};
use super::{Promptable, extract, loose_json};

/// What a model said.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub content: String,
    /// To be shown, and never played.
    pub reasoning: String,
    /// The first tool call's function.
    pub tool_call: Value,
    /// Why nothing in it may be played, if the server or the model said so.
    pub withheld: Option<String>,
    pub hit_token_cap: bool,
}

/// The prompt's and the completion's tokens, where the server counted them.
pub type Tokens = [Option<u64>; 2];

pub fn read(status: u16, text: &str) -> (Result<Reply, Failure>, Tokens) {
    let body = match serde_json::from_str(text.trim_start_matches('\u{feff}')) {
        Ok(Value::Array(items)) => items.into_iter().next().unwrap_or_default(),
        Ok(body) => body,
        Err(_) => return (Err(Failure::from_text(status, text)), [None; 2]),
    };
    let tokens = ["prompt_tokens", "completion_tokens"].map(|name| body["usage"][name].as_u64());
    let choice = &body["choices"][0];
    let reply = if !is_success(status) || !body["error"].is_null() {
        Err(Failure::from_json(status, &body, false, text))
    } else if !choice["error"].is_null() || choice["finish_reason"] == "error" {
        Err(Failure::from_json(status, choice, true, text))
    } else if choice.is_object() {
        Ok(Reply::of(choice))
    } else {
        Err(Failure {
            kind: Kind::Transient,
            ..Failure::from_text(status, "the reply had no choices")
        })
    };
    (reply, tokens)
}

impl Reply {
    fn of(choice: &Value) -> Self {
        let message = &choice["message"];
        let parts = message["content"].as_array().map_or(&[][..], Vec::as_slice);
        let thinking = parts.iter().flat_map(|part| [&part["thinking"], &part["reasoning"]]);
        let (content, thoughts) = extract::split_thinking(&text_of(&message["content"]));
        let reasoning = [&message["reasoning"], &message["reasoning_content"]]
            .into_iter()
            .map(text_of)
            .find(|text| !text.is_empty());
        let refusal = message["refusal"].as_str().filter(|text| !text.trim().is_empty());
        let filtered = (choice["finish_reason"] == "content_filter")
            .then(|| "a content filter stopped the reply".into());
        Self {
            content,
            reasoning: reasoning
                .into_iter()
                .chain(thinking.map(text_of))
                .chain([thoughts])
                .collect(),
            tool_call: message["tool_calls"][0]["function"].clone(),
            withheld: refusal.map(|text| format!("the model refused: {text}")).or(filtered),
            hit_token_cap: choice["finish_reason"] == "length",
        }
    }

    /// The action that the model settled on, or why there is none.
    pub fn action<S: Promptable>(&self) -> Result<S::Action, String> {
        if let Some(cause) = &self.withheld {
            return Err(cause.clone());
        }
        let called = self.called::<S>().map(|object| S::read_model_action(&object));
        let written = || {
            S::read_model_action(&extract::last_action(
                &self.content,
                S::ACTION_KEYS,
                self.hit_token_cap,
            )?)
        };
        let action = match called {
            Some(Ok(action)) => Ok(action),
            Some(Err(cause)) => written().map_err(|_| cause),
            None => written(),
        };
        let advice =
            if self.hit_token_cap { "; it ran into the token cap, so raise that" } else { "" };
        action.map_err(|cause| cause + advice)
    }

    fn called<S: Promptable>(&self) -> Option<Value> {
        let mut arguments = match &self.tool_call["arguments"] {
            Value::String(text) if !text.trim().is_empty() => loose_json::parse(text)?,
            Value::Object(map) => Value::Object(map.clone()),
            _ => Value::Object(Default::default()),
        };
        if let Some(object) = extract::unwrap(&arguments, S::ACTION_KEYS) {
            return Some(object);
        }
        let (key, name) =
            (S::ACTION_KEYS[0], Value::from(self.tool_call["name"].as_str()?.to_lowercase()));
        S::action_schema()["properties"][key]["enum"].as_array()?.contains(&name).then_some(())?;
        arguments.as_object_mut()?.insert(key.into(), name);
        Some(arguments)
    }
}

/// A string, or the parts typed `text` of a list.
fn text_of(content: &Value) -> String {
    match content {
        Value::Array(parts) => parts
            .iter()
            .filter(|part| part["type"] == "text")
            .filter_map(|part| part["text"].as_str())
            .collect(),
        _ => content.as_str().unwrap_or_default().into(),
    }
}
