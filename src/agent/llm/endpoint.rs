//! Where a model is served, and the key that may go there and nowhere else.

use std::fmt;

use crate::sim::InputError;

const RETIRED_HOST: &str = "api-inference.huggingface.co";
const ITS_SUCCESSOR: &str = "https://router.huggingface.co/v1";

/// A checked base URL. It is parsed by hand because a URL library brings Unicode tables that
/// would add half to the page's weight, and this accepts only plain ASCII addresses.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    is_secure: bool,
    host: String,
    /// With its colon, or empty for the scheme's own.
    port: String,
    path: String,
    was_retired: bool,
}

/// An API key. It cannot be printed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Key(String);

impl Endpoint {
    pub const OPENAI: &str = "https://api.openai.com/v1";

    /// No message repeats the text, which may hold a key by mistake.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let refuse = |cause: &str| Err(InputError::new(format!("the base URL {cause}")));
        let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
        let is_secure = scheme.eq_ignore_ascii_case("https");
        if !is_secure && !scheme.eq_ignore_ascii_case("http") {
            return refuse("must begin with https:// or http://");
        }
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if authority.contains('@') || rest.contains(['?', '#']) {
            return refuse(
                "must have no user name, query or fragment; the key has a setting of its own",
            );
        }
        let port_start = authority.rfind(':').filter(|_| !authority.ends_with(']'));
        let (host, port) = authority.split_at(port_start.unwrap_or(authority.len()));
        let is_host = |c: char| c.is_ascii_alphanumeric() || ".-_[:]".contains(c);
        if host.is_empty()
            || !host.chars().all(is_host)
            || !port.is_empty() && port[1..].parse::<u16>().is_err()
            || !path.chars().all(|c| c.is_ascii_graphic() && !"\\\"<>`".contains(c))
        {
            return refuse("has a host, port or path that is not valid");
        }
        if host.eq_ignore_ascii_case(RETIRED_HOST) {
            return Self::parse(ITS_SUCCESSOR)
                .map(|endpoint| Self { was_retired: true, ..endpoint });
        }

        let path = path.trim_end_matches('/');
        let path = path.strip_suffix("/chat/completions").unwrap_or(path).trim_end_matches('/');
        Ok(Self {
            is_secure,
            host: host.to_ascii_lowercase(),
            port: if port == if is_secure { ":443" } else { ":80" } { "" } else { port }.into(),
            path: if path.is_empty() { "/v1" } else { path }.into(),
            was_retired: false,
        })
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn origin(&self) -> String {
        format!("http{}://{}{}", if self.is_secure { "s" } else { "" }, self.host, self.port)
    }

    pub fn chat_url(&self) -> String {
        format!("{}{}/chat/completions", self.origin(), self.path)
    }

    pub fn is_secure(&self) -> bool {
        self.is_secure
    }

    pub fn is_loopback(&self) -> bool {
        let address = self.host.trim_matches(['[', ']']).parse::<core::net::IpAddr>();
        self.host == "localhost" || address.is_ok_and(|address| address.is_loopback())
    }

    /// What the user should know before the first call.
    pub fn caution(&self, key: &Key) -> Option<String> {
        if self.was_retired {
            return Some(format!("{RETIRED_HOST} is retired, so {ITS_SUCCESSOR} is used instead."));
        }
        let is_exposed = !self.is_secure && !self.is_loopback() && !key.0.is_empty();
        is_exposed
            .then(|| format!("{} is not https, so the key travels unencrypted.", self.origin()))
    }
}

impl Key {
    /// Empty text is no key.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let key = text.trim();
        if key.chars().all(|c| c.is_ascii() && !c.is_control()) {
            return Ok(Self(key.into()));
        }
        Err(InputError::new("the key holds a control or non-ASCII character; copy it again"))
    }

    pub(super) fn authorization(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("Bearer {}", self.0))
    }

    /// Some servers echo the key.
    pub(super) fn redact(&self, text: &str) -> String {
        if self.0.is_empty() { text.into() } else { text.replace(&self.0, "[key]") }
    }

    /// Whether it could turn up in a reply by chance, as a placeholder such as `x` does.
    pub(super) fn is_short(&self) -> bool {
        self.0.len() < 12
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Key")
    }
}
