//! The form for a model's settings, with a test of the connection.

use leptos::prelude::*;

use super::context::use_agents;
use super::fetch::Fetch;
use crate::agent::llm::{Changes, DEFAULT_TEMPLATE, Endpoint, Key};
use crate::sim::wording::capitalised;
use crate::web::browser::dom::{focus_soon, is_framed};
use crate::web::browser::task::CancellableTask;
use crate::web::state::use_interface;
use crate::web::ui::widgets::{alert, caution, checkbox, field, flag, icon};

/// Each provider's name, base URL, and a note on common problems.
const PROVIDERS: [(&str, &str, &str); 9] = [
    ("OpenAI", Endpoint::OPENAI, ""),
    (
        "Hugging Face",
        "https://router.huggingface.co/v1",
        "The token must be allowed to call Inference Providers.",
    ),
    (
        "Groq",
        "https://api.groq.com/openai/v1",
        "A free account's daily tokens last for only a few games.",
    ),
    ("OpenRouter", "https://openrouter.ai/api/v1", "Your balance must cover the token cap."),
    (
        "Anthropic",
        "https://api.anthropic.com/v1",
        "An organisation can forbid calls from a browser.",
    ),
    ("Gemini", "https://generativelanguage.googleapis.com/v1beta/openai", ""),
    ("Ollama", "http://localhost:11434/v1", "No key. Add this page's origin to OLLAMA_ORIGINS."),
    (
        "llama.cpp",
        "http://127.0.0.1:8080/v1",
        "No key unless it was started with one. Any model name will do.",
    ),
    ("LM Studio", "http://localhost:1234/v1", "No key. Start it with: lms server start --cors"),
];

#[component]
pub fn ModelForm() -> impl IntoView {
    let (interface, settings) = (use_interface(), use_agents().model());
    let provider =
        move || PROVIDERS.into_iter().find(|(_, url, _)| settings.url.read().trim() == *url);
    let provider_option = move |(name, url, _): (&'static str, &'static str, _)| {
        view! {
            <option value=url prop:selected=move || settings.url.read().trim() == url>
                {name}
            </option>
        }
    };
    let cautions = move || {
        let endpoint = Endpoint::parse(&settings.url.read()).ok()?;
        let key = Key::parse(&settings.key.read()).unwrap_or_default();
        Some(
            endpoint
                .cautions(&key)
                .into_iter()
                .chain(browser_caution(&endpoint))
                .map(caution)
                .collect_view(),
        )
    };

    let (work, status, outcome) = (
        CancellableTask::new(),
        RwSignal::new(String::new()),
        RwSignal::new(None::<Result<Changes, String>>),
    );
    let url_fault = Memo::new(move |_| Endpoint::parse(&settings.url.read()).err());
    let url_refusal = move || url_fault.get().map(|fault| alert(capitalised(&format!("{fault}."))));
    let tuning_fault = move || settings.tuning().err();
    let accepts_url = move || {
        let is_valid = url_fault.read_untracked().is_none();
        if !is_valid {
            focus_soon("#base-url");
        }
        is_valid
    };
    let test = move |_| {
        if !accepts_url() {
            return;
        }
        outcome.set(None);
        work.start(async move {
            let tried = async {
                let mut model =
                    settings.model().map_err(|error| format!("Check the settings: {error}."))?;
                model.client.test(&Fetch::new(status)).await.map_err(|stop| stop.0)?;
                Ok(model.client.changes().clone())
            };
            outcome.set(Some(tried.await));
        });
    };
    let verdict = move || match outcome.get() {
        Some(Ok(changes)) => view! {
            <p class="good" role="status">
                {icon("check")}
                " The model answered."
            </p>
            {changes.iter().map(|change| caution(change.to_string())).collect_view()}
        }
        .into_any(),
        Some(Err(cause)) => alert(cause),
        None => view! { <p class="aside">{work.is_running().then(|| status.get())}</p> }.into_any(),
    };

    view! {
        <form class="fields" on:submit=|event| event.prevent_default()>
            <label>
                "Provider"
                <select on:change=move |event| settings.set_url(event_target_value(&event))>
                    <option value="" prop:selected=move || provider().is_none()>
                        "Other"
                    </option>
                    {PROVIDERS.map(provider_option).into_iter().collect_view()}
                </select>
            </label>
            <label>
                "Base URL"
                <input
                    id="base-url"
                    type="url"
                    spellcheck="false"
                    prop:value=settings.url
                    aria-invalid=move || flag(url_fault.read().is_some())
                    aria-describedby="base-url-fault"
                    on:input=move |event| settings.set_url(event_target_value(&event))
                />
            </label>
            <div id="base-url-fault" class="wide" hidden=move || url_fault.read().is_none()>
                {url_refusal}
            </div>
            {field("Model", "text", settings.name)}
            {field("API key", "password", settings.key)}
        </form>
        <p class="aside">
            {move || provider().map(|(_, _, note)| note)}
            " The key is sent only to this address, and is cleared if the address changes."
        </p>
        {cautions}
        {(!is_framed())
            .then(|| checkbox(
                "Remember the key on this device, where other pages of this site can read it",
                settings.remembers_key,
            ))}
        {checkbox("Advice: put the heuristic's move in the prompt", settings.advice)}
        {checkbox(
            "Pipeline: an analyst, an executor, then guardrails (two calls a day)",
            settings.pipeline,
        )}
        {checkbox("Notes: the model keeps a notebook from day to day", settings.notes)}
        <details open=untrack(|| tuning_fault().is_some())>
            <summary>"Prompt and limits"</summary>
            <div class="fields">
                <label class="wide">
                    "System prompt, in which {rules} stands for the game's rules"
                    <textarea rows="4" bind:value=settings.template />
                </label>
                {field("Token cap", "number", settings.max_tokens)}
                {field("Timeout in seconds", "number", settings.timeout)}
                {field("Temperature, or none", "text", settings.temperature)}
                <label class="wide">
                    "More request fields, as JSON"
                    <textarea
                        rows="2"
                        spellcheck="false"
                        placeholder=r#"{"reasoning_effort": "low"}"#
                        bind:value=settings.request
                    />
                </label>
                {checkbox(
                    "Ask the server to enforce the action's schema",
                    settings.enforces_schema,
                )}
                <button on:click=move |_| {
                    settings.template.set(DEFAULT_TEMPLATE.into())
                }>"Restore the prompt"</button>
            </div>
        </details>
        {move || tuning_fault().map(|fault| caution(capitalised(&format!("{fault}."))))}
        {verdict}
        <div class="button-row">
            <button on:click=test>"Test the connection"</button>
            <button
                class="primary"
                on:click=move |_| {
                    if accepts_url() {
                        interface.close_dialog()
                    }
                }
            >
                "Done"
            </button>
        </div>
    }
}

/// A warning if the browser may block calls from this page to the endpoint.
fn browser_caution(endpoint: &Endpoint) -> Option<String> {
    let page = Endpoint::parse(&window().location().origin().ok()?).ok();
    if page.as_ref().is_some_and(Endpoint::is_loopback) {
        return None;
    }
    if endpoint.is_loopback() {
        let frame = if is_framed() {
            " A frame may not be allowed to ask: open the game in a new tab."
        } else {
            ""
        };
        return Some(format!(
            "The browser may ask your permission to reach this computer, and Safari refuses.{frame}"
        ));
    }
    (page?.is_secure() && !endpoint.is_secure())
        .then(|| "An https page cannot call an http address. Use the command line, or serve the page yourself.".into())
}
