//! Reading a chat completion.

use serde_json::Value;

use super::body::{self, Body};
use super::failure::{Failure, is_success};
use super::{Promptable, Usage, extract, loose_json, notes, thinking};

/// What a model said.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reply {
    pub content: String,
    /// The model's thinking. It is shown to the user, but never searched for an action.
    pub reasoning: String,
    /// The first tool call's function.
    pub tool_call: Value,
    /// Why the reply must not be played, such as a refusal or a content filter.
    pub withheld: Option<String>,
    pub hit_token_cap: bool,
}

pub fn read(status: u16, text: &str) -> (Result<Reply, Failure>, Usage) {
    let body = match body::read(text) {
        Body::Json(body) => body,
        Body::CutOff if is_success(status) => {
            return (Err(Failure::transient(status, "the reply was cut off")), Usage::default());
        }
        Body::CutOff | Body::Text => {
            return (Err(Failure::from_text(status, text)), Usage::default());
        }
    };
    let choice = &body["choices"][0];
    let reply = if !is_success(status) || !body["error"].is_null() {
        Err(Failure::from_json(status, &body, false, text))
    } else if !choice["error"].is_null() || choice["finish_reason"] == "error" {
        Err(Failure::from_json(status, choice, true, text))
    } else if choice.is_object() {
        Ok(Reply::of(choice))
    } else {
        Err(Failure::without_choices(status, &body))
    };
    (reply, Usage::read(&body["usage"]))
}

/// The action in a model's text, read as the built-in agent reads it.
pub fn action_in<S: Promptable>(text: &str) -> Result<S::Action, String> {
    let reply = Reply { content: thinking::split(text).0, ..Reply::default() };
    reply.answer::<S>().map(|(action, _)| action)
}

impl Reply {
    fn of(choice: &Value) -> Self {
        let message = &choice["message"];
        let parts = message["content"].as_array().map_or(&[][..], Vec::as_slice);
        let thinking_parts = parts.iter().flat_map(|part| [&part["thinking"], &part["reasoning"]]);
        let (content, thoughts) = thinking::split(&text_of(&message["content"]));
        let reasoning = [&message["reasoning"], &message["reasoning_content"]]
            .into_iter()
            .map(text_of)
            .find(|text| !text.is_empty());
        let refusal = message["refusal"].as_str().filter(|text| !text.trim().is_empty());
        let finish_reason = choice["finish_reason"].as_str().unwrap_or_default();
        let filtered = (finish_reason == "content_filter")
            .then(|| "a content filter stopped the reply".into());
        Self {
            content,
            reasoning: reasoning
                .into_iter()
                .chain(thinking_parts.map(text_of))
                .chain([thoughts])
                .collect(),
            tool_call: message["tool_calls"][0]["function"].clone(),
            withheld: refusal.map(|text| format!("the model refused: {text}")).or(filtered),
            hit_token_cap: ["length", "model_length", "max_tokens", "max_output_tokens"]
                .iter()
                .any(|reason| finish_reason.eq_ignore_ascii_case(reason)),
        }
    }

    /// The model's final action and any notes beside it, or the reason why the reply has no action.
    pub fn answer<S: Promptable>(&self) -> Result<(S::Action, Option<String>), String> {
        if let Some(cause) = &self.withheld {
            return Err(cause.clone());
        }
        let read = |object: Value| {
            S::read_model_action(&object).map(|it| (it, notes::written_in(&object)))
        };
        let called = self.called::<S>().map(read);
        let written =
            || read(extract::last_action(&self.content, S::ACTION_KEYS, self.hit_token_cap)?);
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
        if let Some(object) = extract::find_action(&arguments, S::ACTION_KEYS) {
            return Some(object);
        }
        let (key, name) =
            (S::ACTION_KEYS[0], Value::from(self.tool_call["name"].as_str()?.to_lowercase()));
        S::action_schema()["properties"][key]["enum"].as_array()?.contains(&name).then_some(())?;
        arguments.as_object_mut()?.insert(key.into(), name);
        Some(arguments)
    }
}

/// The text of `content`, which is a string or a list of parts. Only parts of type `text` count.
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
