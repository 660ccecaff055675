//! The browser's storage. An embedded game uses none, so that it cannot disturb the reader's own
//! games or another embed.

use leptos::prelude::*;

use super::location::is_embedded;
use crate::game::saves::{Storage, WriteError};

const SETTING_PREFIX: &str = "store-manager/setting/";

#[derive(Clone, Copy)]
pub enum BrowserStorage {
    /// `localStorage`, which all tabs share and which outlasts them.
    Site,
    /// `sessionStorage`, which survives a reload and which no other tab can touch.
    Tab,
}

impl BrowserStorage {
    fn open(self) -> Option<web_sys::Storage> {
        let storage = match self {
            Self::Site => window().local_storage(),
            Self::Tab => window().session_storage(),
        };
        storage.ok()?.filter(|_| !is_embedded())
    }
}

impl Storage for BrowserStorage {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = self.open() else { return vec![] };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.open()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, text: &str) -> Result<(), WriteError> {
        self.open().ok_or(WriteError::Blocked)?.set_item(key, text).map_err(|_| WriteError::Full)
    }

    fn remove(&self, key: &str) {
        if let Some(storage) = self.open() {
            _ = storage.remove_item(key);
        }
    }
}

pub fn setting(name: &str) -> Option<String> {
    BrowserStorage::Site.get(&format!("{SETTING_PREFIX}{name}"))
}

/// Returns whether it was stored.
pub fn set_setting(name: &str, text: &str) -> bool {
    BrowserStorage::Site.set(&format!("{SETTING_PREFIX}{name}"), text).is_ok()
}

pub fn setting_names() -> Vec<String> {
    let keys = BrowserStorage::Site.keys();
    keys.iter().filter_map(|key| key.strip_prefix(SETTING_PREFIX)).map(String::from).collect()
}

pub fn remove_setting(name: &str) {
    BrowserStorage::Site.remove(&format!("{SETTING_PREFIX}{name}"));
}

pub fn tab_value(name: &str) -> Option<String> {
    BrowserStorage::Tab.get(&format!("{SETTING_PREFIX}{name}"))
}

/// Returns whether it was stored.
pub fn set_tab_value(name: &str, text: &str) -> bool {
    BrowserStorage::Tab.set(&format!("{SETTING_PREFIX}{name}"), text).is_ok()
}
