//! Moving a product without dragging it.

use leptos::prelude::*;

use super::parts::source;
use crate::agent::grocery::planner::Forecast;
use crate::sim::{Money, PLACEMENT_FEE, Zone};
use crate::web::boards::common::floor::{Mover, Spot};
use crate::web::boards::grocery::desk::{Desk, likely_span};
use crate::web::browser::dom::focus_soon;

pub fn tab(Desk { board, shop, .. }: Desk, id: usize) -> AnyView {
    let earns = move |id: usize, zone: Zone| {
        let margin =
            board.with_forecast(id, |it| Forecast { zone, ..it.clone() }.margin_at(it.price));
        format!("{:.0}", shop.read().scenario.currency.of(Money::nearest(margin)))
    };
    let choice = move |spot: Spot| {
        let label = match spot.product {
            Some(other) => format!("Swap with {} ({})", board.name(other), earns(other, spot.zone)),
            None => format!("Move to the {}", spot.zone.name().to_lowercase()),
        };
        let choose = move |_| {
            untrack(|| board.drop_at(id, spot));
            focus_soon("#chosen-product");
        };
        view! {
            <button class="vanishes" on:click=choose>
                {label}
            </button>
        }
    };
    let row = move |zone: Zone| {
        let others = match (board.zone_of(id) == zone, board.has_room(zone)) {
            (true, _) => vec![],
            (_, true) => vec![None],
            _ => board.products_in(zone).into_iter().map(Some).collect(),
        };
        let wanted = board
            .with_forecast(id, |it| likely_span(Forecast { zone, ..it.clone() }.daily(it.price)));
        view! {
            <div class="lever" role="group" aria-label=zone.name()>
                <div class="lever-head">
                    <h3>{zone.name()}{others.is_empty().then_some(": it is here")}</h3>
                    <p>{format!("{wanted} a day, earning about {}", earns(id, zone))}</p>
                </div>
                <div class="swaps">
                    {others
                        .into_iter()
                        .map(|product| choice(Spot { zone, product }))
                        .collect_view()}
                </div>
            </div>
        }
    };
    let caption = move || {
        let shop = shop.read();
        let fee = shop.scenario.currency.brief(PLACEMENT_FEE);
        format!(
            "Moving a product costs {fee}. {} what it would sell and earn a day in each zone. The brackets show what the other product earns there.",
            source(shop.item(id))
        )
    };
    view! {
        <p class="aside">{caption}</p>
        {move || Zone::ALL.map(row)}
    }
    .into_any()
}
