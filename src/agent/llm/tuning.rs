//! The user's own settings for a request.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Number, Value};

use crate::sim::InputError;
use crate::sim::fields::{excerpt, quoted};

/// The fields of a request that are set elsewhere, each with the reason.
const RESERVED: [(&str, &str); 7] = [
    ("model", "the model has a setting of its own"),
    ("messages", "the game writes them"),
    ("stream", "a reply is read whole"),
    ("temperature", "the temperature has a setting of its own"),
    ("max_tokens", "the token cap has a setting of its own"),
    ("max_completion_tokens", "the token cap has a setting of its own"),
    ("api_key", "results name the request, and must hold no key"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Tuning {
    /// `None` sends no temperature, so the model's own is used.
    pub temperature: Option<Number>,
    /// More fields for the body of each request.
    #[serde(skip_serializing_if = "Map::is_empty")]
    pub request: Map<String, Value>,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { temperature: Some(0.into()), request: Map::new() }
    }
}

impl Tuning {
    /// `temperature` is a number or `none`. `request` is a JSON object, or blank.
    pub fn parse(temperature: &str, request: &str) -> Result<Self, InputError> {
        Ok(Self { temperature: read_temperature(temperature)?, request: read_request(request)? })
    }

    /// What follows a model's name in results, such as ` +temperature 0.7`.
    pub fn suffix(&self) -> String {
        let mut text = match &self.temperature {
            None => " +own temperature".into(),
            Some(value) if value.as_f64() == Some(0.0) => String::new(),
            Some(value) => format!(" +temperature {value}"),
        };
        if !self.request.is_empty() {
            text += &format!(" +{}", excerpt(&self.request.clone().into()));
        }
        text
    }
}

fn read_temperature(text: &str) -> Result<Option<Number>, InputError> {
    match text.trim().parse::<f64>() {
        _ if text.trim().eq_ignore_ascii_case("none") => Ok(None),
        Ok(value @ 0.0..=2.0) if value.fract() == 0.0 => Ok(Some((value as u8).into())),
        Ok(value @ 0.0..=2.0) => Ok(Number::from_f64(value)),
        _ => Err(InputError::new(format!(
            "the temperature must be a number from 0 to 2, such as 0.7, or none, not {}",
            quoted(text)
        ))),
    }
}

/// Errors never quote `text`, because it may hold a key by mistake.
fn read_request(text: &str) -> Result<Map<String, Value>, InputError> {
    let refuse = |cause: &str| {
        InputError::new(format!(
            r#"the request must be a JSON object, such as {{"top_p": 0.9}}{cause}"#
        ))
    };
    if text.trim().is_empty() {
        return Ok(Map::new());
    }
    let json = text.parse().map_err(|error| refuse(&format!(": {error}")))?;
    let Value::Object(mut fields) = json else { return Err(refuse("")) };
    if let Some((name, reason)) = RESERVED.iter().find(|(name, _)| fields.contains_key(*name)) {
        return Err(InputError::new(format!("the request cannot set {name}: {reason}")));
    }
    // The same settings in another order must find the same journal.
    fields.sort_keys();
    Ok(fields)
}
