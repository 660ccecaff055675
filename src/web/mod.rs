//! The page. Its folders form layers, and each imports only from those to its left:
//!
//! `logic <- browser <- ui <- state <- boards <- features <- shell`

mod boards;
mod browser;
mod features;
mod logic;
mod shell;
mod state;
mod ui;

use leptos::prelude::*;

use features::{agents, double_click, embed, script_api};
use state::rules;

/// Starts the page.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        let message = "Store Manager has crashed. Reload the page to go on from your last move.";
        set_boot_message(Some(message));
    }));
    wasm_bindgen_futures::spawn_local(async {
        let saving = state::Saving::new();
        if rules::are_needed_at_once(saving) {
            let (rules, _) =
                futures::future::join(rules::load_rules(), shell::load_any_table()).await;
            if let Err(failure) = rules {
                // Another game in its place would change the address, and a reload would lose it.
                return set_boot_message(Some(&failure.to_string()));
            }
        }
        mount(saving);
    });
}

fn mount(saving: state::Saving) {
    mount_to_body(move || {
        let play = state::provide(saving);
        agents::provide(play);
        embed::take_layout();
        double_click::ignore_second_presses(play);
        leptos::task::spawn_local(async move {
            // A script may open a game of any simulator, and expects it at once.
            _ = rules::load_rules().await;
            shell::ready(play).await;
            script_api::install(play);
            embed::install(play);
        });
        set_boot_message(None);
        shell::Shell()
    });
}

/// Shows or hides the notice in `index.html`, which works even when the app does not.
fn set_boot_message(failure: Option<&str>) {
    let Some(boot) = document().get_element_by_id("boot") else { return };
    _ = boot.toggle_attribute_with_force("hidden", failure.is_none());
    if failure.is_some() {
        _ = boot.set_attribute("role", "alert");
        boot.set_text_content(failure);
    }
}
