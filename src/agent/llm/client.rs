//! Sending one prompt to a model, with retries.

use serde_json::json;

use super::dialect::Dialect;
use super::failure::{Failure, Kind};
use super::reply::{self, Reply};
use super::request::{self, Prompt};
use super::{Change, Changes, Endpoint, Key, Limits, Request, Tuning, Usage};
use crate::sim::InputError;

const MAX_RETRIES: u32 = 5;
/// A server could otherwise keep one question going by naming a slightly lower cap each time.
const MAX_ADAPTATIONS: u32 = 12;
const LONGEST_WAIT_SECONDS: f64 = 120.0;

/// The I/O that a front end supplies.
pub trait Transport {
    const IS_BROWSER: bool;

    /// Called before each request. An error stops play, as a spending cap does.
    fn permit(&self) -> Result<(), Stop> {
        Ok(())
    }

    /// Posts the request. It follows no redirect and sends no cookie.
    async fn post(&self, request: &Request) -> Result<Response, TransportError>;

    /// Sleeps, and tells the user why.
    async fn pause(&self, seconds: f64, cause: &str);

    /// Seconds since 1970.
    fn now(&self) -> f64;

    /// Tells the user that requests differ from their settings, because the server refused those.
    fn announce(&self, _change: Change) {}

    /// Reports tokens as soon as they are spent, since the turn may be cancelled or may fail.
    fn count(&self, _usage: Usage) {}
}

pub struct Response {
    pub status: u16,
    pub body: String,
    pub retry_after: Option<String>,
}

/// Why a request got no complete response.
pub enum TransportError {
    TimedOut,
    CutOff,
    /// Holds what is known about the cause.
    Unreachable(String),
}

/// An error that stops play until the user fixes something. It does not count against the model.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Stop(pub String);

#[derive(Clone, Debug)]
pub struct Client {
    endpoint: Endpoint,
    key: Key,
    model: String,
    dialect: Dialect,
    has_answered: bool,
}

impl Client {
    pub fn new(
        endpoint: Endpoint,
        key: Key,
        model: &str,
        limits: Limits,
    ) -> Result<Self, InputError> {
        if model.trim().is_empty() {
            return Err(InputError::new("the model has no name"));
        }
        let dialect = Dialect::new(&endpoint, limits);
        Ok(Self { endpoint, key, model: model.trim().into(), dialect, has_answered: false })
    }

    pub fn tuned(mut self, tuning: Tuning) -> Result<Self, InputError> {
        let request = json!(tuning.request).to_string();
        if self.redact_secret(&request) != request {
            return Err(InputError::new("the request holds the key, and results would show it"));
        }
        self.dialect.tuning = tuning;
        Ok(self)
    }

    pub fn model(&self) -> &str {
        &self.model
    }

    pub fn endpoint(&self) -> &Endpoint {
        &self.endpoint
    }

    pub fn has_key(&self) -> bool {
        self.key.authorization().is_some()
    }

    /// The caller must know that the key is meant for this client's endpoint.
    pub fn set_key(&mut self, key: Key) {
        self.key = key;
    }

    /// The limits that are really sent, after any [`Client::changes`].
    pub fn limits(&self) -> Limits {
        self.dialect.limits()
    }

    pub fn asked_limits(&self) -> Limits {
        self.dialect.asked
    }

    /// The tuning that was asked for. The server may have refused its temperature.
    pub fn tuning(&self) -> &Tuning {
        &self.dialect.tuning
    }

    /// What had to change before the server would answer.
    pub fn changes(&self) -> &Changes {
        &self.dialect.changes
    }

    /// Copies the changes that another client found necessary for the same model.
    pub fn adopt(&mut self, changes: &Changes) {
        self.dialect.changes.merge(changes);
    }

    pub(super) fn redact(&self, text: &str) -> String {
        self.key.redact(text)
    }

    pub(super) fn redact_secret(&self, text: &str) -> String {
        self.key.redact_secret(text)
    }

    /// Whether the endpoint, the key and the model's name all work.
    pub async fn test(&mut self, transport: &impl Transport) -> Result<(), Stop> {
        let prompt = Prompt {
            system: "Answer in one word.".into(),
            user: "Say ready.".into(),
            schema: None,
        };
        self.ask(&prompt, transport).await.map(|_| ())
    }

    /// Returns the reply, and what it used with all its retries.
    pub(super) async fn ask(
        &mut self,
        prompt: &Prompt,
        transport: &impl Transport,
    ) -> Result<(Reply, Usage), Stop> {
        let (mut dialect, mut usage) = (self.dialect.clone(), Usage::NONE);
        let reply = self.ask_in(&mut dialect, prompt, transport, &mut usage).await?;
        // Changes that led to no answer were not what the server wanted, so only these are kept.
        dialect.changes.since(self.changes()).iter().for_each(|it| transport.announce(it));
        (self.dialect, self.has_answered) = (dialect, true);
        Ok((reply, usage))
    }

    async fn ask_in<C: Transport>(
        &self,
        dialect: &mut Dialect,
        prompt: &Prompt,
        transport: &C,
        usage: &mut Usage,
    ) -> Result<Reply, Stop> {
        let (mut retries, mut adaptations) = (0, 0);
        loop {
            transport.permit()?;
            let request = Request {
                url: self.endpoint.chat_url(),
                headers: request::headers(&self.endpoint, &self.key, C::IS_BROWSER),
                body: dialect.body(&self.model, prompt).to_string(),
                timeout_seconds: self.limits().timeout_seconds,
            };
            let (cause, wait) = match transport.post(&request).await {
                Ok(response) => {
                    let (reply, spent) = self.read(&response);
                    transport.count(spent);
                    *usage = *usage + spent;
                    let failure = match reply {
                        Ok(reply) => return Ok(reply),
                        Err(failure) => failure,
                    };
                    let cause = failure.in_words(|text| self.redact(text));
                    let complaint = format!("{} {}", failure.parameter, failure.message);
                    match failure.kind {
                        Kind::BadGeneration => {
                            let withheld =
                                Some("the endpoint rejected what the model wrote".into());
                            return Ok(Reply { withheld, ..Reply::default() });
                        }
                        Kind::Quota => return Err(Stop(cause)),
                        _ if adaptations < MAX_ADAPTATIONS
                            && dialect.adapt(failure.status, &complaint, prompt) =>
                        {
                            adaptations += 1;
                            continue;
                        }
                        Kind::Permanent => return Err(Stop(cause)),
                        Kind::Transient => {
                            let header = response
                                .retry_after
                                .and_then(|text| retry_after(&text, transport.now()));
                            (cause, header.or(failure.wait))
                        }
                    }
                }
                Err(error) => (self.cause_of(error)?, None),
            };
            retries += 1;
            transport.pause(backoff(retries, wait, transport.now(), &cause)?, &cause).await;
        }
    }

    fn read(&self, response: &Response) -> (Result<Reply, Failure>, Usage) {
        let redacted = (!self.key.is_short()).then(|| self.redact(&response.body));
        let (reply, usage) =
            reply::read(response.status, redacted.as_ref().unwrap_or(&response.body));
        let usage = if reply.is_ok() { usage } else { usage.or_none() };
        (reply, usage)
    }

    /// Returns the reason to retry, or `Stop` if the endpoint is unreachable and has never
    /// answered. Such an endpoint is more likely wrong than busy.
    fn cause_of(&self, error: TransportError) -> Result<String, Stop> {
        match error {
            TransportError::TimedOut => {
                Ok(format!("No reply came within {} s.", self.limits().timeout_seconds))
            }
            TransportError::CutOff => Ok("The reply was cut off.".into()),
            TransportError::Unreachable(detail) => {
                let cause =
                    self.redact(&format!("Could not reach {}: {detail}", self.endpoint.origin()));
                if self.has_answered { Ok(cause) } else { Err(Stop(cause)) }
            }
        }
    }
}

/// `Retry-After` is seconds or a date.
fn retry_after(header: &str, now: f64) -> Option<f64> {
    let until_date = || {
        let date = httpdate::parse_http_date(header.trim()).ok()?;
        Some(date.duration_since(std::time::UNIX_EPOCH).ok()?.as_secs_f64() - now)
    };
    header
        .trim()
        .parse()
        .ok()
        .or_else(until_date)
        .filter(|wait| wait.is_finite())
        .map(|wait| wait.max(0.0))
}

fn backoff(retry: u32, asked: Option<f64>, now: f64, cause: &str) -> Result<f64, Stop> {
    match asked {
        _ if retry > MAX_RETRIES => {
            Err(Stop(format!("Gave up after {MAX_RETRIES} retries. {cause}")))
        }
        Some(wait) if wait > LONGEST_WAIT_SECONDS => {
            Err(Stop(format!("Asked to wait {wait:.0} s, which is too long. {cause}")))
        }
        Some(wait) => Ok(wait),
        // The clock's fraction of a second gives enough jitter to keep parallel games apart.
        None => Ok(f64::from(1 << retry) * (1.0 + 0.25 * now.fract())),
    }
}
