//! Why a request fails, and how that is reported over HTTP and WebSocket.

use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::settings::MAX_MESSAGE_BYTES;
use crate::sim::InputError;
use crate::sim::fields::Flaw;

#[derive(Clone, Debug, thiserror::Error)]
pub enum Fault {
    #[error("{0}")]
    NotJson(InputError),
    /// The request does not match its schema.
    #[error("{0}")]
    Invalid(#[from] InputError),
    /// The request is well formed, but cannot be carried out.
    #[error("{0}")]
    Refused(String),
    #[error("There is no episode to play; call reset first")]
    NoEpisode,
    #[error("The message is larger than the limit of {} MB", MAX_MESSAGE_BYTES / 1_000_000)]
    TooLarge,

    #[error("{0}")]
    UnknownType(InputError),
    /// A protocol error, after which the socket is closed.
    #[error("{0}")]
    Session(&'static str),
    #[error("All {0} sessions are in use; try again later, or raise STORE_MAX_CONCURRENT_ENVS")]
    Capacity(usize),

    #[error("Not Found")]
    NotFound,
    #[error("Method Not Allowed")]
    WrongMethod,
    #[error("{1}")]
    Http(StatusCode, String),
}

/// The body of an HTTP failure.
#[derive(Serialize, JsonSchema)]
pub struct Failure {
    detail: Detail,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
enum Detail {
    Text(String),
    Fields([FieldFault; 1]),
}

#[derive(Serialize, JsonSchema)]
struct FieldFault {
    r#type: &'static str,
    /// The keys and positions that lead to the field.
    loc: Vec<Value>,
    msg: String,
}

impl Fault {
    pub fn to_frame(&self) -> Value {
        let code = match self {
            Self::NotJson(_) => "INVALID_JSON",
            Self::Invalid(_) => "VALIDATION_ERROR",
            Self::UnknownType(_) => "UNKNOWN_TYPE",
            Self::Session(_) | Self::TooLarge => "SESSION_ERROR",
            Self::Capacity(_) => "CAPACITY_REACHED",
            _ => "EXECUTION_ERROR",
        };
        let mut data = json!({"message": self.to_string(), "code": code});
        match self {
            Self::Invalid(_) => data["errors"] = json!([self.field()]),
            Self::Capacity(slots) => {
                data["active_sessions"] = json!(slots);
                data["max_sessions"] = json!(slots);
            }
            _ => {}
        }
        json!({"type": "error", "data": data})
    }

    /// The error in Pydantic's format, which OpenEnv's clients expect.
    fn field(&self) -> Option<FieldFault> {
        let (kind, error) = match self {
            Self::NotJson(error) => ("json_invalid", error),
            Self::Invalid(error) => match error.flaw {
                Flaw::Missing => ("missing", error),
                Flaw::Unknown => ("extra_forbidden", error),
                Flaw::Invalid | Flaw::NotLoaded(_) => ("value_error", error),
            },
            _ => return None,
        };
        Some(FieldFault { r#type: kind, loc: error.path.clone(), msg: error.to_string() })
    }
}

impl IntoResponse for Fault {
    fn into_response(self) -> Response {
        let status = match self {
            Self::NotJson(_) | Self::Invalid(_) => StatusCode::UNPROCESSABLE_ENTITY,
            Self::TooLarge => StatusCode::PAYLOAD_TOO_LARGE,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::WrongMethod => StatusCode::METHOD_NOT_ALLOWED,
            Self::Http(status, _) => status,
            _ => StatusCode::BAD_REQUEST,
        };
        let detail = match self.field() {
            Some(mut field) => {
                field.loc.insert(0, "body".into());
                Detail::Fields([field])
            }
            None => Detail::Text(self.to_string()),
        };
        (status, axum::Json(Failure { detail })).into_response()
    }
}
