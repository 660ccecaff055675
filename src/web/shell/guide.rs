//! The goal, and tips that stay until they are dismissed or a game is well under way.

use leptos::prelude::*;

use crate::game::Episode;
use crate::web::play::use_play;
use crate::web::storage;
use crate::web::widgets::icon;

#[component]
pub fn Guide(tips: &'static [&'static str]) -> impl IntoView {
    let play = use_play();
    let setting = StoredValue::new(format!("guide/{}", play.peek(Episode::task).sim));
    let is_new = RwSignal::new(storage::setting(&setting.read_value()).is_none());
    let remember = move || _ = storage::set_setting(&setting.read_value(), "seen");
    // The tips go with the next game, not at once, so that nothing moves under a finger.
    play.on_step(move || {
        if play.peek(Episode::status).step as usize >= tips.len() {
            remember();
        }
    });
    let tip = move || tips[play.status().step as usize % tips.len()];
    let dismiss = move |_| {
        remember();
        is_new.set(false);
    };
    view! {
        <div class="brief">
            <p class="goal">{icon("flag")}{move || play.is_challenge().then_some("Challenge: ")}{play.peek(Episode::goal)}</p>
            <Show when=move || is_new.get() && play.shows("guide")>
                <div class="tip">
                    {icon("bulb")}
                    <p>{tip}</p>
                    <button class="quiet" aria-label="Hide tips" on:click=dismiss>{icon("close")}</button>
                </div>
            </Show>
        </div>
    }
}
