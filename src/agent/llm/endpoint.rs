//! A model's endpoint, and the API key that must be sent only there.

use std::fmt;

use crate::sim::InputError;

const RETIRED_HOST: &str = "api-inference.huggingface.co";
const ITS_SUCCESSOR: &str = "https://router.huggingface.co/v1";
const AZURE_ADVICE: &str = "for Azure, use https://RESOURCE.openai.azure.com/openai/v1, \
    with the deployment's name as the model";

/// A validated base URL. It is parsed by hand, because only plain ASCII addresses are accepted and
/// a URL library's Unicode tables would make the page 50% larger.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endpoint {
    is_secure: bool,
    host: String,
    /// Includes the colon. Empty for the scheme's default port.
    port: String,
    path: String,
    was_retired: bool,
}

/// An API key. It cannot be printed.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Key(String);

impl Endpoint {
    pub const OPENAI: &str = "https://api.openai.com/v1";

    /// Errors never quote `text`, because it may hold a key by mistake.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let refuse = |cause: &str| Err(InputError::new(format!("the base URL {cause}")));
        let (scheme, rest) = text.trim().split_once("://").unwrap_or_default();
        let is_secure = scheme.eq_ignore_ascii_case("https");
        if !is_secure && !scheme.eq_ignore_ascii_case("http") {
            return refuse("must begin with https:// or http://");
        }
        let (authority, path) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
        if rest.contains("?api-version=") || rest.contains("&api-version=") {
            return refuse(&format!("has an api-version, which is not supported; {AZURE_ADVICE}"));
        }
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

    /// Whether `text` is surely an address without its `http://`, and not a key in the wrong field.
    pub fn lacks_only_scheme(text: &str) -> bool {
        Self::parse(&format!("http://{}", text.trim())).is_ok_and(|endpoint| {
            let ending = endpoint.host.rsplit_once('.').map(|(_, ending)| ending);
            endpoint.host == "localhost"
                || ending.is_some_and(|ending| (1..=8).contains(&ending.len()))
                || !endpoint.port.is_empty()
        })
    }

    pub fn host(&self) -> &str {
        &self.host
    }

    pub fn origin(&self) -> String {
        format!("http{}://{}{}", if self.is_secure { "s" } else { "" }, self.host, self.port)
    }

    pub fn base_url(&self) -> String {
        self.origin() + &self.path
    }

    pub fn chat_url(&self) -> String {
        self.base_url() + "/chat/completions"
    }

    pub fn is_secure(&self) -> bool {
        self.is_secure
    }

    pub fn is_loopback(&self) -> bool {
        let address = self.host.trim_matches(['[', ']']).parse::<core::net::IpAddr>();
        self.host == "localhost" || address.is_ok_and(|address| address.is_loopback())
    }

    /// Whether Hugging Face runs this host. A Space does not count, as its owner sees the key.
    pub fn is_hugging_face(&self) -> bool {
        ["huggingface.co", "hf.co", "huggingface.cloud"].iter().any(|domain| self.is_in(domain))
    }

    fn is_in(&self, domain: &str) -> bool {
        let subdomain = self.host.trim_end_matches('.').strip_suffix(domain);
        subdomain.is_some_and(|subdomain| subdomain.is_empty() || subdomain.ends_with('.'))
    }

    /// What the user should know before the first call.
    pub fn cautions(&self, key: &Key) -> Vec<String> {
        let (origin, mut cautions) = (self.origin(), vec![]);
        if self.was_retired {
            cautions
                .push(format!("{RETIRED_HOST} is retired, so {ITS_SUCCESSOR} is used instead."));
        }
        if !self.is_secure && !self.is_loopback() && !key.0.is_empty() {
            cautions.push(format!("{origin} is not https, so the key travels unencrypted."));
        }
        if key.is_hugging_face_token() && !self.is_hugging_face() {
            cautions.push(format!(
                "The key is a Hugging Face token (hf_…), but it goes to {origin}, which is not Hugging Face."
            ));
        }
        if self.is_in("azure.com") && self.path.starts_with("/openai/deployments") {
            cautions.push(format!("This address will probably be refused; {AZURE_ADVICE}."));
        }
        cautions
    }
}

impl Key {
    /// Empty text means that there is no key.
    pub fn parse(text: &str) -> Result<Self, InputError> {
        let key = text.trim();
        if key.chars().all(|c| c.is_ascii() && !c.is_control()) {
            return Ok(Self(key.into()));
        }
        Err(InputError::new("the key holds a control or non-ASCII character; copy it again"))
    }

    pub fn is_hugging_face_token(&self) -> bool {
        self.0.starts_with("hf_")
    }

    pub(super) fn authorization(&self) -> Option<String> {
        (!self.0.is_empty()).then(|| format!("Bearer {}", self.0))
    }

    /// Hides the key in `text`, because some servers echo it.
    pub(super) fn redact(&self, text: &str) -> String {
        if self.0.is_empty() { text.into() } else { text.replace(&self.0, "[key]") }
    }

    /// Like [`Key::redact`], for text that a model reads. A placeholder such as `x` or `none`, which
    /// local servers take, is left alone.
    pub fn redact_secret(&self, text: &str) -> String {
        if self.0.len() < 8 { text.into() } else { self.redact(text) }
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
