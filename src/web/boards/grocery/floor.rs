//! The shop floor, as today's plan would leave it.

use leptos::prelude::*;

use super::card::card;
use super::desk::Desk;
use super::street::street;
use crate::sim::Zone;
use crate::sim::grocery::{Shelf, Shop};
use crate::web::boards::common::floor::{self, Sales, Shelves, Traffic, cards, shoppers};

pub fn floor(desk: Desk, nudge: AnyView) -> AnyView {
    let card = Callback::new(move |id| card(desk, id));
    let products_in = move |zone| Memo::new(move |_| desk.board.products_in(zone));
    let zone = move |zone: Zone| {
        let products = products_in(zone);
        let occupancy = Signal::derive(move || products.read().len());
        floor::zone(desk.floor, Shelves { zone, products, occupancy, card, beside: ().into_any() })
    };
    let shelves = if desk.shop.read_untracked().scenario.has_zones() {
        Zone::ALL.map(zone).into_iter().collect_view().into_any()
    } else {
        view! {
            <section class="zone undivided" aria-label="Products">
                <div class="shelves">{cards(products_in(Zone::Aisle), card)}</div>
            </section>
        }
        .into_any()
    };
    floor::floor(
        desk.floor,
        (street(desk), nudge, shelves, shoppers(desk.board, traffic)).into_any(),
    )
}

/// The customers who found an empty shelf are just what the owner does not see.
fn traffic(shop: &Shop) -> Traffic {
    let sales = |shelf: &Shelf| {
        let units = shelf.latest.units;
        Sales { sold: units.sold, lost: 0, expired: units.expired, delivered: units.delivered }
    };
    Traffic { sales: shop.shelves.iter().map(sales).collect(), walk_outs: 0 }
}
