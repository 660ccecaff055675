//! The frame that every game shares: the header, the dock, the end screen, the dialogs and
//! the other screens.

mod dialogs;
mod dock;
mod end_screen;
mod guide;
mod header;
mod lesson_table;
mod nav;
mod notices;
mod screens;
mod table;
mod tables;

use leptos::prelude::*;

use super::browser::location::is_figure;
use super::features::explain::Explainer;
use super::features::lessons;
use super::state::{Play, use_play};
use super::ui::lazy::{in_part, lazy};
use super::ui::widgets::keyed;
use header::Header;
use notices::{LoadingDialog, NoticeBar};
pub use tables::{load_game, load_whole_game};

#[component]
pub fn Shell() -> impl IntoView {
    let play = use_play();
    if is_figure() {
        return view! {
            <main>
                <NoticeBar />
                {lazy(None, load_figure, move |figure| figure(play))}
                <Explainer />
            </main>
        }
        .into_any();
    }
    view! {
        <Header />
        <main>
            <NoticeBar />
            <div class="game" hidden=move || !play.interface.shows_game()>
                {keyed(move || play.game.number().into(), move || tables::current(play))}
            </div>
            <screens::Screens />
            <dialogs::Dialogs />
            <LoadingDialog />
            <Explainer />
        </main>
    }
    .into_any()
}

in_part!(
    lessons,
    fn load_figure() -> fn(Play) -> AnyView {
        lessons::figure
    }
);
