//! What surrounds every simulator's board.

mod dock;
mod end_screen;
mod guide;
mod header;
mod picker;
mod progress_charts;
mod sheets;
mod theme;

use leptos::prelude::*;

pub use progress_charts::progress_plot;
pub use sheets::Sheet;
pub use theme::{Shade, Theme};

use super::SimView;
use super::agents::{Standings, WatchPanel};
use super::play::{Notice, Panel, Play, use_play};
use super::review::ReviewPanel;
use super::widgets::icon;
use crate::sim::Setup;
use crate::sim::registry::with_setup;
use dock::Dock;
use end_screen::EndScreen;
use guide::Guide;
use header::Header;
use progress_charts::ProgressCharts;

#[component]
pub fn Shell() -> impl IntoView {
    let play = use_play();
    let table = move |_| {
        let setup = play.peek(|episode| episode.setup().clone());
        with_setup!(&setup, setup => table(play, setup))
    };
    view! {
        <Header />
        <main>
            <NoticeBar />
            <For each=move || [play.game_number()] key=|number| *number children=table />
            <sheets::Sheets />
        </main>
    }
}

/// One game's part of the page.
fn table<S: SimView>(play: Play, _: &Setup<S>) -> AnyView {
    let state = play.state::<S>();
    let is_over = Memo::new(move |_| state.read().standing().done);
    let is_reviewing = Memo::new(move |_| play.panel.get() == Panel::Review);
    let draft = RwSignal::new(S::idle());
    if !S::KEEPS_DRAFT {
        play.on_change(move || draft.set(S::idle()));
    }
    let warning = Memo::new(move |_| state.read().warning());
    view! {
        <div class="table" class:over=is_over>
            <Guide tips=S::GUIDE />
            {move || (is_over.get() && !is_reviewing.get()).then(|| view! { <EndScreen summary=state.read_untracked().summary() /> })}
            <div class="board" inert=move || is_over.get() || is_reviewing.get()>{S::board(state, draft)}</div>
            <Show when=move || is_reviewing.get()><ReviewPanel /></Show>
            <Show when=move || play.panel.get() == Panel::Watch><WatchPanel /></Show>
            <Dock warning next=S::NEXT on_next=Callback::new(move |()| play.act(draft.get_untracked())) />
            <Standings />
            <Show when=move || play.shows("charts")><ProgressCharts reward_unit=S::REWARD_UNIT reward_mark=S::REWARD_MARK /></Show>
        </div>
    }
    .into_any()
}

#[component]
fn NoticeBar() -> impl IntoView {
    let notice = use_play().notice;
    move || {
        let (role, symbol, text) = match notice.get()? {
            Notice::Failure(text) => ("alert", "warning", text),
            Notice::Remark(text) => ("status", "bulb", text),
        };
        Some(view! {
            <div class="notice" data-kind=role>
                {icon(symbol)}
                <p role=role>{text}</p>
                <button class="quiet" aria-label="Dismiss" on:click=move |_| notice.set(None)>{icon("close")}</button>
            </div>
        })
    }
}
