//! One game's part of the page: its board, and all that stands around it.

use leptos::prelude::*;

use super::dock::Dock;
use super::end_screen::end_screen;
use super::guide::Guide;
use crate::game::{Episode, Part};
use crate::sim::View;
use crate::web::boards::{Board, BoardContext};
use crate::web::browser::dom::{is_narrow, set_board_style};
use crate::web::features::agents::{Standings, WatchPanel};
use crate::web::features::progress_charts::progress_charts;
use crate::web::features::review::ReviewPanel;
use crate::web::logic::interface::Panel;
use crate::web::state::{Play, keep_plan, redraft_undone, use_hints};
use crate::web::ui::lazy::{Close, in_part, lazy};
use crate::web::ui::widgets::keyed;

pub fn table<S: Board>(play: Play) -> AnyView {
    set_board_style(S::STYLE);
    let board = BoardContext::<S>::new(play, use_hints());
    let BoardContext { view, draft, .. } = board;
    let is_over = Memo::new(move |_| view.read().is_over());
    let is_reviewing = Memo::new(move |_| play.interface.panel() == Panel::Review);
    if S::REDRAFTS_UNDONE {
        redraft_undone::<S>(play.game, draft, S::idle);
    } else if !S::KEEPS_DRAFT {
        play.game.on_change(move || draft.set(S::idle()));
    }
    if S::BUILDS_DRAFT {
        keep_plan::<S>(play.game, draft);
    }
    let warning = Memo::new(move |_| S::warning(&view.read()));
    let has_end_screen = Memo::new(move |_| is_over.get() && !is_reviewing.get());
    let end_screen = move || has_end_screen.get().then(|| end_screen(play));
    view! {
        <div class="table" class:over=is_over>
            <Guide tips=S::GUIDE />
            {end_screen}
            <div class="board" inert=move || is_over.get() || is_reviewing.get()>
                {S::board(board)}
            </div>
            {side_panel(play)}
            <Dock
                warning
                has_helps=true
                own_button=S::dock_button(board)
                next=S::NEXT
                on_next=Callback::new(move |()| board.act(draft.get_untracked()))
            />
            <Standings />
            <Show when=move || {
                play.mode.shows(Part::Charts)
            }>{progress_charts(S::REWARD_UNIT, S::REWARD_MARK)}</Show>
        </div>
    }
    .into_any()
}

pub fn side_panel(play: Play) -> AnyView {
    let close = Callback::new(move |()| play.interface.show_panel(Panel::Controls));
    let show = move || match play.interface.peek_panel() {
        Panel::Controls => ().into_any(),
        panel => lazy(Some(Close::Panel(close)), load_panels, move |make| make(panel)),
    };
    // On a phone the panel would cover the end screen's buttons.
    play.game.on_step(move || {
        if play.game.peek(Episode::status).done && is_narrow() {
            close.run(());
        }
    });
    keyed(move || play.interface.panel() as u64, show)
}

in_part!(
    extras,
    fn load_panels() -> fn(Panel) -> AnyView {
        |panel| {
            if panel == Panel::Review { ReviewPanel().into_any() } else { WatchPanel().into_any() }
        }
    }
);
