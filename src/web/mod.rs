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

use crate::game::Episode;
use browser::location;
use browser::task::{after_paint, sleep};
use features::agents::{self, LateAgents};
use features::{double_click, embed, script_api};
use state::{Play, rules};
use ui::lazy::{NotLoaded, in_part};

const SECONDS_BETWEEN_TRIES: f64 = 5.0;

/// Starts the page.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        let message = "Store Manager has crashed. Reload the page to go on from your last move.";
        set_boot_message(Some(message));
    }));
    wasm_bindgen_futures::spawn_local(async {
        let saving = state::Saving::new();
        while let Some(task) = rules::missing_at_start(saving) {
            if let Err(failure) = shell::load_game(task).await {
                if location::fragment().read().is_ok_and(|address| address.game.is_some()) {
                    // Only the saved game lacks its rules, and the address names another.
                    break;
                }
                // Another game in its place would change the address, and a reload would lose it.
                set_boot_message(Some(&failure.to_string()));
                sleep(SECONDS_BETWEEN_TRIES).await;
            }
        }
        mount(saving);
    });
}

fn mount(saving: state::Saving) {
    mount_to_body(move || {
        let play = state::provide(saving);
        let agents = LateAgents::provide(play);
        embed::begin(play);
        double_click::ignore_second_presses(play);
        leptos::task::spawn_local(async move {
            after_paint().await;
            while load_the_rest(play, agents).await.is_err() {
                sleep(SECONDS_BETWEEN_TRIES).await;
            }
        });
        set_boot_message(None);
        shell::Shell()
    });
}

/// Scripts get their API last, because a call may open any game and expects it at once.
async fn load_the_rest(play: Play, agents: LateAgents) -> Result<(), NotLoaded> {
    shell::load_whole_game(play.game.peek(Episode::task)).await?;
    load_last_steps().await.map(|finish| finish(play, agents))
}

in_part!(
    rest,
    fn load_last_steps() -> fn(Play, LateAgents) {
        |play, late_agents| {
            boards::add_other_pictures();
            agents::start(late_agents);
            script_api::install(play);
            embed::install(play);
            // public/boot.js may now fetch the whole page for offline use.
            _ = web_sys::Event::new("store-manager-started").map(|it| window().dispatch_event(&it));
        }
    }
);

/// Shows or hides the notice in `index.html`, which works even when the app does not.
fn set_boot_message(failure: Option<&str>) {
    let Some(boot) = document().get_element_by_id("boot") else { return };
    _ = boot.toggle_attribute_with_force("hidden", failure.is_none());
    if failure.is_some() {
        _ = boot.set_attribute("role", "alert");
        boot.set_text_content(failure);
    }
}
