//! What is sent, and how that changes when a server refuses a parameter.

use serde_json::{Value, json};

use super::{Endpoint, Key};

/// It has no `Debug`, because a header holds the key.
pub struct Request {
    pub url: String,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
    pub timeout_seconds: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// A model's thinking counts against this.
    pub max_tokens: u32,
    pub timeout_seconds: u32,
    /// Whether to ask the server to hold replies to the action schema.
    pub enforces_schema: bool,
}

pub struct Prompt {
    pub system: String,
    pub user: String,
    /// The schema of the answer, if it is to be JSON.
    pub schema: Option<Value>,
}

/// The parameters that a server accepts. Each change lasts for the run, so adapting must end.
#[derive(Clone, Debug)]
pub struct Dialect {
    cap_name: &'static str,
    has_swapped_cap: bool,
    sends_temperature: bool,
    format: Option<Format>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Schema,
    Object,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_tokens: 4096, timeout_seconds: 120, enforces_schema: false }
    }
}

impl Dialect {
    pub fn new(endpoint: &Endpoint, limits: Limits) -> Self {
        Self {
            cap_name: if endpoint.host() == "api.openai.com" {
                "max_completion_tokens"
            } else {
                "max_tokens"
            },
            has_swapped_cap: false,
            sends_temperature: true,
            format: limits.enforces_schema.then_some(Format::Schema),
        }
    }

    pub fn body(&self, model: &str, prompt: &Prompt, max_tokens: u32) -> Value {
        let mut body = json!({
            "model": model,
            "messages": [
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ],
            "stream": false,
            self.cap_name: max_tokens,
        });
        if self.sends_temperature {
            body["temperature"] = 0.into();
        }
        if let Some((format, schema)) = self.format.zip(prompt.schema.as_ref()) {
            body["response_format"] = match format {
                Format::Object => json!({"type": "json_object"}),
                Format::Schema => json!({
                    "type": "json_schema",
                    "json_schema": {"name": "action", "strict": true, "schema": strict(schema.clone())},
                }),
            };
        }
        body
    }

    /// Changes the parameter that `complaint` names, if it was sent with `prompt`.
    pub fn adapt(&mut self, complaint: &str, prompt: &Prompt) -> bool {
        let names = |name: &str| complaint.contains(name);
        let sent_format = self.format.filter(|_| prompt.schema.is_some());
        if !self.has_swapped_cap && names(self.cap_name) {
            self.has_swapped_cap = true;
            self.cap_name =
                if self.cap_name == "max_tokens" { "max_completion_tokens" } else { "max_tokens" };
        } else if self.sends_temperature && names("temperature") {
            self.sends_temperature = false;
        } else if sent_format.is_some()
            && ["response_format", "json_schema", "json_object"].into_iter().any(names)
        {
            self.format = (sent_format == Some(Format::Schema)).then_some(Format::Object);
        } else {
            return false;
        }
        true
    }
}

/// Any other header can fail a browser's preflight.
pub fn headers(endpoint: &Endpoint, key: &Key, is_browser: bool) -> Vec<(&'static str, String)> {
    let mut headers = vec![("Content-Type", "application/json".to_owned())];
    headers.extend(key.authorization().map(|value| ("Authorization", value)));
    if is_browser && endpoint.host() == "api.anthropic.com" {
        headers.push(("anthropic-dangerous-direct-browser-access", "true".into()));
    }
    headers
}

/// Strict mode wants every property required. Those of other actions are dropped on reading.
fn strict(mut schema: Value) -> Value {
    if let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        properties.values_mut().for_each(|property| *property = strict(property.take()));
        schema["required"] = properties.keys().cloned().collect();
        schema["additionalProperties"] = false.into();
    }
    if let Some(items) = schema.get_mut("items") {
        *items = strict(items.take());
    }
    schema
}
