//! The route from the supplier to the customer, showing where each shipment is today.

use leptos::prelude::*;

use crate::sim::supply::{Order, Supply};
use crate::sim::wording::count;
use crate::web::ui::widgets::{art, icon};

/// The most boxes that are drawn.
const RACK: u32 = 60;

#[component]
pub fn Pipeline(supply: Memo<Supply>, order: RwSignal<Order>) -> impl IntoView {
    let lead_time = supply.read_untracked().market.lead_time;
    // Keyed by the day of arrival, so that a ship sails on from one day to the next.
    let arrivals = move || (1..lead_time).map(|days| supply.read().step + days).collect::<Vec<_>>();
    let ship = move |arrival: u32| {
        let days = move || arrival.saturating_sub(supply.read().step);
        let units = move || {
            days()
                .checked_sub(1)
                .and_then(|slot| supply.read().pipeline.get(slot as usize).copied())
                .unwrap_or(0)
        };
        view! {
            <li
                hidden=move || units() == 0
                style:left=move || format!("{}%", 100 - 100 * days().min(lead_time) / lead_time)
            >
                {art("picture", "ship")}
                <b>{move || units().to_string()}</b>
                <span>{move || format!(" in {}", count(days(), "day"))}</span>
            </li>
        }
    };
    let loading = move |picture: &'static str, units: fn(Order) -> u32| {
        move || {
            let units = units(supply.read().affordable(order.get()));
            (units > 0).then(|| {
                view! {
                    <li class="loading">
                        {art("picture", picture)}<b>{units.to_string()}</b><span>" today"</span>
                    </li>
                }
            })
        }
    };
    let rack = move || {
        let (stock, demand) =
            supply.with(|supply| (supply.stock, supply.market.demand(supply.step)));
        let class = |unit: u32| match (unit <= stock, unit <= *demand.end()) {
            (true, true) => "held",
            (true, false) => "spare",
            (false, _) => "short",
        };
        (1..=stock.max(*demand.end()).min(RACK))
            .map(|unit| view! { <i class=class(unit) /> })
            .collect_view()
    };
    let demand = move || supply.with(|supply| supply.market.demand(supply.step));
    view! {
        <section class="chain" aria-label="The chain">
            <div class="stop">{art("picture", "factory")}<h2>"Supplier"</h2></div>
            <div class="lanes">
                <ul class="lane air" aria-label="By air">
                    {loading("plane", |order| order.expedited)}
                </ul>
                <ul class="lane sea" aria-label="By ship">
                    {loading("ship", |order| order.standard)}
                    <For each=arrivals key=|day| *day children=ship />
                </ul>
            </div>
            <div class="stop depot">
                <div class="rack" aria-hidden="true">
                    {rack}
                </div>
                <h2 data-term="In stock">
                    <b>{move || supply.read().stock.to_string()}</b>
                    " in stock"
                </h2>
                <p class="aside" data-term="Demand">
                    {icon("person")}
                    {move || format!(" {} to {} wanted today", demand().start(), demand().end())}
                </p>
            </div>
        </section>
    }
}
