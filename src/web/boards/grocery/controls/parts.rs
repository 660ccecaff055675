//! What several tabs use.

use leptos::prelude::*;

use crate::agent::grocery::planner::Forecast;
use crate::sim::grocery::{Item, Law, Outlook};
use crate::web::boards::grocery::desk::{likely_span, span};
use crate::web::ui::widgets::flag;

/// What a preview rests on.
pub fn source(item: Item<'_>) -> &'static str {
    match item.product.demand {
        Outlook::Hidden(_) => "Estimate from your sales:",
        Outlook::Known(_) => "Estimate:",
    }
}

/// A sentence on how much is wanted at the forecast's price and in its zone.
pub fn demand(forecast: &Forecast<'_>) -> String {
    let (daily, law) = (forecast.daily(forecast.price), forecast.belief.law);
    let Outlook::Known(known) = forecast.item.product.demand else {
        return format!(
            "{} {} wanted on an average day.",
            source(forecast.item),
            likely_span(daily)
        );
    };
    match (law, [0.1, 0.9].map(|luck| f64::from(law.draw(daily.mean, luck)))) {
        (Law::Uniform { low, high }, _) if daily.mean == known.mean => {
            format!("A day's demand is from {low} to {high}, and each number is equally likely.")
        }
        (_, [low, high]) if low == high => format!("{low} wanted a day."),
        (_, range) => format!(
            "{} wanted on 8 days in 10, and {} on average.",
            span(range),
            span([daily.mean; 2])
        ),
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
