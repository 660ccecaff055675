//! How a request changes when a server refuses a part of it.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Number, Value, json};

use super::request::Prompt;
use super::{Endpoint, Limits, Tuning, notes};

/// A cap is not halved below this, since a shorter reply is of no use.
const LOWEST_HALVED_CAP: u32 = 256;
/// A smaller number in an error message is unlikely to be a token limit.
const LOWEST_STATED_CAP: u32 = 64;

/// Strict mode refuses these on some servers. The prompt's copy of the schema still has them.
const BOUNDS: [&str; 6] =
    ["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "minItems", "maxItems"];

/// One way in which requests differ from what the user asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    TokenCapRenamed,
    TokenCapLowered(u32),
    TemperatureDropped,
    SystemMessageDropped,
    JsonSchemaDropped,
    JsonObjectDropped,
}

/// A set of changes, in a fixed order and with only the lowest cap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes(Vec<Change>);

/// The form of request that one server accepts.
#[derive(Clone, Debug)]
pub struct Dialect {
    is_openai: bool,
    pub asked: Limits,
    pub tuning: Tuning,
    pub changes: Changes,
}

impl Changes {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Change> {
        self.0.iter().copied()
    }

    /// The changes that `earlier` does not have.
    pub fn since(&self, earlier: &Self) -> Self {
        Self(self.iter().filter(|change| !earlier.has(*change)).collect())
    }

    pub fn merge(&mut self, other: &Self) {
        other.iter().for_each(|change| self.add(change));
    }

    fn add(&mut self, change: Change) {
        self.0.insert(self.0.partition_point(|earlier| *earlier < change), change);
        self.0.dedup_by_key(|change| std::mem::discriminant(change));
    }

    pub fn has(&self, change: Change) -> bool {
        self.0.contains(&change)
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("The endpoint refused ")?;
        f.write_str(match self {
            Self::TokenCapLowered(cap) => {
                return write!(f, "the token cap, so it is lowered to {cap}.");
            }
            Self::TokenCapRenamed => "the token cap's name, so its other name is used.",
            Self::TemperatureDropped => "the temperature, so the model's own default is used.",
            Self::SystemMessageDropped => "a system message, so the rules go in the user message.",
            Self::JsonSchemaDropped => {
                "json_schema, so the schema is not enforced; json_object is asked for instead."
            }
            Self::JsonObjectDropped => "json_object too, so no response format is asked for.",
        })
    }
}

impl Dialect {
    pub fn new(endpoint: &Endpoint, asked: Limits) -> Self {
        let is_openai = endpoint.host() == "api.openai.com";
        Self { is_openai, asked, tuning: Tuning::default(), changes: Changes::default() }
    }

    /// The limits that are really sent.
    pub fn limits(&self) -> Limits {
        let lower = |cap: u32, change| match change {
            Change::TokenCapLowered(lowered) => cap.min(lowered),
            _ => cap,
        };
        Limits {
            max_tokens: self.changes.iter().fold(self.asked.max_tokens, lower),
            enforces_schema: self.asked.enforces_schema
                && !self.changes.has(Change::JsonSchemaDropped),
            ..self.asked
        }
    }

    pub fn body(&self, model: &str, prompt: &Prompt) -> Value {
        let messages = if self.changes.has(Change::SystemMessageDropped) {
            json!([{"role": "user", "content": prompt.as_one_text()}])
        } else {
            json!([
                {"role": "system", "content": prompt.system},
                {"role": "user", "content": prompt.user},
            ])
        };
        let mut body = json!({
            "model": model,
            "messages": messages,
            "stream": false,
            self.cap_name(): self.limits().max_tokens,
        });
        if let Some(temperature) = self.temperature() {
            body["temperature"] = temperature.clone().into();
        }
        if let Some(format) = self.response_format(prompt) {
            body["response_format"] = format;
        }
        for (name, value) in &self.tuning.request {
            body[name] = value.clone();
        }
        body
    }

    /// Changes the part of the request that `complaint` is about. Returns whether there was one.
    pub fn adapt(&mut self, status: u16, complaint: &str, prompt: &Prompt) -> bool {
        let complaint = complaint.to_lowercase();
        let about_system =
            refuses_system_message(&complaint).then_some(Change::SystemMessageDropped);
        let suspects = match status {
            400 | 422 => [
                self.change_of_cap(&complaint),
                (self.temperature().is_some() && complaint.contains("temperature"))
                    .then_some(Change::TemperatureDropped),
                self.change_of_format(&complaint, prompt),
                about_system,
            ],
            // A local server reports an error in the model's chat template as HTTP 500.
            500 => [about_system, None, None, None],
            _ => return false,
        };
        let change = suspects.into_iter().flatten().find(|change| !self.changes.has(*change));
        change.map(|change| self.changes.add(change)).is_some()
    }

    fn temperature(&self) -> Option<&Number> {
        self.tuning.temperature.as_ref().filter(|_| !self.changes.has(Change::TemperatureDropped))
    }

    fn cap_name(&self) -> &'static str {
        if self.is_openai == self.changes.has(Change::TokenCapRenamed) {
            "max_tokens"
        } else {
            "max_completion_tokens"
        }
    }

    fn response_format(&self, prompt: &Prompt) -> Option<Value> {
        let schema = prompt.schema.as_ref().filter(|_| self.asked.enforces_schema)?;
        if self.limits().enforces_schema {
            let schema = strict(schema.clone());
            return Some(json!({
                "type": "json_schema",
                "json_schema": {"name": "action", "strict": true, "schema": schema},
            }));
        }
        (!self.changes.has(Change::JsonObjectDropped)).then(|| json!({"type": "json_object"}))
    }

    fn change_of_cap(&self, complaint: &str) -> Option<Change> {
        let letters = complaint.replace(['_', ' '], "");
        let names = [
            "maxtokens",
            "maximumtokens",
            "maxnewtokens",
            "completiontokens",
            "outputtokens",
            "inthecompletion",
            "intheoutput",
        ];
        if !mentions(&letters, &names) {
            return None;
        }
        let cap = self.limits().max_tokens;
        // Where the prompt is counted too, no number in the message is the largest cap allowed.
        let counts_prompt =
            mentions(complaint, &["input tokens", "`inputs`", "text input", "messages,", "prompt"]);
        let stated = largest_number_below(cap, complaint).filter(|_| !counts_prompt);
        let sizes = [
            "too ",
            "at most",
            "less than",
            "greater",
            "exceed",
            "maximum",
            "range",
            "<=",
            "reduce",
        ];
        if stated.is_some() || mentions(complaint, &sizes) {
            let halved = Some(cap / 2).filter(|half| *half >= LOWEST_HALVED_CAP);
            return stated.or(halved).map(Change::TokenCapLowered);
        }
        complaint.contains(self.cap_name()).then_some(Change::TokenCapRenamed)
    }

    fn change_of_format(&self, complaint: &str, prompt: &Prompt) -> Option<Change> {
        self.response_format(prompt)?;
        let names = [
            "response_format",
            "response format",
            "schema",
            "json_object",
            "json mode",
            "structured output",
        ];
        mentions(complaint, &names).then_some(if self.limits().enforces_schema {
            Change::JsonSchemaDropped
        } else {
            Change::JsonObjectDropped
        })
    }
}

fn mentions(text: &str, phrases: &[&str]) -> bool {
    phrases.iter().any(|phrase| text.contains(phrase))
}

fn refuses_system_message(complaint: &str) -> bool {
    let phrases = [
        "developer instruction",
        "system instruction",
        "system_instruction",
        "system message",
        "system prompt",
        "system role",
        "roles must alternate",
        "user and assistant roles",
        "messages[0].role",
        "messages.0.role",
    ];
    mentions(complaint, &phrases) || complaint.contains("system") && complaint.contains("role")
}

/// Ignores the HTTP status, and digits inside a name such as `gpt-4-0613`.
fn largest_number_below(cap: u32, text: &str) -> Option<u32> {
    text.split(|c: char| !c.is_alphanumeric() && !"-_,.".contains(c))
        // In `[1,2048]` the comma ends a number, and in `1,500` it is inside one.
        .map(|word| {
            word.rsplit_once(',')
                .filter(|(_, end)| end.trim_end_matches('.').len() > 3)
                .map_or(word, |(_, end)| end)
        })
        .filter_map(|word| word.trim_end_matches('.').replace(',', "").parse().ok())
        .filter(|number| (LOWEST_STATED_CAP..cap).contains(number) && ![400, 422].contains(number))
        .max()
}

/// Strict mode needs every property to be required. Properties that belong to other kinds of action
/// are dropped when the reply is read.
fn strict(mut schema: Value) -> Value {
    if let Some(keywords) = schema.as_object_mut() {
        keywords.retain(|keyword, _| !BOUNDS.contains(&keyword.as_str()));
    }
    // Servers refuse a choice of forms beside the properties, or then enforce nothing. The last
    // form is a list, which can say all that the others can.
    let forms = schema.as_object_mut().and_then(|keywords| keywords.shift_remove("anyOf"));
    let kept = forms.as_ref().and_then(|forms| forms.as_array()?.last()?["required"].as_array());
    if let Some(properties) = schema.get_mut("properties").and_then(Value::as_object_mut) {
        properties.retain(|name, _| {
            name == notes::FIELD || kept.is_none_or(|kept| kept.iter().any(|it| it == name))
        });
        properties.values_mut().for_each(|property| *property = strict(property.take()));
        schema["required"] = properties.keys().cloned().collect();
        schema["additionalProperties"] = false.into();
    }
    if let Some(items) = schema.get_mut("items") {
        *items = strict(items.take());
    }
    schema
}
