//! What several tabs use.

use leptos::prelude::*;

use crate::sim::grocery::{Item, Outlook};
use crate::web::ui::widgets::flag;

/// What a preview rests on.
pub fn source(item: Item<'_>) -> &'static str {
    match item.product.demand {
        Outlook::Hidden(_) => "Estimate from your sales:",
        Outlook::Known(_) => "Estimate:",
    }
}

/// A round step for a quantity of a product that sells `daily` units a day.
pub fn stride(daily: f64) -> u32 {
    let most = ((daily / 8.0) as u32).max(1);
    let power = 10_u32.pow(most.ilog10());
    if 5 * power <= most { 5 * power } else { power }
}

/// A button with a name and a figure, which is pressed while its value is the plan's.
pub fn tile(
    name: String,
    figure: Signal<String>,
    is_chosen: Signal<bool>,
    choose: impl Fn() + 'static,
) -> AnyView {
    view! {
        <button
            class="tile"
            aria-pressed=move || flag(is_chosen.get())
            on:click=move |_| untrack(&choose)
        >
            <b>{name}</b>
            " "
            <span>{figure}</span>
        </button>
    }
    .into_any()
}
