//! The browser's transport for a model's requests, built on `fetch`.

use futures::future::{Either, select};
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{AbortController, Headers, RequestCredentials, RequestInit, RequestRedirect};

use crate::agent::llm::{Request, Response, Transport, TransportError, Usage};
use crate::web::browser::task::{now, sleep};

/// A rejected `fetch` does not say why.
const POSSIBLE_CAUSES: &str = "the browser does not say why. You may be offline or the server down; \
    the server may not allow this page's origin (CORS); the browser may have blocked a local or http:// address; \
    or the key may be wrong, since some servers refuse one without CORS headers.";

#[derive(Clone, Copy)]
pub struct Fetch {
    /// Receives a message that says what the page is waiting for.
    pub status: RwSignal<String>,
    /// The tokens of each reply are added to this.
    pub usage: Option<RwSignal<Option<Usage>>>,
}

/// Ends a request that nobody is waiting for any more.
struct AbortOnDrop(AbortController);

impl Fetch {
    pub fn new(status: RwSignal<String>) -> Self {
        Self { status, usage: None }
    }
}

impl Transport for Fetch {
    const IS_BROWSER: bool = true;

    async fn post(&self, request: &Request) -> Result<Response, TransportError> {
        self.status.try_set("Waiting for the model…".into());
        let timeout = sleep(request.timeout_seconds.into());
        match select(Box::pin(exchange(request)), Box::pin(timeout)).await {
            Either::Left((response, _)) => response,
            Either::Right(_) => Err(TransportError::TimedOut),
        }
    }

    async fn pause(&self, seconds: f64, cause: &str) {
        self.status.try_set(format!("Trying again in {:.0} s. {cause}", seconds.ceil()));
        sleep(seconds).await;
    }

    fn now(&self) -> f64 {
        now()
    }

    fn count(&self, usage: Usage) {
        self.usage.inspect(|total| add_usage(*total, usage));
    }
}

pub fn add_usage(total: RwSignal<Option<Usage>>, spent: Usage) {
    total.update(|total| *total = Some(total.unwrap_or(Usage::NONE) + spent));
}

async fn exchange(request: &Request) -> Result<Response, TransportError> {
    let unreachable = |_| TransportError::Unreachable(POSSIBLE_CAUSES.into());
    let abort = AbortOnDrop(AbortController::new().map_err(unreachable)?);
    let options = options(request, &abort.0).map_err(unreachable)?;
    let sent = JsFuture::from(window().fetch_with_str_and_init(&request.url, &options));
    let response: web_sys::Response = sent.await.map_err(unreachable)?.unchecked_into();
    let body = async { JsFuture::from(response.text().ok()?).await.ok()?.as_string() };
    Ok(Response {
        // A redirect that is not followed hides its status.
        status: if response.status() == 0 { 302 } else { response.status() },
        body: body.await.ok_or(TransportError::CutOff)?,
        retry_after: response.headers().get("Retry-After").ok().flatten(),
    })
}

fn options(request: &Request, abort: &AbortController) -> Result<RequestInit, JsValue> {
    let headers = Headers::new()?;
    request.headers.iter().try_for_each(|(name, value)| headers.set(name, value))?;
    let options = RequestInit::new();
    options.set_method("POST");
    options.set_headers(&headers);
    options.set_body(&request.body.as_str().into());
    options.set_credentials(RequestCredentials::Omit);
    options.set_redirect(RequestRedirect::Manual);
    options.set_signal(Some(&abort.signal()));
    Ok(options)
}

impl Drop for AbortOnDrop {
    fn drop(&mut self) {
        self.0.abort();
    }
}
