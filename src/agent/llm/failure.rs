//! Classifying failures: some are temporary, and others need the user to act.

use serde_json::Value;

use crate::sim::wording::one_line;

const LONGEST_MESSAGE: usize = 400;
/// Error types and codes that mean the account cannot pay.
const QUOTA_LABELS: [&str; 6] = [
    "insufficient_quota",
    "insufficient_user_quota",
    "exceeded_current_quota",
    "billing_hard_limit",
    "billing_not_active",
    "arrearage",
];

/// An error as a server reported it.
#[derive(Debug, PartialEq)]
pub struct Failure {
    pub status: u16,
    pub kind: Kind,
    /// The server's own words.
    pub message: String,
    /// The `param` that it names, if any.
    pub parameter: String,
    /// How long its body says to wait, in seconds.
    pub wait: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The server turned down the model's own output.
    BadGeneration,
    Quota,
    Transient,
    Permanent,
}

impl Failure {
    /// `holder` is the body, or the choice in it that failed; `text` is the whole body.
    pub fn from_json(status: u16, holder: &Value, is_choice: bool, text: &str) -> Self {
        let error = Some(&holder["error"]).filter(|error| !error.is_null()).unwrap_or(holder);
        let upstream = upstream_error(error);
        let mut message = message_in(error, holder);
        if !upstream.is_null() {
            message = format!("{message}: {}", message_in(&upstream, &upstream));
        }
        let labels = [&error["type"], &error["code"], &upstream["type"], &upstream["code"]];
        let label = labels.map(Value::to_string).join(" ").to_lowercase();
        let status =
            if is_success(status) { status_within(error, &label, is_choice) } else { status };
        let kind = if status == 400 && text.contains("failed_generation") {
            Kind::BadGeneration
        } else if QUOTA_LABELS.iter().any(|name| label.contains(name)) {
            Kind::Quota
        } else {
            // The raw body may have the message JSON-escaped, so add the decoded one.
            kind_of(status, &format!("{text}\"{message}"))
        };
        let parameter =
            error["param"].as_str().or(upstream["param"].as_str()).unwrap_or_default().into();
        Self { status, kind, message, parameter, wait: wait_in(text) }
    }

    /// For a body that is not JSON.
    pub fn from_text(status: u16, text: &str) -> Self {
        let (kind, message) = (kind_of(status, text), without_tags(text));
        Self { status, kind, message, parameter: String::new(), wait: wait_in(text) }
    }

    /// For a successful response that holds no answer.
    pub fn transient(status: u16, message: &str) -> Self {
        Self { kind: Kind::Transient, ..Self::from_text(status, message) }
    }

    /// For a successful response with no choices. Some providers report errors this way, in
    /// non-standard fields.
    pub fn without_choices(status: u16, body: &Value) -> Self {
        let said = [&body["msg"], &body["base_resp"]["status_msg"], &body["message"]];
        let message =
            said.into_iter().find_map(Value::as_str).unwrap_or("the reply had no choices");
        match body["code"].as_u64() {
            Some(code @ 400..500) => Self::from_text(code as u16, message),
            _ if is_unpaid(&message.to_lowercase()) => Self::from_text(402, message),
            _ => Self::transient(status, message),
        }
    }

    /// One line for the user. `redact` sees the message before it is shortened.
    pub fn in_words(&self, redact: impl Fn(&str) -> String) -> String {
        let cause = match (self.kind, self.status) {
            (Kind::Quota, _) => "The account's quota or credit is used up",
            (Kind::Transient, 429) => "The endpoint is limiting the rate",
            (Kind::Transient, _) => "The endpoint failed",
            (_, 401 | 403) => "The endpoint refused the key",
            (_, 404) => "The endpoint knows no such model or path",
            (_, 200..=299) => "The base URL leads to a page, not to a chat endpoint",
            (_, 300..=399) => {
                "The endpoint redirects, which is not followed; give its final address"
            }
            _ => "The endpoint refused the request; check the key, model, URL and context size",
        };
        let message: String =
            one_line(&redact(&self.message)).chars().take(LONGEST_MESSAGE).collect();
        format!(
            "{cause} (HTTP {}){}{message}",
            self.status,
            if message.is_empty() { "." } else { ": " }
        )
    }
}

pub fn is_success(status: u16) -> bool {
    (200..300).contains(&status)
}

fn message_in(error: &Value, holder: &Value) -> String {
    let said = [&error["message"], error, &holder["message"], &holder["detail"]];
    said.into_iter().find_map(Value::as_str).map_or_else(|| error.to_string(), str::to_owned)
}

/// A router such as OpenRouter passes on its provider's error as text or JSON in `metadata.raw`.
fn upstream_error(error: &Value) -> Value {
    let raw = &error["metadata"]["raw"];
    let parsed = raw.as_str().and_then(|text| text.parse::<Value>().ok());
    let body = parsed.as_ref().unwrap_or(raw);
    let body = body.get(0).unwrap_or(body);
    body.get("error").unwrap_or(body).clone()
}

/// The HTTP status that matches an error inside a successful response.
fn status_within(error: &Value, label: &str, is_choice: bool) -> u16 {
    let code = error["code"].as_u64().or_else(|| error["code"].as_str()?.parse().ok());
    let label = label.replace(['_', '-', ' '], "");
    let is_transient = ["ratelimit", "overload", "servererror", "internalerror"]
        .iter()
        .any(|word| label.contains(word));
    code.filter(|code| (300..600).contains(code))
        .map_or(if is_choice || is_transient { 502 } else { 400 }, |code| code as u16)
}

/// The words "quota" and "billing" decide nothing: providers use both for per-minute limits too.
fn kind_of(status: u16, text: &str) -> Kind {
    let text = text.to_lowercase();
    let has = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    let is_daily = has(&["per day", "per-day", "perday", "per_day"]);
    let is_transient = wait_in(&text).is_some() || has(&["minute", "concurrent", "in-flight"]);
    let is_nil = text
        .split("limit: ")
        .skip(1)
        .any(|rest| leading_number(rest).is_some_and(|(limit, _)| limit == 0.0));
    match status {
        402 => Kind::Quota,
        429 if is_daily || is_nil => Kind::Quota,
        // A temporary rate limit may also mention credit, but then it says when to come back.
        400..500 if is_unpaid(&text) && !is_transient => Kind::Quota,
        429 if has(&["per week", "per month", "/ month", "not active", "suspended"])
            && !is_transient =>
        {
            Kind::Quota
        }
        408 | 429 | 500.. => Kind::Transient,
        _ => Kind::Permanent,
    }
}

/// Whether lower-case text says that the money, or a long period's allowance, has run out.
fn is_unpaid(text: &str) -> bool {
    const MONEY: [&str; 9] = [
        "balance", "budget", "credit", "credits", "funds", "daily", "weekly", "monthly", "spending",
    ];
    const LACK: [&str; 11] = [
        "insufficient",
        "exhausted",
        "depleted",
        "exceeded",
        "reached",
        "enough",
        "low",
        "negative",
        "no",
        "out",
        "used",
    ];
    let says_so = |clause: &str| {
        let words: Vec<&str> = clause.split([' ', '_']).collect();
        let has = |list: &[&str]| words.iter().any(|word| list.contains(word));
        has(&MONEY) && has(&LACK)
    };
    text.contains("余额不足") || text.split(['.', ',', ';', ':', '!', '"', '(', ')']).any(says_so)
}

/// Reads `try again in 1m4.5s`, `retry in 20 seconds` or `"retryDelay": "20s"`.
fn wait_in(text: &str) -> Option<f64> {
    let text = text.to_lowercase();
    let after = |marker: &str| {
        seconds(text.split_once(marker)?.1.trim_start_matches([' ', '"', ':', '\\']))
    };
    ["try again in", "retry in", "retry after", "retrydelay"].into_iter().find_map(after)
}

fn seconds(mut text: &str) -> Option<f64> {
    let mut total = None;
    while let Some((number, rest)) = leading_number(text) {
        let rest = rest.trim_start();
        let units = [("ms", 0.001), ("milli", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
        let Some((_, unit)) = units.into_iter().find(|(name, _)| rest.starts_with(name)) else {
            break;
        };
        total = Some(total.unwrap_or(0.0) + number * unit);
        text = rest.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start();
    }
    total
}

fn leading_number(text: &str) -> Option<(f64, &str)> {
    let (number, rest) =
        text.split_at(text.find(|c: char| !c.is_ascii_digit() && c != '.').unwrap_or(text.len()));
    Some((number.parse().ok()?, rest))
}

/// What a reader would see of an HTML page.
fn without_tags(html: &str) -> String {
    let mut pieces = html.split('<');
    let before = pieces.next();
    let after_tags = pieces.filter_map(|piece| {
        let (tag, text) = piece.split_once('>')?;
        let tag = tag.to_ascii_lowercase();
        (!tag.starts_with("style") && !tag.starts_with("script")).then_some(text)
    });
    before.into_iter().chain(after_tags).collect::<Vec<_>>().join(" ")
}
