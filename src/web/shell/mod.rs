//! What surrounds every simulator's board.

mod dialogs;
mod dock;
mod end_screen;
mod guide;
mod header;
mod notices;
mod picker;
mod progress_charts;
mod recent_games;
mod theme;

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

pub use dialogs::DialogKind;
pub use end_screen::Ending;
pub use progress_charts::progress_plot;
pub use theme::{Shade, Theme};

use super::SimView;
use super::agents::{Standings, WatchPanel};
use super::kept_plan::keep_plan;
use super::lazy::{NotLoaded, lazy};
use super::play::{Panel, Play, use_play};
use super::review::ReviewPanel;
use super::widgets::{is_narrow, keyed};
use crate::game::Episode;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{Setup, View};
use dock::Dock;
use end_screen::EndScreen;
use guide::Guide;
use header::Header;
use notices::{LoadingDialog, NoticeBar};
use progress_charts::ProgressCharts;

#[component]
pub fn Shell() -> impl IntoView {
    let play = use_play();
    let table = move || match play.peek(|episode| episode.setup().clone()) {
        AnySetup::Store(store) => table(play, &store),
        _ => lazy(None, load_any_table, move |table| table(play)),
    };
    view! {
        <Header />
        <main>
            <NoticeBar />
            {keyed(move || play.game_number().into(), table)}
            <dialogs::Dialogs />
            <LoadingDialog />
        </main>
    }
}

/// Ends once the game on screen can be shown, or has failed to load.
pub async fn ready(play: Play) {
    if !play.peek(|episode| matches!(episode.setup(), AnySetup::Store(_))) {
        _ = load_any_table().await;
    }
}

/// The store's is in the first load, since that is where a first visit begins.
#[wasm_split(boards, fallible)]
fn load_any_table() -> Result<fn(Play) -> AnyView, NotLoaded> {
    Ok(
        |play| with_setup!(&play.peek(|episode| episode.setup().clone()), setup => table(play, setup)),
    )
}

#[wasm_split(extras, fallible)]
fn load_panels() -> Result<fn(Panel) -> AnyView, NotLoaded> {
    Ok(
        |panel| {
            if panel == Panel::Review { ReviewPanel().into_any() } else { WatchPanel().into_any() }
        },
    )
}

fn side_panel(play: Play) -> AnyView {
    let close = Callback::new(move |()| play.panel.set(Panel::Controls));
    let show = move || match play.panel.get_untracked() {
        Panel::Controls => ().into_any(),
        panel => lazy(Some(close), load_panels, move |make| make(panel)),
    };
    // On a phone the panel would cover the end screen's buttons.
    play.on_step(move || {
        if play.peek(Episode::status).done && is_narrow() {
            close.run(());
        }
    });
    keyed(move || play.panel.get() as u64, show)
}

/// One game's part of the page.
fn table<S: SimView>(play: Play, _: &Setup<S>) -> AnyView {
    let state = play.view::<S>();
    let is_over = Memo::new(move |_| state.read().is_over());
    let is_reviewing = Memo::new(move |_| play.panel.get() == Panel::Review);
    let draft = RwSignal::new(S::idle());
    if !S::KEEPS_DRAFT {
        play.on_change(move || draft.set(S::idle()));
    }
    if S::BUILDS_DRAFT {
        keep_plan::<S>(draft);
    }
    let warning = Memo::new(move |_| S::warning(&state.read()));
    let end_screen = move || {
        let state = state.get_untracked();
        let (ending, another_seed) = untrack(|| (S::ending(&state), S::another_seed(&state)));
        view! { <EndScreen ending another=S::ANOTHER another_seed /> }
    };
    view! {
        <div class="table" class:over=is_over>
            <Guide tips=S::GUIDE />
            {move || (is_over.get() && !is_reviewing.get()).then(end_screen)}
            <div class="board" inert=move || is_over.get() || is_reviewing.get()>{S::board(state, draft)}</div>
            {side_panel(play)}
            <Dock warning next=S::NEXT on_next=Callback::new(move |()| play.act(draft.get_untracked())) />
            <Standings />
            <Show when=move || play.shows("charts")><ProgressCharts reward_unit=S::REWARD_UNIT reward_mark=S::REWARD_MARK /></Show>
        </div>
    }
    .into_any()
}
