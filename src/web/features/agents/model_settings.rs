//! Which model plays, and with what key. The key stays in memory unless the user asks otherwise.

use std::sync::OnceLock;

use leptos::prelude::*;
use serde_json::{Value, json};

use crate::agent::llm::{Client, DEFAULT_TEMPLATE, Endpoint, Key, Limits, Model, Style, Tuning};
use crate::sim::InputError;
use crate::sim::fields::{Field, Fields};
use crate::web::browser::dom::is_framed;
use crate::web::browser::storage;

const SETTING: &str = "model";
const FORMAT: u32 = 1;

#[derive(Clone, Copy)]
pub struct ModelSettings {
    pub url: RwSignal<String>,
    pub name: RwSignal<String>,
    pub key: RwSignal<String>,
    pub remembers_key: RwSignal<bool>,
    pub template: RwSignal<String>,
    pub advice: RwSignal<bool>,
    pub pipeline: RwSignal<bool>,
    pub notes: RwSignal<bool>,
    pub temperature: RwSignal<String>,
    pub request: RwSignal<String>,
    pub enforces_schema: RwSignal<bool>,
    pub max_tokens: RwSignal<String>,
    pub timeout: RwSignal<String>,
    /// The model that last played, with what it has learned about what its server accepts.
    in_use: StoredValue<Option<Model>>,
}

impl ModelSettings {
    /// The page's one set. It is restored when first needed.
    pub fn of(page: StoredValue<Owner>) -> Self {
        static SETTINGS: OnceLock<ModelSettings> = OnceLock::new();
        *SETTINGS.get_or_init(|| page.get_value().with(|| untrack(Self::restore)))
    }

    fn restore() -> Self {
        // A page that frames this one could trick the user into spending a remembered key.
        let stored = storage::setting(SETTING).filter(|_| !is_framed());
        let saved: Value = stored.and_then(|text| text.parse().ok()).unwrap_or_default();
        let text = |name: &str, default: &str| {
            RwSignal::new(saved[name].as_str().unwrap_or(default).to_owned())
        };
        let switch = |name: &str| RwSignal::new(saved[name] == true);
        let settings = Self {
            // If the address was not stored, leave it blank, and do not switch provider silently.
            url: text("url", if saved.is_object() { "" } else { Endpoint::OPENAI }),
            name: text("name", ""),
            key: text("key", ""),
            remembers_key: RwSignal::new(saved["key"].is_string()),
            template: text("prompt", DEFAULT_TEMPLATE),
            advice: switch("advice"),
            pipeline: switch("pipeline"),
            notes: switch("notes"),
            temperature: text("temperature", "0"),
            request: text("request", ""),
            enforces_schema: switch("json_schema"),
            max_tokens: text("max_tokens", &Limits::default().max_tokens.to_string()),
            timeout: text("timeout", &Limits::default().timeout_seconds.to_string()),
            in_use: StoredValue::new(None),
        };
        let save = move |json: &Value, _: Option<&Value>, _| {
            settings.in_use.set_value(None);
            if !is_framed() {
                storage::set_setting(SETTING, &json.to_string());
            }
        };
        Effect::watch(move || settings.to_json(), save, false);
        settings
    }

    /// Clears the key if the origin changes, so that it is never sent to another server.
    pub fn set_url(self, url: String) {
        let origin = |url: &str| Endpoint::parse(url).ok().map(|endpoint| endpoint.origin());
        if origin(&url) != origin(&self.url.read_untracked()) {
            self.key.set(String::new());
        }
        self.url.set(url);
    }

    pub fn model(self) -> Result<Model, InputError> {
        self.in_use.get_value().map_or_else(|| self.as_entered(), Ok)
    }

    /// The model exactly as the form describes it, with nothing learned about its server.
    pub fn as_entered(self) -> Result<Model, InputError> {
        let json = untrack(|| self.to_json());
        let whole = |name, most| {
            Fields::of(&json, "")?.get(name).required(|field: Field<'_>| field.whole(1..=most))
        };
        let limits = Limits {
            max_tokens: whole("max_tokens", 10_000_000)?,
            timeout_seconds: whole("timeout", 86_400)?,
            enforces_schema: self.enforces_schema.get_untracked(),
        };
        let (endpoint, key) =
            (Endpoint::parse(&self.url.read_untracked())?, Key::parse(&self.key.read_untracked())?);
        let style = Style {
            prompt: json["prompt"].as_str().map(String::from),
            advice: self.advice.get_untracked(),
            pipeline: self.pipeline.get_untracked(),
            notes: self.notes.get_untracked(),
        };
        let client = Client::new(endpoint, key, &self.name.read_untracked(), limits)?;
        Ok(Model::new(client.tuned(untrack(|| self.tuning())?)?, style))
    }

    pub fn tuning(self) -> Result<Tuning, InputError> {
        Tuning::parse(&self.temperature.read(), &self.request.read())
    }

    /// Gives another model the current key, if it was entered for that model's origin.
    pub fn lend_key(self, client: &mut Client) {
        let own = Endpoint::parse(&self.url.read_untracked());
        if own.is_ok_and(|own| own.origin() == client.endpoint().origin())
            && let Ok(key) = Key::parse(&self.key.read_untracked())
            && key != Key::default()
        {
            client.set_key(key);
        }
    }

    pub fn remember(self, model: &Model) {
        self.in_use.set_value(Some(model.clone()));
    }

    /// The settings to store. A URL that does not look like one is left out, as it may be a key.
    fn to_json(self) -> Value {
        let (url, key) = (self.url.get(), self.key.get());
        let is_valid = Endpoint::parse(&url).is_ok();
        json!({
            "format": FORMAT,
            "key": (self.remembers_key.get() && is_valid).then_some(&key),
            "url": (is_valid || Endpoint::lacks_only_scheme(&url)).then_some(url),
            "name": self.name.get(),
            "prompt": Some(self.template.get()).filter(|template| template != DEFAULT_TEMPLATE),
            "advice": self.advice.get(),
            "pipeline": self.pipeline.get(),
            "notes": self.notes.get(),
            "temperature": self.temperature.get(),
            "request": Key::parse(&key).ok().map(|key| key.redact_secret(&self.request.read())),
            "json_schema": self.enforces_schema.get(),
            "max_tokens": self.max_tokens.get(),
            "timeout": self.timeout.get(),
        })
    }
}
