//! An HTTP request, read in full and within size limits.

use std::net::SocketAddr;

use axum::extract::{FromRequest, Query, Request};
use axum::http::HeaderMap;
use serde::Deserialize;
use serde_json::{Value, json};

use super::bodies::{BodyBudget, Contents};
use super::callers::Caller;
use super::fault::Fault;
use super::messages::named_task;
use crate::game::file;
use crate::sim::fields::Fields;
use crate::sim::{InputError, Seed};

pub const CALLER_HEADER: &str = "X-Session-Id";
pub const MAX_CALLER_CHARS: usize = 128;

static BODY_BUDGET: BodyBudget = BodyBudget::new();

pub struct Call {
    pub caller: Caller,
    pub headers: HeaderMap,
    pub parameters: Parameters,
    body: Result<Contents<'static>, Fault>,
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
        self.body.as_ref().map_or(0, |body| body.bytes.len())
    }

    /// Parses the body as JSON, whatever its content type. An empty body counts as `{}`.
    pub fn json(&self) -> Result<Value, Fault> {
        let bytes = &self.body.as_ref().map_err(Fault::clone)?.bytes;
        if matches!(bytes.trim_ascii(), b"" | b"null") {
            return Ok(json!({}));
        }
        let text = file::decode(bytes).map_err(|_| InputError::new("it is not UTF-8"));
        text.and_then(|text| file::parse_json(&text))
            .map_err(|error| Fault::NotJson(error.within("the body")))
    }

    /// The task named in the body, or else in the query string.
    pub fn task<'a>(&'a self, body: &'a Value) -> Result<Option<&'a str>, Fault> {
        Ok(named_task(Fields::of(body, "the body")?)?.or(self.parameters.task.as_deref()))
    }
}

impl<S: Sync> FromRequest<S> for Call {
    type Rejection = Fault;

    async fn from_request(request: Request, _: &S) -> Result<Self, Fault> {
        let (head, body) = request.into_parts();
        let body = BODY_BUDGET.read(body).await?;
        let Query::<Parameters>(parameters) =
            Query::try_from_uri(&head.uri).map_err(|error| Fault::Refused(error.body_text()))?;

        // An id that is not UTF-8 is read byte by byte, so that different ids stay different.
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
