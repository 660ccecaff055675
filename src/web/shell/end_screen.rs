//! How the game came out, and what to play next. Undo and the charts stay within reach.

use leptos::prelude::*;

use crate::game::Episode;
use crate::sim::wording::count;
use crate::sim::{Standing, registry};
use crate::web::classroom::HandIn;
use crate::web::embed::is_embedded;
use crate::web::play::{Panel, fresh_seed, use_play};
use crate::web::widgets::{art, focus_soon, icon};

#[component]
pub fn EndScreen(summary: AnyView, another: &'static str) -> impl IntoView {
    let play = use_play();
    let (task, seed, end) =
        play.peek(|episode| (episode.task(), episode.seed(), episode.standing()));
    let next_task = registry::tasks().skip_while(|other| other.id != task.id).nth(1);
    let is_scenario = play.peek(|episode| episode.setup().scenario().is_some());
    // An embed that took the focus would scroll the article to itself.
    if !is_embedded() || document().has_focus() == Ok(true) {
        focus_soon("#verdict");
    }

    let then_play = move |start: &dyn Fn()| {
        start();
        focus_soon(".dock .next");
        window().scroll_to_with_x_and_y(0.0, 0.0);
    };
    let next_button = next_task.map(|next| {
        let start = move || _ = Episode::start(next.id, None).map(|episode| play.begin(episode));
        view! {
            <button hidden=move || !play.shows("tasks") class:primary=end.success on:click=move |_| then_play(&start)>"Next task: "{next.title}</button>
        }
    });
    view! {
        <section class="end-screen" class:won=end.success aria-labelledby="verdict">
            <div class="end-card">
                <div class="verdict">
                    {art("picture", if end.success { "trophy" } else { "closed" })}
                    <h2 id="verdict" tabindex="-1">{if end.success { "Target reached" } else { "Target missed" }}</h2>
                    <p class="figure">{end.result_in_words()}</p>
                    <p>{against_target(end)}</p>
                    <p class="score" hidden=end.profit_target.is_none()>"Score "<b>{format!("{:.2}", if end.success { end.score } else { end.score.min(0.99) })}</b></p>
                </div>
                {summary}
                <Show when=move || play.is_challenge()><div class="hand-in"><HandIn /></div></Show>
                <div class="end-buttons">
                    <button hidden=move || !play.shows("review") on:click=move |_| play.panel.set(Panel::Review)>{icon("search")}"Review"</button>
                    <button class:primary=!end.success on:click=move |_| then_play(&|| play.restart(seed))>"Play again"</button>
                    <button hidden=move || !play.shows("tasks") on:click=move |_| then_play(&|| play.restart(fresh_seed()))>
                        {if is_scenario { "New seed" } else { another }}
                    </button>
                    {next_button}
                </div>
            </div>
        </section>
    }
}

fn against_target(end: Standing) -> String {
    let days = count(end.step, end.step_name);
    match end.profit.zip(end.profit_target) {
        Some((profit, target)) if end.success => {
            format!("{} over the {} target, in {days}.", profit - target, target.brief())
        }
        Some((profit, target)) => {
            format!("{} short of the {} target, after {days}.", target - profit, target.brief())
        }
        None => format!("Your score out of 1, after {days}."),
    }
}
