//! The teacher's work in progress, which the tab keeps as JSON.

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::web::browser::storage;
use crate::web::ui::effects::keep_running;

/// A signal that the tab keeps across reloads.
pub fn kept<T: Default + Serialize + DeserializeOwned + Send + Sync + 'static>(
    name: &'static str,
) -> RwSignal<T> {
    let signal = RwSignal::new(read_kept(name));
    keep_running(move || write_kept(name, &*signal.read()));
    signal
}

pub fn read_kept<T: Default + DeserializeOwned>(name: &str) -> T {
    storage::tab_value(name).and_then(|text| serde_json::from_str(&text).ok()).unwrap_or_default()
}

/// What does not fit must not leave an older value behind.
pub fn write_kept(name: &str, value: &impl Serialize) {
    if !storage::set_tab_value(name, &serde_json::to_string(value).unwrap_or_default()) {
        storage::set_tab_value(name, "");
    }
}
