//! The shop floor: three zones of shelves.

use leptos::prelude::*;

use super::card::Card;
use super::controls::move_preview;
use super::drag::{Drag, DragPreview};
use super::shop::Shop;
use super::shoppers::Shoppers;
use crate::sim::ordering::sort_short;
use crate::sim::store::{ProductId, Store, Zone};
use crate::sim::wording::{count, percent};
use crate::web::ui::widgets::{art, icon};

#[component]
pub fn Floor(shop: Shop, drag: Drag) -> impl IntoView {
    let layout = Memo::new(move |_| shop.store.with(arrange));
    let zone = move |zone: Zone| {
        let products = Memo::new(move |_| layout.read()[zone.index()].clone());
        view! { <Shelves shop drag zone products /> }
    };
    view! {
        <div
            class="floor"
            class:dragging=move || drag.product().is_some()
            // This must be listening before a touch begins, or the browser scrolls without asking.
            on:touchmove=move |event| drag.hold_page_still(&event)
        >
            {Zone::ALL.map(zone).into_iter().collect_view()}
            <Shoppers shop />
            <DragPreview shop drag />
        </div>
    }
}

/// The products shown in each zone. One that has left the shelves is shown where it would return.
fn arrange(store: &Store) -> [Vec<ProductId>; 3] {
    let mut zones: [Vec<ProductId>; 3] = Default::default();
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
        zones[zone.index()].push(item.id);
    }
    zones.iter_mut().for_each(|ids| sort_short(ids, |id| *id));
    zones
}

#[component]
fn Shelves(shop: Shop, drag: Drag, zone: Zone, products: Memo<Vec<ProductId>>) -> impl IntoView {
    let occupancy = move || {
        let count = shop.store.read().occupancy(zone);
        zone.capacity()
            .map_or_else(|| "no limit".into(), |capacity| format!("{count} of {capacity} places"))
    };
    let empty_places = move || {
        let shown = products.read().len();
        let place = |_| {
            view! {
                <div class="place" aria-hidden="true">
                    "Free place"
                </div>
            }
        };
        (shown..zone.capacity().unwrap_or(1)).map(place).collect_view()
    };
    let offer = Memo::new(move |_| {
        let id = drag.product()?;
        shop.with_item(id, |store, item| {
            (item.shelf.zone != zone).then(|| move_preview(store, item, zone))
        })
    });
    let verdict = move || {
        offer.read().as_ref().map(|offer| if offer.is_ok() { "accepts" } else { "refuses" })
    };
    let offer_label = move || {
        let (symbol, text) = match offer.get()? {
            Ok(effect) => ("check", format!("Drop here: {effect}")),
            Err(reason) => ("close", reason),
        };
        Some(view! { <p class="offer">{icon(symbol)}{text}</p> })
    };
    view! {
        <section
            class="zone"
            class:under-pointer=move || drag.zone() == Some(zone)
            data-zone=zone.to_string()
            data-drop=verdict
            aria-label=format!("Zone {zone}, {}", zone.name())
        >
            <div class="zone-sign">
                <h2>{zone.name()}</h2>
                <p class="pull">{format!("×{:.1}", zone.multiplier())}<span>" attention"</span></p>
                <p>{occupancy}</p>
            </div>
            <div class="shelves">
                <For
                    each=move || products.get()
                    key=|id| *id
                    children=move |id| view! { <Card shop drag id /> }
                />
                {empty_places}
                {(zone == Zone::Entrance).then(|| view! { <Doorway shop /> })}
            </div>
            {offer_label}
        </section>
    }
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
            format!("{} walk out.", percent(store.walk_out_share()))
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
