//! A language model's settings, and the HTTP transport for its requests.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock, Mutex, Once};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use ureq::tls::{RootCerts, TlsConfig};

use super::spending::{Caps, Spending};
use super::threads::lock;
use super::{files, variables};
use crate::agent::llm::{
    Change, Client, Endpoint, Key, Limits, Memory, Model, PromptVersion, Request, Response, Stop,
    Style, Transport, TransportError, Tuning, Usage,
};
use crate::game::file;
use crate::server::SupplyModel;
use crate::sim::InputError;
use crate::sim::supply::Supply;

const MODEL_NAMES: [&str; 2] = ["MODEL_NAME", "OPENAI_MODEL"];
const KEY_NAMES: [&str; 3] = ["API_KEY", "OPENAI_API_KEY", "HF_TOKEN"];
const URL_NAMES: [&str; 3] = ["API_BASE_URL", "OPENAI_BASE_URL", "OPENAI_API_BASE"];

#[derive(clap::Args)]
#[group(id = "llm")]
#[command(
    next_help_heading = "For --agent llm and llm:MODEL, which read API_BASE_URL, MODEL_NAME and API_KEY or HF_TOKEN, also from .env"
)]
pub struct Options {
    /// Put the heuristic's move in the prompt
    #[arg(long)]
    advice: bool,
    /// Ask an analyst, then an executor, and pass the action through guardrails
    #[arg(long)]
    pipeline: bool,
    /// Let the model keep a notebook from step to step
    #[arg(long)]
    notes: bool,
    /// A system prompt of your own; {rules} in it stands for the game's rules
    #[arg(long, value_name = "FILE")]
    prompt: Option<PathBuf>,
    /// An earlier version of the built-in prompt, to add to results that used it
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(PromptVersion::LATEST.0)))]
    pub prompt_version: Option<u32>,
    /// From 0 to 2, or none to leave it to the model
    #[arg(long, value_name = "N|none", default_value = "0", allow_negative_numbers = true)]
    temperature: String,
    /// More fields for each request, such as '{"reasoning_effort": "low"}'
    #[arg(long, value_name = "JSON")]
    request: Option<String>,
    /// Ask the server to hold replies to the action's JSON Schema
    #[arg(long)]
    json_schema: bool,
    /// The cap on a reply, thinking included
    #[arg(long, value_name = "N", default_value_t = Limits::default().max_tokens, value_parser = clap::value_parser!(u32).range(1..))]
    max_tokens: u32,
    /// How long to wait for a reply, also from a cmd: agent
    #[arg(long, value_name = "SECONDS", default_value_t = Limits::default().timeout_seconds, value_parser = clap::value_parser!(u32).range(1..=86_400))]
    timeout: u32,
    #[command(flatten)]
    pub caps: Caps,
}

impl Options {
    pub fn timeout(&self) -> Duration {
        Duration::from_secs(self.timeout.into())
    }

    /// Without a `name`, it is the model that the environment names.
    pub fn model(&self, name: Option<&str>) -> Result<Model, InputError> {
        let tuning = Tuning::parse(&self.temperature, self.request.as_deref().unwrap_or_default())?;
        let limits = Limits {
            max_tokens: self.max_tokens,
            timeout_seconds: self.timeout,
            enforces_schema: self.json_schema,
        };
        let template = self.prompt.as_deref().map(|path| {
            files::read_bytes(path, file::MAX_BYTES, |bytes| file::decode(bytes).map(String::from))
        });
        let Self { advice, pipeline, notes, .. } = *self;
        let style = Style { prompt: template.transpose()?, advice, pipeline, notes };
        let prompt_version = self.prompt_version.map_or(PromptVersion::LATEST, PromptVersion);
        Ok(Model { prompt_version, ..Model::new(client(name, limits)?.tuned(tuning)?, style) })
    }
}

/// Builds a client from the environment variables.
fn client(name: Option<&str>, limits: Limits) -> Result<Client, InputError> {
    static CAUTIONED: Once = Once::new();
    variables::check_dot_env()?;
    let name = (name.map(String::from))
        .or_else(|| MODEL_NAMES.into_iter().find_map(variables::exported))
        .or_else(|| MODEL_NAMES.into_iter().find_map(variables::text))
        .ok_or_else(|| InputError::new("set MODEL_NAME to the model that is to play"))?;
    let (endpoint, key) = destination(variables::text)?;
    CAUTIONED.call_once(|| endpoint.cautions(&key).into_iter().for_each(files::note));
    Client::new(endpoint, key, &name, limits)
}

/// Hides every key that is set. An outside program is given them too, and may repeat one.
pub fn without_keys(text: &str) -> String {
    static KEYS: LazyLock<Vec<Key>> = LazyLock::new(|| {
        KEY_NAMES.into_iter().filter_map(variables::text).flat_map(|it| Key::parse(&it)).collect()
    });
    KEYS.iter().fold(text.into(), |text, key| key.redact_secret(&text))
}

/// The endpoint, and the key that is meant for it. Keys are ranked by the variable's name and not
/// by where it is set, because many people have `HF_TOKEN` exported for other programs.
fn destination(setting: impl Fn(&str) -> Option<String>) -> Result<(Endpoint, Key), InputError> {
    let parse = |name: &str| Some(Endpoint::parse(&setting(name)?).map_err(|it| it.within(name)));
    let given = URL_NAMES.into_iter().find_map(parse).transpose()?;
    let key_names = if given.as_ref().is_some_and(Endpoint::is_hugging_face) {
        ["HF_TOKEN", "API_KEY", "OPENAI_API_KEY"]
    } else {
        KEY_NAMES
    };
    let key = Key::parse(&key_names.into_iter().find_map(&setting).unwrap_or_default())?;
    match given {
        Some(endpoint) => Ok((endpoint, key)),
        None if key == Key::default() => Err(InputError::new(
            "set API_BASE_URL to the model's endpoint, or API_KEY to a key for OpenAI's",
        )),
        None if key.is_hugging_face_token() => Err(InputError::new(
            "the key is Hugging Face's, so it was not sent to OpenAI; set API_BASE_URL=https://router.huggingface.co/v1",
        )),
        None => Ok((Endpoint::parse(Endpoint::OPENAI)?, key)),
    }
}

/// The server's model. Requests run concurrently, and share what they learn about the endpoint.
pub fn supply_model() -> Result<SupplyModel, InputError> {
    let style = Style { pipeline: true, ..Style::default() };
    let model = Model::new(client(None, Limits::default())?, style);
    let http = Http::new(model.client.endpoint(), Arc::new(Spending::new(Caps::default())));
    let shared = Mutex::new(model);
    Ok(Box::new(move |chain, task| {
        let mut model = lock(&shared).clone();
        let memory = &mut Memory::default();
        let decision = pollster::block_on(model.decide::<Supply>(chain, task, memory, &http));
        lock(&shared).client.adopt(model.client.changes());
        decision
    }))
}

pub fn install_cryptography() {
    #[allow(deprecated, reason = "it lacks only post-quantum key exchange; see Cargo.toml")]
    let cryptography = rustls::crypto::ring::default_provider();
    _ = cryptography.install_default();
}

/// A transport that blocks its thread, so its futures are ready when first polled.
pub struct Http {
    agent: ureq::Agent,
    spending: Arc<Spending>,
}

impl Http {
    pub fn new(endpoint: &Endpoint, spending: Arc<Spending>) -> Self {
        install_cryptography();
        let tls = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build();
        let config = ureq::Agent::config_builder()
            .tls_config(tls)
            .http_status_as_error(false)
            .max_redirects(0);
        let config = if endpoint.is_loopback() { config.proxy(None) } else { config };
        Self { agent: config.build().into(), spending }
    }
}

impl Transport for Http {
    const IS_BROWSER: bool = false;

    fn permit(&self) -> Result<(), Stop> {
        self.spending.permit()
    }

    fn count(&self, usage: Usage) {
        self.spending.add(usage);
    }

    async fn post(&self, request: &Request) -> Result<Response, TransportError> {
        let timeout = Duration::from_secs(request.timeout_seconds.into());
        let call = self.agent.post(&request.url).config().timeout_global(Some(timeout)).build();
        let call =
            request.headers.iter().fold(call, |call, (name, value)| call.header(*name, value));
        let mut response = call.send(&request.body).map_err(|error| match error {
            ureq::Error::Timeout(_) => TransportError::TimedOut,
            error if error.to_string().contains("certificate") => {
                TransportError::Unreachable(format!(
                    "{error}. Check that this system trusts the server's certificate authority."
                ))
            }
            error => TransportError::Unreachable(format!(
                "{error}. Check API_BASE_URL, and that the server is running."
            )),
        })?;
        let retry_after = response
            .headers()
            .get("retry-after")
            .and_then(|value| value.to_str().ok())
            .map(String::from);
        let body = response.body_mut().read_to_vec().map_err(|_| TransportError::CutOff)?;
        Ok(Response {
            status: response.status().as_u16(),
            body: String::from_utf8_lossy(&body).into(),
            retry_after,
        })
    }

    async fn pause(&self, seconds: f64, cause: &str) {
        files::note(format_args!("trying again in {seconds:.1} s. {cause}"));
        std::thread::sleep(Duration::from_secs_f64(seconds));
    }

    fn now(&self) -> f64 {
        SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_secs_f64()
    }

    fn announce(&self, change: Change) {
        // Concurrent games each meet the same refusal, but it should be announced only once.
        static ANNOUNCED: Mutex<BTreeSet<Change>> = Mutex::new(BTreeSet::new());
        if ANNOUNCED.lock().is_ok_and(|mut announced| announced.insert(change)) {
            files::note(change);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each key's value is its variable's name, unless the name is followed by `=value`.
    fn assert_goes(variables: &str, origin: &str, key: &str) {
        let setting = |name: &str| {
            let mut all = variables.split(' ').map(|it| it.split_once('=').unwrap_or((it, it)));
            all.find(|(found, _)| *found == name).map(|(_, value)| value.to_owned())
        };
        let (endpoint, chosen) = destination(setting).unwrap();
        assert_eq!(endpoint.origin(), origin, "{variables}");
        assert!(chosen == Key::parse(key).unwrap(), "{variables}");
    }

    #[test]
    fn the_host_decides_which_key_is_sent() {
        for (origin, key) in [
            ("https://router.huggingface.co", "HF_TOKEN"),
            ("https://a1.us-east-1.aws.endpoints.huggingface.cloud", "HF_TOKEN"),
            ("https://models.test", "API_KEY"),
            ("https://huggingface.co.models.test", "API_KEY"),
            ("https://nothuggingface.co", "API_KEY"),
            ("https://someone.hf.space", "API_KEY"),
        ] {
            let variables = format!("API_BASE_URL={origin} HF_TOKEN OPENAI_API_KEY API_KEY");
            assert_goes(&variables, origin, key);
        }
        let (other, openai) = ("https://models.test", "https://api.openai.com");
        let both = "HF_TOKEN=hf_1 OPENAI_API_KEY";
        assert_goes(&format!("OPENAI_BASE_URL={other} {both}"), other, "OPENAI_API_KEY");
        assert_goes(both, openai, "OPENAI_API_KEY");
        assert_goes("HF_TOKEN=sk-1", openai, "sk-1");
        assert_goes(&format!("OPENAI_BASE_URL={openai} API_BASE_URL={other}"), other, "");
    }
}
