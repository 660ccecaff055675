//! The page: a shell that serves every simulator, and a view for each.

mod accounts;
mod address;
mod agents;
mod api;
mod bot_games;
mod chart;
mod classroom;
mod double_click;
mod embed;
mod files;
mod hinted_draft;
mod kept_plan;
mod lazy;
mod perishables;
mod pictures;
mod play;
mod review;
mod share;
mod shell;
mod storage;
mod store;
mod strategy;
mod supply;
mod task;
mod warehouse;
mod widgets;
mod workers;

use leptos::prelude::*;

use crate::agent::Playable;
use crate::sim::Seed;
use chart::Unit;
use play::Play;
use shell::Ending;

/// What the shell needs of a simulator to show it.
trait SimView: Playable {
    /// A few short tips for someone's first game.
    const GUIDE: &'static [&'static str];

    /// The name of the button that plays the draft.
    const NEXT: &'static str = "Next day";
    /// The name of the button that starts the task again on another seed.
    const ANOTHER: &'static str = "New seed";
    /// Whether the board builds up a draft, and does not only act at once.
    const BUILDS_DRAFT: bool = true;
    /// Whether the draft stands from one step to the next.
    const KEEPS_DRAFT: bool = false;
    const REWARD_UNIT: Unit = Unit::Share;
    const REWARD_MARK: Option<(&'static str, f64)> = None;

    /// The game's scene and its controls. They may act at once, or build up a `draft`, which
    /// begins as the idle action.
    fn board(view: Memo<Self::View>, draft: RwSignal<Self::Action>) -> AnyView;

    /// Something the player should know before letting a day pass.
    fn warning(_view: &Self::View) -> Option<String> {
        None
    }

    /// For the end screen: how the result came about.
    fn ending(view: &Self::View) -> Ending;

    /// A seed for the next game of the same task.
    fn another_seed(_view: &Self::View) -> Seed {
        play::fresh_seed()
    }
}

/// Starts the page.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| {
        web_sys::console::error_1(&panic.to_string().into());
        let message = "Store Manager has crashed. Reload the page to go on from your last move.";
        set_boot_message(Some(message));
    }));
    mount_to_body(|| {
        let play = Play::resume();
        provide_context(play);
        provide_context(agents::Agents::new(play));
        embed::take_layout();
        double_click::ignore_second_presses(play);
        leptos::task::spawn_local(async move {
            shell::ready(play).await;
            api::install(play);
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
