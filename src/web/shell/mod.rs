//! The frame that every game shares: the header, the dock, the end screen and the dialogs.

mod dialogs;
mod dock;
mod end_screen;
mod guide;
mod header;
mod notices;
mod table;

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::state::{Play, use_play};
use super::ui::lazy::{NotLoaded, lazy};
use super::ui::widgets::keyed;
use crate::sim::registry::{AnySetup, with_setup};
use header::Header;
use notices::{LoadingDialog, NoticeBar};
use table::table;

#[component]
pub fn Shell() -> impl IntoView {
    let play = use_play();
    let table = move || match play.game.peek(|episode| episode.setup().clone()) {
        AnySetup::Store(store) => table(play, &store),
        _ => lazy(None, load_any_table, move |table| table(play)),
    };
    view! {
        <Header />
        <main>
            <NoticeBar />
            {keyed(move || play.game.number().into(), table)}
            <dialogs::Dialogs />
            <LoadingDialog />
        </main>
    }
}

/// Ends once the game on screen can be shown, or has failed to load.
pub async fn ready(play: Play) {
    if !play.game.peek(|episode| matches!(episode.setup(), AnySetup::Store(_))) {
        _ = load_any_table().await;
    }
}

/// Only the store's board is in the first load, because a first visit begins with the store.
#[wasm_split(boards, fallible)]
pub fn load_any_table() -> Result<fn(Play) -> AnyView, NotLoaded> {
    Ok(
        |play| with_setup!(&play.game.peek(|episode| episode.setup().clone()), setup => table(play, setup)),
    )
}
