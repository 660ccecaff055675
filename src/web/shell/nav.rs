//! The four ways in: Play, Learn, Watch and Teach.

use leptos::ev::MouseEvent;
use leptos::prelude::*;

use crate::game::Part;
use crate::web::browser::dom::focus_soon;
use crate::web::logic::interface::{DialogKind, Panel};
use crate::web::state::progress::Progress;
use crate::web::state::use_play;
use crate::web::ui::widgets::icon;

/// They are links, so that each can be opened in a new tab. In this tab they keep the game.
#[component]
pub fn Nav() -> impl IntoView {
    let play = use_play();
    let link = move |symbol, name: &'static str, href: &'static str, dialog: Option<DialogKind>| {
        let follow = move |event: MouseEvent| {
            if event.ctrl_key() || event.meta_key() || event.shift_key() {
                return;
            }
            event.prevent_default();
            match dialog {
                Some(dialog) => play.interface.open_dialog(dialog),
                None => {
                    play.interface.show_panel(Panel::Watch);
                    focus_soon(".watch .run");
                }
            }
        };
        let is_hidden = move || dialog.is_none() && !play.mode.shows(Part::Watch);
        let is_new = move || {
            dialog == Some(DialogKind::Lessons)
                && !play.game.status().done
                && !Progress::has_finished_any()
        };
        view! {
            <a class:new=is_new href=href hidden=is_hidden on:click=follow>
                {icon(symbol)}
                {name}
            </a>
        }
    };
    view! {
        <nav aria-label="Main">
            {link("play", "Play", "#open=games", Some(DialogKind::Games))}
            {link("star", "Learn", "#open=lessons", Some(DialogKind::Lessons))}
            {link("robot", "Watch", "#task=grocery/month&agent=planner", None)}
            {link("person", "Teach", "#open=teach", Some(DialogKind::Teach))}
        </nav>
    }
}
