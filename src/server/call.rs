//! An HTTP request, read in full and within bounds.

use std::net::SocketAddr;
use std::time::Duration;

use axum::body::Body;
use axum::extract::{FromRequest, Query, Request};
use axum::http::{HeaderMap, StatusCode};
use http_body_util::BodyExt;
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::time::timeout;

use super::MAX_MESSAGE_BYTES;
use super::callers::Caller;
use super::fault::Fault;
use super::lanes::BULKY_BYTES;
use super::stock::named_task;
use crate::game::file;
use crate::sim::fields::Fields;
use crate::sim::{InputError, Seed};

pub const CALLER_HEADER: &str = "X-Session-Id";
pub const MAX_CALLER_CHARS: usize = 128;
const BODY_PATIENCE: Duration = Duration::from_secs(30);

/// Only so many large bodies are held at once. The rest wait in their senders' buffers.
static BULKY_BODIES: Semaphore = Semaphore::const_new(32);
type Contents = (Vec<u8>, Option<SemaphorePermit<'static>>);

pub struct Call {
    pub caller: Caller,
    pub headers: HeaderMap,
    pub parameters: Parameters,
    body: Result<Contents, Fault>,
}

#[derive(Deserialize)]
pub struct Parameters {
    session: Option<String>,
    #[serde(alias = "task_id")]
    pub task: Option<String>,
    pub seed: Option<Seed>,
    pub dialect: Option<String>,
}

impl Call {
    pub fn size(&self) -> usize {
        self.body.as_ref().map_or(0, |(bytes, _)| bytes.len())
    }

    /// The body, whatever its content type. No body is an empty object.
    pub fn json(&self) -> Result<Value, Fault> {
        let (bytes, _) = self.body.as_ref().map_err(Fault::clone)?;
        if matches!(bytes.trim_ascii(), b"" | b"null") {
            return Ok(json!({}));
        }
        let text = file::decode(bytes).map_err(|_| InputError::new("it is not UTF-8"));
        text.and_then(|text| file::parse_json(&text))
            .map_err(|error| Fault::NotJson(error.within("the body")))
    }

    /// The task that the body names, or else the address.
    pub fn task<'a>(&'a self, body: &'a Value) -> Result<Option<&'a str>, Fault> {
        Ok(named_task(Fields::of(body, "the body")?)?.or(self.parameters.task.as_deref()))
    }
}

impl<S: Sync> FromRequest<S> for Call {
    type Rejection = Fault;

    async fn from_request(request: Request, _: &S) -> Result<Self, Fault> {
        let (head, body) = request.into_parts();
        let too_slow = || Fault::Http(StatusCode::REQUEST_TIMEOUT, "The body took too long".into());
        let body = timeout(BODY_PATIENCE, read(body)).await.map_err(|_| too_slow())?;
        let Query::<Parameters>(parameters) =
            Query::try_from_uri(&head.uri).map_err(|error| Fault::Refused(error.body_text()))?;

        // Byte by byte, so that ids in any encoding stay distinct.
        let in_header = head.headers.get(CALLER_HEADER).map(|id| {
            let bytewise = |_| id.as_bytes().iter().copied().map(char::from).collect();
            String::from_utf8(id.as_bytes().to_vec()).unwrap_or_else(bytewise)
        });
        let id =
            [in_header, parameters.session.clone()].into_iter().flatten().find(|id| !id.is_empty());
        let caller = match (id, head.extensions.get::<SocketAddr>()) {
            (Some(id), _) if id.chars().count() <= MAX_CALLER_CHARS => Caller::Named(id),
            (None, Some(peer)) => Caller::At(peer.ip()),
            _ => Err(Fault::Refused(format!(
                "{CALLER_HEADER} or ?session= must have 1 to {MAX_CALLER_CHARS} characters"
            )))?,
        };
        Ok(Self { caller, headers: head.headers, parameters, body })
    }
}

/// Reads an oversized body to its end too, keeping none: a client that is cut off while it is
/// still sending never sees why.
async fn read(mut body: Body) -> Result<Contents, Fault> {
    let (mut kept, mut turn) = (Ok(vec![]), None);
    while let Some(frame) = body.frame().await {
        let frame = frame.map_err(|_| Fault::Refused("The body was cut off".into()))?;
        if turn.is_none() && kept.as_ref().is_ok_and(|bytes| bytes.len() > BULKY_BYTES) {
            turn = BULKY_BODIES.acquire().await.ok();
        }
        match (&mut kept, frame.data_ref()) {
            (Ok(bytes), Some(more)) if bytes.len() + more.len() <= MAX_MESSAGE_BYTES => {
                bytes.extend_from_slice(more);
            }
            (_, Some(_)) => kept = Err(Fault::TooLarge),
            (_, None) => {}
        }
    }
    kept.map(|bytes| (bytes, turn))
}
