//! Which sites' pages may use the server.
//!
//! A browser lets any page post to any server and open a socket to it, even on loopback. It names
//! the page's site in `Origin`, and other programs send either no origin or the server's own.

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::ORIGIN;
use axum::http::{HeaderValue, Method, StatusCode};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::{AllowHeaders, CorsLayer};

use super::fault::Fault;
use super::origin::Origin;
use super::shared::Server;
use crate::sim::fields::quoted;

/// Middleware that refuses a request from a page that may not play.
pub async fn check(
    State(server): State<Arc<Server>>,
    request: Request,
    next: Next,
) -> Result<Response, Fault> {
    let origins = request.headers().get_all(ORIGIN);
    if let Some(foreign) = origins.iter().find(|origin| !server.settings.may_play(origin)) {
        let site = quoted(&String::from_utf8_lossy(foreign.as_bytes()));
        return Err(Fault::Http(
            StatusCode::FORBIDDEN,
            format!("A page from {site} may not use this server unless --allow-origin names it"),
        ));
    }
    Ok(next.run(request).await)
}

/// Tells browsers that pages of the `allowed` origins may send JSON and read the replies.
pub fn share_with(allowed: &[Origin], router: Router) -> Router {
    if allowed.is_empty() {
        return router;
    }
    let origins: Vec<HeaderValue> =
        allowed.iter().filter_map(|origin| origin.to_string().parse().ok()).collect();
    router.layer(
        CorsLayer::new()
            .allow_origin(origins)
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request()),
    )
}
