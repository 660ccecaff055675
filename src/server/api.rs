//! Declaring HTTP routes. One declaration gives both a route and its entry in the OpenAPI document.

use std::sync::Arc;

use axum::http::Method;
use axum::routing::{MethodFilter, on};
use axum::{Json, Router};
use serde_json::{Value, json};
use tracing::debug;

use super::call::Call;
use super::dialect::{Dialect, Reply};
use super::fault::Fault;
use super::host::Host;
use super::lanes::Lane;
use super::openapi::{Document, Operation};
use super::shared::Server;
use crate::sim::Words;

pub type Handler<D, R> = fn(&Host<D>, &Call) -> Result<R, Fault>;
/// A handler with its types erased, so that axum's generic code is compiled once for all routes.
type AnyHandler = Arc<dyn Fn(&Call) -> Result<Value, Fault> + Send + Sync>;

pub struct Api<D: Dialect> {
    pub host: Arc<Host<D>>,
    pub document: Document,
    routes: Router,
}

impl<D: Dialect> Api<D> {
    pub fn new(host: Arc<Host<D>>) -> Self {
        Self { host, document: Document::new(), routes: Router::new() }
    }

    pub fn get<R: Reply>(
        &mut self,
        path: &'static str,
        summary: &'static str,
        handler: Handler<D, R>,
    ) -> &mut Operation {
        self.add(Method::GET, path, summary, Lane::Quick, handler)
    }

    pub fn post<R: Reply>(
        &mut self,
        path: &'static str,
        summary: &'static str,
        lane: Lane,
        handler: Handler<D, R>,
    ) -> &mut Operation {
        self.add(Method::POST, path, summary, lane, handler)
    }

    /// The declared routes, plus `/openapi.json` and `/docs`.
    pub fn into_routes(self) -> Router {
        self.routes.merge(self.document.into_routes(D::Sim::SUBJECT, D::Sim::ABOUT))
    }

    fn add<R: Reply>(
        &mut self,
        method: Method,
        path: &'static str,
        summary: &'static str,
        lane: Lane,
        handler: Handler<D, R>,
    ) -> &mut Operation {
        let host = self.host.clone();
        let erased = Arc::new(move |call: &Call| handler(&host, call).map(|reply| json!(reply)));
        let route = route(&method, path, lane, self.host.server.clone(), erased);
        self.routes = std::mem::take(&mut self.routes).merge(route);
        self.document.add::<R>(method, path, summary)
    }
}

fn route(
    method: &Method,
    path: &'static str,
    lane: Lane,
    server: Arc<Server>,
    handler: AnyHandler,
) -> Router {
    let answer = move |call: Call| async move {
        let reply = server.lanes.run(lane.with_input(call.size()), || handler(&call)).await;
        debug!(path, caller = ?call.caller, fault = ?reply.as_ref().err(), "answered");
        reply.map(Json)
    };
    let filter = if method == Method::GET { MethodFilter::GET } else { MethodFilter::POST };
    let answer = on(filter, answer);
    Router::new().route(path, answer.clone()).route(&format!("{path}/"), answer)
}
