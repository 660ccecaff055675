//! The buttons that move time, always within reach of a thumb.

use leptos::prelude::*;

use crate::web::play::use_play;
use crate::web::widgets::{flag, icon};

#[component]
pub fn Dock(warning: Memo<Option<String>>, on_next: Callback<()>) -> impl IntoView {
    let play = use_play();
    let recap = move || {
        play.with(|episode| Some(format!("Day {}: {}", episode.standing().step, episode.recap()?)))
    };
    let is_over = move || play.standing().done;
    let next = move |_| {
        if !untrack(is_over) {
            on_next.run(());
        }
    };
    view! {
        <section class="dock" aria-label="Turn">
            <div class="news" role="status">
                <p class="recap">{recap}</p>
                {move || warning.get().map(|text| view! { <p class="caution">{icon("warning")}{text}</p> })}
            </div>
            <div class="dock-buttons">
                <button aria-disabled=move || flag(play.standing().step == 0) on:click=move |_| play.undo()>
                    {icon("undo")}"Undo"
                </button>
                <button class="primary next" aria-disabled=move || flag(is_over()) on:click=next>
                    "Next day"{icon("next")}
                </button>
            </div>
        </section>
    }
}
