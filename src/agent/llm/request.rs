//! The parts of a request.

use serde_json::Value;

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
    /// Whether to ask the server to enforce the action schema.
    pub enforces_schema: bool,
}

pub struct Prompt {
    pub system: String,
    pub user: String,
    /// The schema of the answer, if it is to be JSON.
    pub schema: Option<Value>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { max_tokens: 4096, timeout_seconds: 120, enforces_schema: false }
    }
}

impl Prompt {
    pub fn as_one_text(&self) -> String {
        format!("{}\n\n{}", self.system, self.user)
    }
}

/// Sends as few headers as possible, because any other can fail a browser's CORS preflight.
pub fn headers(endpoint: &Endpoint, key: &Key, is_browser: bool) -> Vec<(&'static str, String)> {
    let mut headers = vec![("Content-Type", "application/json".to_owned())];
    headers.extend(key.authorization().map(|value| ("Authorization", value)));
    if is_browser && endpoint.host() == "api.anthropic.com" {
        headers.push(("anthropic-dangerous-direct-browser-access", "true".into()));
    }
    headers
}
