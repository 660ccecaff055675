//! A web page's site, as a browser names it in the `Origin` header.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use axum::http::{HeaderValue, Uri};

use crate::sim::InputError;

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
    pub(super) fn of(header: &HeaderValue) -> Option<Self> {
        header.to_str().ok()?.parse().ok()
    }

    pub(super) fn is_loopback(&self) -> bool {
        match self.host.trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.to_canonical().is_loopback() || address.is_unspecified(),
            Err(_) => self.host == "localhost" || self.host.ends_with(".localhost"),
        }
    }
}
