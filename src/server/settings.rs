//! How the server is set up, and what that allows.

use std::net::SocketAddr;
use std::path::PathBuf;

use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue};

use super::origin::Origin;
use crate::agent::llm::{Decision, Stop};
use crate::sim::registry::AnySetup;
use crate::sim::supply::{Order, Supply};
use crate::sim::{InputError, TaskInfo};

/// The largest WebSocket frame or HTTP body that is read.
pub const MAX_MESSAGE_BYTES: usize = 1_000_000;

/// Asks a language model for a day's order. It blocks until the model has answered.
pub type SupplyModel =
    Box<dyn Fn(&Supply, &TaskInfo) -> Result<Decision<Order>, Stop> + Send + Sync>;

pub struct Settings {
    pub address: SocketAddr,
    /// The simulator that is also served at the root.
    pub root: String,
    /// The folder of the built page.
    pub site: Option<PathBuf>,
    pub max_sockets: usize,
    /// Other sites whose pages may use the server.
    pub allowed_origins: Vec<Origin>,
    /// These replace the tasks with the same names. A simulator's first preset is its default task.
    pub presets: Vec<AnySetup>,
    /// The server's model, or why the environment variables do not configure one.
    pub supply_model: Result<SupplyModel, InputError>,
}

impl Settings {
    pub(super) fn is_loopback(&self) -> bool {
        self.address.ip().to_canonical().is_loopback()
    }

    /// Whether a page from `origin` may use the server. Only a loopback server restricts this,
    /// because one that other machines can reach is open to everyone anyway.
    pub(super) fn may_play(&self, origin: &HeaderValue) -> bool {
        let is_trusted =
            |origin: Origin| origin.is_loopback() || self.allowed_origins.contains(&origin);
        !self.is_loopback() || Origin::of(origin).is_some_and(is_trusted)
    }

    /// Of the pages that may play, only the server's own and those of the allowed origins may
    /// spend its tokens.
    pub(super) fn may_call_model(&self, headers: &HeaderMap) -> bool {
        let Some(origin) = headers.get(ORIGIN) else { return true };
        let site = origin.to_str().unwrap_or_default().split_once("://");
        site.is_some_and(|(_, name)| headers.get(HOST).is_some_and(|own| own == name))
            || Origin::of(origin).is_some_and(|origin| self.allowed_origins.contains(&origin))
    }
}
