//! The shop's sign: which game this is, the day, and how near the target.

use leptos::prelude::*;

use super::{DialogKind, Shade};
use crate::game::Episode;
use crate::web::play::use_play;
use crate::web::widgets::{art, flag, icon};

#[component]
pub fn Header() -> impl IntoView {
    let play = use_play();
    let pick =
        move |_| play.dialog.set(untrack(|| play.shows("tasks")).then_some(DialogKind::Games));
    let day = move || {
        let status = play.status();
        (status.step + u32::from(!status.done)).to_string()
    };
    let progress = move || {
        let status = play.status();
        match status.printed_profit_and_target() {
            Some((profit, target)) => (profit.to_string(), format!(" of {}", target.brief())),
            None => (format!("{:.2}", status.printed_score(0.01)), " score".into()),
        }
    };
    let other_shade = move || play.theme.shade().other();
    view! {
        <header class="sign">
            <h1>{art("picture", "shop")}<span>"Store Manager"</span></h1>
            <button class="game-choice" aria-haspopup="dialog" aria-disabled=move || flag(!play.shows("tasks")) on:click=pick>
                <span class="unseen">"Change task or seed: "</span>
                <b>{move || play.with(|episode| episode.title().to_owned())}</b>
                <span>" seed " {move || play.with(Episode::seed).to_string()}</span>
                {move || play.shows("tasks").then(|| icon("down"))}
            </button>
            <p class="day">{move || play.status().name_step("")}<b>{day}</b> " of " {move || play.status().last_step.to_string()}</p>
            <div class="takings" class:met=move || play.status().success>
                <p><span class="unseen">"Result "</span><b>{move || progress().0}</b>{move || progress().1}</p>
                <div class="meter"><i style:width=move || format!("{:.1}%", play.status().score * 100.0) /></div>
            </div>
            <Show when=move || play.shows("share")>
                <button class="quiet share" aria-haspopup="dialog" on:click=move |_| play.dialog.set(Some(DialogKind::Share))>
                    {icon("share")}<span>"Share"</span>
                </button>
            </Show>
            <button
                class="quiet shade"
                aria-label=move || format!("Use the {} theme", other_shade().name())
                on:click=move |_| play.theme.toggle()
            >
                {move || icon(if other_shade() == Shade::Dark { "moon" } else { "sun" })}
            </button>
        </header>
    }
}
