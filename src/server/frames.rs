//! Reading a socket's frames, and answering them.

use serde::Serialize;
use serde_json::{Value, json};

use super::dialect::Dialect;
use super::fault::Fault;
use super::host::Host;
use super::lanes::Lane;
use super::mcp;
use super::messages::{self, Envelope, Reset, State, WithNotes};
use super::session::{Outcome, Session};
use crate::game::file;
use crate::sim::Wire;
use crate::sim::fields::{Field, Fields};

pub enum Request {
    Reset(Value),
    Step(Value),
    State,
    Mcp(Value),
    Close,
}

/// The reply, or `None` if the client is done.
pub fn answer<D: Dialect>(
    host: &Host<D>,
    session: &mut Option<Session<D::Sim>>,
    request: Request,
) -> Result<Option<String>, Fault> {
    Ok(Some(match request {
        Request::Reset(data) => {
            let usual = session.as_ref().map_or(&host.default, |session| &session.setup);
            let mut notes = Reset::notes(&data)?;
            let session = session.insert(host.start(&Reset::read(&data)?, usual, &mut notes)?);
            frame("observation", WithNotes(Envelope::<D>::of(session, &Outcome::default()), notes))
        }
        Request::Step(data) => {
            let attempt = messages::read_action::<D>(data)?;
            let session = session.as_mut().ok_or(Fault::NoEpisode)?;
            let outcome = session.step(attempt);
            frame("observation", Envelope::<D>::of(session, &outcome))
        }
        // `json!` removes a duplicate key: a simulator's own fields may repeat `step_count`.
        Request::State => frame("state", json!(State::<D>::of(session.as_ref()))),
        Request::Mcp(data) => frame("mcp", mcp::answer(Ok(&data))),
        Request::Close => return Ok(None),
    }))
}

fn frame(kind: &str, data: impl Serialize) -> String {
    let data = serde_json::to_string(&data).expect("replies have only text for keys");
    format!(r#"{{"type":"{kind}","data":{data}}}"#)
}

impl Request {
    /// The lane for this request, on a socket whose game has the given [`Wire::step_cost`].
    pub fn lane<D: Dialect>(&self, step_cost: usize) -> Lane {
        match self {
            Self::Reset(_) if D::RESET_LANE != Lane::Quick => D::RESET_LANE,
            Self::Reset(data) if data["scenario"].is_object() => {
                Lane::for_cost(D::Sim::opening_cost(&data["scenario"]))
            }
            Self::Reset(_) | Self::Step(_) | Self::State => Lane::for_cost(step_cost),
            Self::Mcp(_) | Self::Close => Lane::Quick,
        }
    }

    pub fn read(text: &str) -> Result<Self, Fault> {
        let mut json =
            file::parse_json(text).map_err(|error| Fault::NotJson(error.within("the frame")))?;
        let fields =
            Fields::of(&json, "").map_err(|_| Fault::Session("A frame must be a JSON object"))?;
        let kind = fields
            .get("type")
            .required(|kind| kind.choice(&["reset", "step", "state", "mcp", "close"]))
            .map_err(Fault::UnknownType)?;
        fields.deny_unknown(&["type", "data"])?;
        let object =
            |data: Field<'_>| data.read("a JSON object", |data| data.is_object().then_some(()));
        let data = match object(fields.get("data"))? {
            Some(()) => json["data"].take(),
            None if matches!(kind, "step" | "mcp") => Err(fields.get("data").missing())?,
            None => json!({}),
        };
        Ok(match kind {
            "reset" => Self::Reset(data),
            "step" => Self::Step(data),
            "state" => Self::State,
            "mcp" => Self::Mcp(data),
            _ => Self::Close,
        })
    }
}
