//! Light or dark. The link decides, or else the player's choice, or else the system.

use leptos::prelude::*;
use wasm_bindgen::prelude::*;

use crate::web::browser::dom::media_matches;
use crate::web::browser::{location, storage};
use crate::web::logic::interface::Shade;
use crate::web::ui::effects::keep_running;

const SYSTEM_IS_DARK: &str = "(prefers-color-scheme: dark)";

#[derive(Clone, Copy)]
pub struct Theme {
    chosen: RwSignal<Option<Shade>>,
    system: RwSignal<Shade>,
}

impl Theme {
    pub fn new() -> Self {
        let chosen = RwSignal::new(storage::setting("theme").and_then(|name| name.parse().ok()));
        let theme = Self { chosen, system: RwSignal::new(system_shade()) };
        if let Ok(Some(query)) = window().match_media(SYSTEM_IS_DARK) {
            let follow = Closure::<dyn Fn()>::new(move || theme.system.set(system_shade()));
            _ = query
                .add_event_listener_with_callback("change", follow.into_js_value().unchecked_ref());
        }
        keep_running(move || {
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
        location::replace(&location::fragment().without("theme"));
    }
}

pub fn use_theme() -> Theme {
    expect_context()
}

fn system_shade() -> Shade {
    if media_matches(SYSTEM_IS_DARK) { Shade::Dark } else { Shade::Light }
}
