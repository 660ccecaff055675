//! Light or dark: the link's wish, else the player's, else the system's.

use std::str::FromStr;

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::web::widgets::media_matches;
use crate::web::{address, storage};

const SYSTEM_IS_DARK: &str = "(prefers-color-scheme: dark)";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shade {
    Light,
    Dark,
}

#[derive(Clone, Copy)]
pub struct Theme {
    chosen: RwSignal<Option<Shade>>,
    system: RwSignal<Shade>,
}

impl Shade {
    pub fn name(self) -> &'static str {
        match self {
            Self::Light => "light",
            Self::Dark => "dark",
        }
    }

    pub fn other(self) -> Self {
        if self == Self::Light { Self::Dark } else { Self::Light }
    }

    fn of_system() -> Self {
        if media_matches(SYSTEM_IS_DARK) { Self::Dark } else { Self::Light }
    }
}

impl FromStr for Shade {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        let found = [Self::Light, Self::Dark].into_iter().find(|shade| shade.name() == name);
        found.ok_or_else(|| {
            InputError::new(format!("theme must be light or dark, not {}", quoted(name)))
        })
    }
}

impl Theme {
    pub fn new() -> Self {
        let chosen = RwSignal::new(storage::setting("theme").and_then(|name| name.parse().ok()));
        let theme = Self { chosen, system: RwSignal::new(Shade::of_system()) };
        if let Ok(Some(query)) = window().match_media(SYSTEM_IS_DARK) {
            let follow = Closure::<dyn Fn()>::new(move || theme.system.set(Shade::of_system()));
            _ = query
                .add_event_listener_with_callback("change", follow.into_js_value().unchecked_ref());
        }
        Effect::new(move || {
            _ = document()
                .document_element()
                .map(|root| root.set_attribute("data-theme", theme.shade().name()));
        });
        theme
    }

    pub fn shade(self) -> Shade {
        self.chosen.get().unwrap_or_else(|| self.system.get())
    }

    pub fn ask(self, shade: Option<Shade>) {
        if shade.is_some() {
            self.chosen.set(shade);
        }
    }

    pub fn toggle(self) {
        let shade = untrack(|| self.shade()).other();
        self.chosen.set(Some(shade));
        storage::set_setting("theme", shade.name());
        address::forget("theme");
    }
}
