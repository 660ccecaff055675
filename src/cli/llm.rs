//! A language model's settings, and the HTTP that carries its requests.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use super::{files, variables};
use crate::agent::llm::{
    Client, Courier, Endpoint, Key, Limits, Lost, Model, Request, Response, Style,
};
use crate::game::file;
use crate::sim::InputError;

#[derive(clap::Args)]
#[group(id = "llm")]
#[command(
    next_help_heading = "For --agent llm, which reads API_BASE_URL, MODEL_NAME and HF_TOKEN, also from .env"
)]
pub struct Options {
    /// Put the heuristic's move in the prompt
    #[arg(long)]
    advice: bool,
    /// Ask an analyst, then an executor, and pass the action through guardrails
    #[arg(long)]
    pipeline: bool,
    /// A system prompt of your own; {rules} in it stands for the game's rules
    #[arg(long, value_name = "FILE")]
    prompt: Option<PathBuf>,
    /// Ask the server to hold replies to the action's JSON Schema
    #[arg(long)]
    json_schema: bool,
    /// The cap on a reply, thinking included
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_tokens, value_parser = clap::value_parser!(u32).range(1..))]
    max_tokens: u32,
    /// How long to wait for a reply
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().timeout_seconds, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    timeout: u32,
}

impl Options {
    pub fn model(&self) -> Result<Model, InputError> {
        let limits = Limits {
            max_tokens: self.max_tokens,
            timeout_seconds: self.timeout,
            enforces_schema: self.json_schema,
        };
        let template = self.prompt.as_deref().map(|path| {
            files::read_bytes(path, file::MAX_BYTES, |bytes| file::decode(bytes).map(String::from))
        });
        let style =
            Style { prompt: template.transpose()?, advice: self.advice, pipeline: self.pipeline };
        Ok(Model::new(client(limits)?, style))
    }
}

/// The client that the environment describes.
pub fn client(limits: Limits) -> Result<Client, InputError> {
    let dot_env = dot_env()?;
    let setting = |names: &[&str]| {
        let in_environment = names.iter().filter_map(|name| variables::text(name));
        in_environment
            .chain(names.iter().filter_map(|name| dot_env.get(*name).cloned()))
            .find(|value| !value.trim().is_empty())
    };
    let name = setting(&["MODEL_NAME", "OPENAI_MODEL"])
        .ok_or_else(|| InputError::new("set MODEL_NAME to the model that is to play"))?;
    let key = setting(&["HF_TOKEN", "API_KEY", "OPENAI_API_KEY"]).unwrap_or_default();
    let url = match setting(&["API_BASE_URL"]) {
        Some(url) => url,
        None if key.is_empty() => {
            return Err(InputError::new(
                "set API_BASE_URL to the model's endpoint, or HF_TOKEN to a key for OpenAI's",
            ));
        }
        None if key.trim().starts_with("hf_") => {
            return Err(InputError::new(
                "the key is Hugging Face's, so it was not sent to OpenAI; set API_BASE_URL=https://router.huggingface.co/v1",
            ));
        }
        None => Endpoint::OPENAI.into(),
    };
    let (endpoint, key) =
        (Endpoint::parse(&url).map_err(|error| error.within("API_BASE_URL"))?, Key::parse(&key)?);
    if let Some(caution) = endpoint.caution(&key) {
        eprintln!("note: {caution}");
    }
    Client::new(endpoint, key, &name, limits)
}

fn dot_env() -> Result<BTreeMap<String, String>, InputError> {
    let path = Path::new(".env");
    if !path.is_file() {
        return Ok(BTreeMap::new());
    }
    files::read_bytes(path, file::MAX_BYTES, |bytes| {
        let settings: Result<_, _> =
            dotenvy::from_read_iter(file::decode(bytes)?.as_bytes()).collect();
        // The library's own message quotes the line, which may hold a key.
        settings.map_err(|_| {
            InputError::new("a line is not NAME=value; put a value with spaces in quotes")
        })
    })
}

pub fn install_cryptography() {
    #[allow(deprecated, reason = "it lacks only post-quantum key exchange; see Cargo.toml")]
    let cryptography = rustls::crypto::ring::default_provider();
    _ = cryptography.install_default();
}

/// Blocks its thread, so its futures are ready when first polled.
pub struct Http(ureq::Agent);

impl Http {
    pub fn new(endpoint: &Endpoint) -> Self {
        install_cryptography();
        let config = ureq::Agent::config_builder().http_status_as_error(false).max_redirects(0);
        Self(if endpoint.is_loopback() { config.proxy(None) } else { config }.build().into())
    }
}

impl Courier for Http {
    const IS_BROWSER: bool = false;

    async fn post(&self, request: &Request) -> Result<Response, Lost> {
        let timeout = Duration::from_secs(request.timeout_seconds.into());
        let call = self.0.post(&request.url).config().timeout_global(Some(timeout)).build();
        let call =
            request.headers.iter().fold(call, |call, (name, value)| call.header(*name, value));
        let mut response = call.send(&request.body).map_err(|error| match error {
            ureq::Error::Timeout(_) => Lost::TimedOut,
            error => Lost::Unreachable(format!(
                "{error}. Check API_BASE_URL, and that the server is running."
            )),
        })?;
        let retry_after = response
            .headers()
            .get("retry-after")
            .and_then(|value| value.to_str().ok())
            .map(String::from);
        let body = response.body_mut().read_to_vec().map_err(|_| Lost::CutOff)?;
        Ok(Response {
            status: response.status().as_u16(),
            body: String::from_utf8_lossy(&body).into(),
            retry_after,
        })
    }

    async fn pause(&self, seconds: f64, cause: &str) {
        eprintln!("note: trying again in {seconds:.1} s. {cause}");
        std::thread::sleep(Duration::from_secs_f64(seconds));
    }

    fn now(&self) -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
    }
}
