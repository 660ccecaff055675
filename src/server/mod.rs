//! The OpenEnv server: each simulator under its own base URL, over WebSocket and HTTP.
//!
//! `docs/researchers/server.md` gives the contract in words.

mod about;
mod api;
mod bodies;
mod call;
mod callers;
mod cross_origin;
mod dialect;
mod dialects;
mod fault;
mod frames;
mod host;
mod http_play;
mod lanes;
mod listen;
mod mcp;
mod messages;
mod openapi;
mod origin;
mod router;
mod session;
mod settings;
mod shared;
mod site;
mod socket;
#[cfg(any(fuzzing, test))]
pub mod testing;

pub use listen::run;
pub use origin::Origin;
pub use settings::{Settings, SupplyModel};
