//! The last day's till roll.

use leptos::prelude::*;

use super::Shop;
use crate::sim::Money;
use crate::sim::store::Store;

#[component]
pub fn Receipt(shop: Shop) -> impl IntoView {
    let roll = move |_| shop.store.with_untracked(roll);
    view! {
        <section class="receipt" aria-label="Receipt">
            // Keyed by the day, so that each is printed afresh.
            <For each=move || [shop.store.read().current_step()] key=|day| *day children=roll />
        </section>
    }
}

fn roll(store: &Store) -> impl IntoView + use<> {
    let (day, ledger) = (store.current_step(), store.last_day());
    let line = |name: String, amount: Money| {
        view! { <div class:nil={amount == Money::ZERO}><dt>{name}</dt><dd>{amount.to_string()}</dd></div> }
    };
    let missed = match (ledger.lost_sales, ledger.walk_outs) {
        (0, 0) => String::new(),
        (lost, 0) => format!("{lost} found none left"),
        (0, walked) => format!("{walked} walked out"),
        (lost, walked) => format!("{walked} walked out, {lost} found none"),
    };
    let profit = ledger.profit();
    view! {
        <div class="receipt-head">
            <h2>{if day == 0 { "No sales yet".into() } else { format!("Day {day}") }}</h2>
            <p>{missed}</p>
        </div>
        <dl>
            {line(format!("Sales × {}", ledger.units_sold), ledger.revenue)}
            {ledger.costs().map(|(name, cost)| line(name.into(), -cost)).into_iter().collect_view()}
            <div class="total" class:loss={profit < Money::ZERO}><dt>"Profit"</dt><dd>{format!("{profit:+}")}</dd></div>
        </dl>
    }
}
