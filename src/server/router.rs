//! Puts the routes together: the page's, and each simulator's in its dialect.

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::get;

use super::api::Api;
use super::dialect::Dialect;
use super::dialects::{Plain, strategy, supply};
use super::fault::Fault;
use super::host::Host;
use super::shared::Server;
use super::{about, cross_origin, http_play, site, socket};
use crate::sim::Setup;
use crate::sim::perishables::Perishables;
use crate::sim::registry::{AnySetup, first_tasks, with_setup};
use crate::sim::store::Store;
use crate::sim::warehouse::Warehouse;

pub fn router(server: &Arc<Server>) -> Router {
    let router = first_tasks()
        .map(|first| service(server, first).routes())
        .fold(site::routes(&server.settings), Router::merge)
        .method_not_allowed_fallback(async || Fault::WrongMethod);
    cross_origin::share_with(&server.settings.allowed_origins, router)
}

/// Serves the simulator whose first task is `first`. It speaks the plain dialect unless it is named
/// here.
pub fn service(server: &Arc<Server>, first: AnySetup) -> Box<dyn AnyService> {
    fn serve<D: Dialect>(
        server: &Arc<Server>,
        first: Setup<D::Sim>,
        own_routes: fn(&mut Api<D>),
    ) -> Box<dyn AnyService> {
        Box::new(Service { host: Arc::new(Host::new(server.clone(), first)), own_routes })
    }
    match first {
        AnySetup::Store(first) => serve::<Store>(server, first, |_| {}),
        AnySetup::Perishables(first) => serve::<Perishables>(server, first, |_| {}),
        AnySetup::Supply(first) => serve(server, first, supply::own_routes),
        AnySetup::Strategy(first) => serve(server, first, strategy::own_routes),
        AnySetup::Warehouse(first) => serve::<Warehouse>(server, first, |_| {}),
        #[allow(unreachable_patterns, reason = "every simulator may have a dialect of its own")]
        other => with_setup!(other, first => serve::<Plain<_>>(server, first, |_| {})),
    }
}

struct Service<D: Dialect> {
    host: Arc<Host<D>>,
    own_routes: fn(&mut Api<D>),
}

/// [`Service`] with its dialect's types erased.
pub trait AnyService {
    fn routes(&self) -> Router;

    /// The replies that one socket would get to these frames.
    #[cfg(any(fuzzing, test))]
    fn replies_to(&self, frames: &[&str]) -> Vec<String>;
}

impl<D: Dialect> AnyService for Service<D> {
    fn routes(&self) -> Router {
        let server = &self.host.server;
        let mut api = Api::new(self.host.clone());
        http_play::declare(&mut api);
        (self.own_routes)(&mut api);
        about::declare(&mut api);
        let routes = api
            .into_routes()
            .route("/ws", get(socket::accept::<D>).with_state(self.host.clone()))
            .route_layer(from_fn_with_state(server.clone(), cross_origin::check));

        let name = self.host.default.task.sim;
        let own = Router::new().nest(&format!("/{name}"), routes.clone());
        if server.settings.root == name { own.merge(routes) } else { own }
    }

    #[cfg(any(fuzzing, test))]
    fn replies_to(&self, frames: &[&str]) -> Vec<String> {
        use super::frames::{Request, answer};
        let mut session = None;
        let reply = |text: &&str| answer(&self.host, &mut session, Request::read(text)?);
        let in_words = |fault: Fault| Some(fault.to_frame().to_string());
        frames.iter().map(reply).map_while(|reply| reply.unwrap_or_else(in_words)).collect()
    }
}
