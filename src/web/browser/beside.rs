//! Fetching a file that an author has published beside the page.

use leptos::prelude::window;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Response, Url};

use crate::game::file;
use crate::sim::InputError;

const NOT_FETCHED: &str = "it could not be fetched; check the connection. In a sandbox, the frame needs allow-same-origin, or the site must allow CORS";

/// A link must not make its reader's browser call another site, so `address` must be on this one.
pub async fn fetch_text(address: &str) -> Result<String, InputError> {
    let page = window().location().href().unwrap_or_default();
    let [url, own] = [address, ""].map(|address| Url::new_with_base(address, &page).ok());
    let is_own = |url: &Url| {
        own.is_some_and(|own| (own.protocol(), own.host()) == (url.protocol(), url.host()))
    };
    let url = url
        .filter(is_own)
        .ok_or_else(|| InputError::new("it must be on the same site as this page"))?;

    let unreachable = |_| InputError::new(NOT_FETCHED);
    let sent = JsFuture::from(window().fetch_with_str(&url.href())).await;
    let response: Response = sent.map_err(unreachable)?.unchecked_into();
    if !response.ok() {
        return Err(InputError::new(format!("the site answered with HTTP {}", response.status())));
    }
    let text = JsFuture::from(response.text().map_err(unreachable)?).await.map_err(unreachable)?;
    let text = text.as_string().unwrap_or_default();
    file::check_size(text.len(), file::MAX_LOG_BYTES).map(|()| text)
}
