//! The ten decisions. Each shows what it would change at once, at the chosen amount.

use leptos::prelude::*;

use crate::sim::Money;
use crate::sim::strategy::{Decision, Move, Strategy};
use crate::web::ui::widgets::{flag, icon, with_unbroken_amounts};

#[component]
pub fn Decisions(
    game: Memo<Strategy>,
    draft: RwSignal<Move>,
    amount: RwSignal<u32>,
) -> impl IntoView {
    let card = move |decision: Decision| {
        let is_chosen = move || draft.get().decision == decision;
        let chosen = move || Move::new(decision, amount.get());
        let effect = |(text, is_welcome): (String, bool)| {
            let (class, symbol) = if is_welcome { ("good", "check") } else { ("loss", "close") };
            view! { <span class=class>{icon(symbol)}" "{with_unbroken_amounts(&text)}</span> }
        };
        let effects = move || {
            let effects = effects(&game.read(), chosen());
            (
                effects.is_empty().then_some(" No effect at this amount."),
                effects.into_iter().map(effect).collect_view(),
            )
        };
        view! {
            <button
                aria-pressed=move || flag(is_chosen())
                on:click=move |_| {
                    draft.set(untrack(|| if is_chosen() { Move::WAIT } else { chosen() }))
                }
            >
                <b>{decision.title()}</b>
                {effects}
            </button>
        }
    };
    let cards = Decision::ALL
        .into_iter()
        .filter(|decision| *decision != Decision::Wait)
        .map(card)
        .collect_view();
    view! {
        <div class="decisions" role="group" aria-label="Decisions">
            {cards}
        </div>
    }
}

/// Each change in words, and whether it is good for the company. The good ones come first.
fn effects(game: &Strategy, chosen: Move) -> Vec<(String, bool)> {
    let (before, after) = (game.company, game.after(chosen));
    let money = |name, change: f64, is_welcome| {
        (change.abs() >= 1.0)
            .then(|| (format!("{name} {:+.0}", Money::nearest(change)), is_welcome))
    };
    let points = |name, change: f64| {
        (change.abs() >= 0.0005)
            .then(|| (format!("{name} {:+.1}", change * 100.0).replace('-', "−"), change > 0.0))
    };
    let mut effects: Vec<(String, bool)> = [
        money("Revenue", after.revenue - before.revenue, after.revenue > before.revenue),
        money("Costs", after.costs - before.costs, after.costs < before.costs),
        points("Share", after.share - before.share),
        points("Satisfaction", after.satisfaction - before.satisfaction),
        points("Quality", after.quality - before.quality),
        points("Later growth", after.research_growth[2] - before.research_growth[2]),
    ]
    .into_iter()
    .flatten()
    .collect();
    effects.sort_by_key(|(_, is_welcome)| !is_welcome);
    effects
}
