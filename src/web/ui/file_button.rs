//! Reading a file that the user chooses.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use super::lazy::in_part;
use super::widgets::icon;
use crate::game::file::{self, Text};
use crate::sim::InputError;

/// A button that opens a file. `open` is given its name and its text. `finish` is given the result,
/// with the file's name on any error.
pub fn file_button<T>(
    label: &'static str,
    open: impl Fn(&str, Text) -> Result<T, InputError> + Copy + 'static,
    finish: impl Fn(Result<T, InputError>) + Copy + 'static,
) -> AnyView {
    limited_file_button(label, file::MAX_BYTES, open, finish)
}

/// A [`file_button`] for files of at most `limit` bytes.
pub fn limited_file_button<T>(
    label: &'static str,
    limit: usize,
    open: impl Fn(&str, Text) -> Result<T, InputError> + Copy + 'static,
    finish: impl Fn(Result<T, InputError>) + Copy + 'static,
) -> AnyView {
    bytes_button(label, limit, move |name, read| {
        finish(read.and_then(|(_, text)| open(name, text)).map_err(|error| error.within(name)))
    })
}

/// A button that opens a file, for a caller that needs its bytes as well as its text.
pub fn bytes_button(
    label: &'static str,
    limit: usize,
    open: impl Fn(&str, Result<(Vec<u8>, Text), InputError>) + Copy + 'static,
) -> AnyView {
    let on_change = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(chosen) = input.files().and_then(|files| files.get(0)) else { return };
        // So that the same file, once mended, can be chosen again.
        input.set_value("");
        spawn_local(async move {
            let read = read(&chosen, limit).await;
            // The dialog may have been closed meanwhile.
            if input.is_connected() {
                open(&chosen.name(), read);
            }
        });
    };
    view! {
        <label class="button">
            {icon("upload")}{label}<input class="unseen" type="file" on:change=on_change />
        </label>
    }
    .into_any()
}

async fn read(chosen: &File, limit: usize) -> Result<(Vec<u8>, Text), InputError> {
    file::check_size(chosen.size() as usize, limit)?;
    let buffer = JsFuture::from(chosen.array_buffer()).await;
    let buffer = buffer.map_err(|_| InputError::new("the browser could not read it"))?;
    let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
    // Most files are UTF-8, and need not wait for the other encodings to be fetched.
    let text = match str::from_utf8(&bytes).ok().filter(|_| !file::is_workbook(&bytes)) {
        Some(text) => text.trim_start_matches('\u{feff}').to_owned().into(),
        None => (encodings().await?.read)(&bytes)?,
    };
    Ok((bytes, text))
}

/// See [`file::encode_like`].
pub async fn encode_like(original: &[u8], text: &str) -> Result<Vec<u8>, InputError> {
    (encodings().await?.write)(original, text)
}

struct Encodings {
    read: fn(&[u8]) -> Result<Text, InputError>,
    write: Writer,
}

type Writer = fn(&[u8], &str) -> Result<Vec<u8>, InputError>;

async fn encodings() -> Result<Encodings, InputError> {
    let not_loaded = "the part of the page that reads it did not load; check the connection";
    load_encodings().await.map_err(|_| InputError::new(not_loaded))
}

in_part!(
    encodings,
    fn load_encodings() -> Encodings {
        Encodings { read: file::read_text, write: file::encode_like }
    }
);
