//! The shop floor: three zones of shelves.

use leptos::prelude::*;

use super::card::card;
use super::shop::Shop;
use crate::sim::ordering::sort_short;
use crate::sim::store::{ProductId, Store, Zone};
use crate::sim::wording::{count, percent};
use crate::web::boards::common::floor::{self, Sales, Shelves, Traffic, shoppers};
use crate::web::ui::widgets::art;

pub fn floor(shop: Shop) -> AnyView {
    let layout = Memo::new(move |_| shop.store.with(arrange));
    let zone = move |zone: Zone| {
        let shelves = Shelves {
            zone,
            products: Memo::new(move |_| layout.read()[zone.index()].clone()),
            occupancy: Signal::derive(move || shop.store.read().occupancy(zone)),
            card: Callback::new(move |id: usize| card(shop, ProductId(id as u16))),
            beside: (zone == Zone::Entrance).then(|| view! { <Doorway shop /> }).into_any(),
        };
        floor::zone(shop.floor, shelves)
    };
    let crowd = shoppers(shop.board, traffic);
    floor::floor(shop.floor, (Zone::ALL.map(zone).into_iter().collect_view(), crowd).into_any())
}

fn traffic(store: &Store) -> Traffic {
    let sales = store.items().map(|item| {
        let day = item.shelf.last_day;
        Sales {
            sold: day.sold.into(),
            lost: day.lost.into(),
            expired: day.expired,
            delivered: day.delivered.into(),
        }
    });
    Traffic { sales: sales.collect(), walk_outs: store.last_day().walk_outs }
}

/// The products shown in each zone. One that has left the shelves is shown where it would return.
fn arrange(store: &Store) -> [Vec<usize>; 3] {
    let mut zones: [Vec<usize>; 3] = Default::default();
    let holding = store.items().filter(|item| store.holds_place(*item));
    let sold_out =
        store.items().filter(|item| !store.holds_place(*item) && !store.is_expired(*item));
    let expired = store.items().filter(|item| store.is_expired(*item));
    for item in holding.chain(sold_out).chain(expired) {
        let fits = |zone: &Zone| {
            *zone >= item.shelf.zone
                && zone.capacity().is_none_or(|room| zones[zone.index()].len() < room)
        };
        let zone = Zone::ALL.into_iter().find(fits).unwrap_or(Zone::Back);
        zones[zone.index()].push(item.id.index());
    }
    zones.iter_mut().for_each(|ids| sort_short(ids, |id| *id));
    zones
}

#[component]
fn Doorway(shop: Shop) -> impl IntoView {
    let week = move || {
        let store = shop.store.read();
        let days: Vec<String> =
            store.week_ahead().skip(1).map(|customers| customers.to_string()).collect();
        (!store.scenario().traffic.is_empty()).then(|| format!("Then {}.", days.join(", ")))
    };
    let habit = move || {
        let store = shop.store.read();
        if store.rules().is_classic() {
            "Each buys one.".to_owned()
        } else {
            format!("{} buy nothing.", percent(store.walk_out_share()))
        }
    };
    let customers = move || count(shop.store.read().customers_today(), "customer");
    view! {
        <div class="doorway">
            <p>
                <b>{customers}</b>
                <span class="today">" today"</span>
                <span class="habit">" "{habit}</span>
                <span>" "{week}</span>
            </p>
            {art("picture", "doorway")}
        </div>
    }
}
