//! What the page has to tell the player: a failure, a remark, or how far a game has loaded.

use leptos::prelude::*;

use crate::game::Episode;
use crate::web::browser::dom::focus_soon;
use crate::web::features::export::download_replay;
use crate::web::logic::interface::Notice;
use crate::web::state::use_play;
use crate::web::ui::dialog::Dialog;
use crate::web::ui::widgets::{button, icon};

#[component]
pub fn NoticeBar() -> impl IntoView {
    let play = use_play();
    let start_over = move || {
        play.restart(play.game.peek(Episode::seed));
        focus_soon(".dock .next");
    };
    move || {
        let (role, symbol, text, offer) = match play.interface.notice()? {
            Notice::Failure(text) => ("alert", "warning", text, None),
            Notice::Remark(text) => ("status", "bulb", text, None),
            Notice::GoingOn => {
                let text = if untrack(|| play.mode.is_challenge()) {
                    "This challenge was begun here before."
                } else {
                    "This is your saved game."
                };
                ("status", "flag", text.into(), Some(button("undo", "Start over", start_over)))
            }
            Notice::NotSaved => {
                let text = "Not saved: the browser's storage is full.";
                let download = button("download", "Download", move || download_replay(play));
                ("alert", "warning", text.into(), Some(download))
            }
        };
        Some(view! {
            <div class="notice" data-kind=role>
                {icon(symbol)}
                <p role=role>{text}</p>
                {offer}
                <button
                    class="quiet"
                    aria-label="Dismiss"
                    on:click=move |_| play.interface.dismiss_notice()
                >
                    {icon("close")}
                </button>
            </div>
        })
    }
}

#[component]
pub fn LoadingDialog() -> impl IntoView {
    let loader = use_play().loader;
    view! {
        <Show when=move || loader.progress().is_some()>
            <Dialog title="Opening a large game" on_close=Callback::new(move |()| loader.cancel())>
                <progress aria-label="Moves played" value=move || loader.progress() />
                {button("close", "Cancel", move || loader.cancel())}
            </Dialog>
        </Show>
    }
}
