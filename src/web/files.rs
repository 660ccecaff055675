//! Files in and out of the browser.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsCast;
use wasm_bindgen_futures::JsFuture;
use wasm_split_helpers::wasm_split;
use web_sys::{Blob, BlobPropertyBag, File, HtmlAnchorElement, HtmlInputElement, Url};

use super::lazy::NotLoaded;
use super::widgets::icon;
use crate::game::file::{self, Text};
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

/// A button that opens a file. `open` is given its name and its text. `finish` is given the result,
/// with the file's name on any error.
pub fn opener<T>(
    label: &'static str,
    open: impl Fn(&str, Text) -> Result<T, InputError> + Copy + 'static,
    finish: impl Fn(Result<T, InputError>) + Copy + 'static,
) -> AnyView {
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(chosen) = input.files().and_then(|files| files.get(0)) else { return };
        // So that the same file, once mended, can be chosen again.
        input.set_value("");
        spawn_local(async move {
            let (name, text) = (chosen.name(), text_of(&chosen).await);
            // The dialog may have been closed meanwhile.
            if input.is_connected() {
                finish(text.and_then(|text| open(&name, text)).map_err(|error| error.within(name)));
            }
        });
    };
    view! { <label class="button">{icon("upload")}{label}<input class="unseen" type="file" on:change=on_change /></label> }.into_any()
}

async fn text_of(chosen: &File) -> Result<Text, InputError> {
    file::check_size(chosen.size() as usize, file::MAX_BYTES)?;
    let buffer = JsFuture::from(chosen.array_buffer()).await;
    let buffer = buffer.map_err(|_| InputError::new("the browser could not read it"))?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    // Most files are UTF-8, and need not wait for the other encodings to be fetched.
    if let Some(text) = str::from_utf8(&bytes).ok().filter(|_| !file::is_workbook(&bytes)) {
        return Ok(text.trim_start_matches('\u{feff}').to_owned().into());
    }
    let not_loaded = "the part of the page that reads it did not load; check the connection";
    load_text_reader().await.map_err(|_| InputError::new(not_loaded))?(&bytes)
}

type TextReader = fn(&[u8]) -> Result<Text, InputError>;

#[wasm_split(encodings, fallible)]
fn load_text_reader() -> Result<TextReader, NotLoaded> {
    Ok(file::read_text)
}
