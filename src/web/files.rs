//! Files in and out of the browser.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::widgets::icon;
use crate::game::file;
use crate::sim::InputError;

pub fn blob_url(text: &str, mime_type: &str) -> Option<String> {
    let options = BlobPropertyBag::new();
    options.set_type(mime_type);
    let parts = js_sys::Array::of1(&text.into());
    Url::create_object_url_with_blob(
        &Blob::new_with_str_sequence_and_options(&parts, &options).ok()?,
    )
    .ok()
}

pub fn download(file_name: &str, mime_type: &str, text: &str) {
    // Without this mark Excel takes a CSV file for the system's old code page.
    let is_marked = mime_type == "text/csv" && !text.is_ascii();
    let Some(url) =
        blob_url(&format!("{}{text}", if is_marked { "\u{feff}" } else { "" }), mime_type)
    else {
        return;
    };
    download_url(file_name, &url);
    set_timeout(move || _ = Url::revoke_object_url(&url), std::time::Duration::from_secs(60));
}

pub fn download_url(file_name: &str, url: &str) {
    if let Ok(link) = document().create_element("a") {
        let link: HtmlAnchorElement = link.unchecked_into();
        link.set_href(url);
        link.set_download(file_name);
        link.click();
    }
}

/// A button that opens a file. `finish` is told how `open` fared, with the file's name on any error.
pub fn opener(
    label: &'static str,
    open: impl Fn(&[u8]) -> Result<(), InputError> + Copy + 'static,
    finish: impl Fn(Result<(), InputError>) + Copy + 'static,
) -> AnyView {
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(chosen) = input.files().and_then(|files| files.get(0)) else { return };
        // So that the same file, once mended, can be chosen again.
        input.set_value("");
        spawn_local(async move {
            let bytes = bytes_of(&chosen).await;
            // The dialog may have been closed meanwhile.
            if input.is_connected() {
                finish(
                    bytes
                        .and_then(|bytes| open(&bytes))
                        .map_err(|error| error.within(chosen.name())),
                );
            }
        });
    };
    view! { <label class="button">{icon("upload")}{label}<input class="unseen" type="file" on:change=on_change /></label> }.into_any()
}

async fn bytes_of(chosen: &File) -> Result<Vec<u8>, InputError> {
    file::check_size(chosen.size() as usize, file::MAX_BYTES)?;
    let buffer = JsFuture::from(chosen.array_buffer()).await;
    let buffer = buffer.map_err(|_| InputError::new("the browser could not read it"))?;
    Ok(js_sys::Uint8Array::new(&buffer).to_vec())
}
