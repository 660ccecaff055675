//! Which sites' pages may use the server.
//!
//! A browser lets any page post to any server and open a socket to it, even on loopback. It names
//! the page's site in `Origin`, and other programs send either no origin or the server's own.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::header::{HOST, ORIGIN};
use axum::http::{HeaderMap, HeaderValue, Method, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::Response;
use tower_http::cors::{AllowHeaders, CorsLayer};

use super::fault::Fault;
use super::{Server, Settings};
use crate::sim::InputError;
use crate::sim::fields::quoted;

/// A site, in the form in which a browser names it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Origin {
    scheme: String,
    host: String,
    /// `None` for the scheme's usual port.
    port: Option<u16>,
}

impl FromStr for Origin {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let read = |text: String| {
            let uri: Uri = text.parse().ok()?;
            let (scheme, host, port) = (uri.scheme_str()?, uri.host()?, uri.port_u16());
            let shown_port = port.map_or_else(String::new, |port| format!(":{port}"));
            let is_only_a_site =
                text.trim_end_matches('/') == format!("{scheme}://{host}{shown_port}");
            let is_usual = |port: &u16| matches!((scheme, port), ("http", 80) | ("https", 443));
            (is_only_a_site && !host.is_empty() && !host.contains('*')).then(|| Self {
                scheme: scheme.into(),
                host: host.into(),
                port: port.filter(|port| !is_usual(port)),
            })
        };
        read(text.trim().to_ascii_lowercase()).ok_or_else(|| {
            InputError::new(
                "an origin names one site and has no path, as in https://example.org or http://example.org:8080",
            )
        })
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}://{}", self.scheme, self.host)?;
        self.port.map_or(Ok(()), |port| write!(f, ":{port}"))
    }
}

impl Origin {
    fn of(header: &HeaderValue) -> Option<Self> {
        header.to_str().ok()?.parse().ok()
    }

    fn is_loopback(&self) -> bool {
        match self.host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
            Err(_) => self.host == "localhost" || self.host.ends_with(".localhost"),
        }
    }
}

impl Settings {
    pub(super) fn is_loopback(&self) -> bool {
        self.address.ip().to_canonical().is_loopback()
    }

    /// A server that other machines can reach is open to all, so it has nothing to keep from a page.
    fn may_play(&self, origin: &HeaderValue) -> bool {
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
