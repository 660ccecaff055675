//! The OpenEnv server: each simulator under its own base URL, over WebSocket and HTTP.
//!
//! `docs/server.md` gives the contract in words.

mod about;
mod api;
mod bodies;
mod call;
mod callers;
mod dialect;
mod episodes;
mod fault;
mod frames;
mod host;
mod lanes;
mod listen;
mod mcp;
mod messages;
mod openapi;
mod origins;
mod session;
mod site;
mod socket;

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;
use tokio::sync::{Semaphore, watch};

pub use listen::run;
pub use origins::Origin;

use crate::agent::llm::{Decision, Stop};
use crate::sim::registry::{AnySetup, first_tasks, with_setup};
use crate::sim::supply::{Order, Supply};
use crate::sim::{InputError, Setup, TaskInfo};
use api::Api;
use dialect::Dialect;
use fault::Fault;
use host::Host;
use lanes::Lanes;

/// Of a frame or a body.
const MAX_MESSAGE_BYTES: usize = 1_000_000;

/// Asks a language model for a day's order. It blocks until the model has answered.
pub type Buyer = Box<dyn Fn(&Supply, &TaskInfo) -> Result<Decision<Order>, Stop> + Send + Sync>;

pub struct Settings {
    pub address: SocketAddr,
    /// The simulator that is also served at the root.
    pub root: String,
    /// The folder of the built page.
    pub site: Option<PathBuf>,
    pub max_sockets: usize,
    /// Other sites whose pages may use the server.
    pub allowed_origins: Vec<Origin>,
    /// These stand in for the tasks of their names, and a simulator's first one is its default.
    pub presets: Vec<AnySetup>,
    /// Or why the environment describes none.
    pub buyer: Result<Buyer, InputError>,
}

/// What all the simulators share.
struct Server {
    settings: Settings,
    lanes: Lanes,
    /// One for each socket that may yet be opened.
    slots: Semaphore,
    /// Each connection holds a receiver for as long as it lives.
    stopping: watch::Sender<()>,
}

impl Server {
    fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            lanes: Lanes::new(),
            slots: Semaphore::new(settings.max_sockets),
            stopping: watch::Sender::new(()),
            settings,
        })
    }

    fn router(self: &Arc<Self>) -> Router {
        let mount = |router: Router, first: AnySetup| {
            router.merge(with_setup!(first, first => self.simulator(first)))
        };
        let router = first_tasks()
            .fold(site::routes(&self.settings), mount)
            .method_not_allowed_fallback(async || Fault::WrongMethod);
        origins::share_with(&self.settings.allowed_origins, router)
    }

    fn simulator<S: Dialect>(self: &Arc<Self>, first: Setup<S>) -> Router {
        let host = Arc::new(Host::new(self.clone(), first));
        let mut api = Api::new(host.clone());
        episodes::declare(&mut api);
        S::declare(&mut api);
        about::declare(&mut api);
        let routes = api.into_routes().route("/ws", get(socket::accept::<S>).with_state(host));
        let routes = routes.route_layer(from_fn_with_state(self.clone(), origins::check));

        let own = Router::new().nest(&format!("/{}", S::NAME), routes.clone());
        if self.settings.root == S::NAME { own.merge(routes) } else { own }
    }
}

/// What one socket to the simulator of `first` would be sent for these frames.
#[cfg(any(fuzzing, test))]
pub fn replies_to<'a>(first: AnySetup, texts: impl Iterator<Item = &'a str>) -> Vec<String> {
    let server = Server::new(Settings {
        address: ([127, 0, 0, 1], 0).into(),
        root: String::new(),
        site: None,
        max_sockets: 1,
        allowed_origins: vec![],
        presets: vec![],
        buyer: Err(InputError::new("there is none")),
    });
    with_setup!(first, first => {
        let (host, mut session) = (Host::new(server, first), None);
        let answer = |text| frames::answer(&host, &mut session, frames::Request::read(text)?);
        let in_words = |fault: Fault| Some(fault.to_frame().to_string());
        texts.map(answer).map_while(|reply| reply.unwrap_or_else(in_words)).collect()
    })
}
