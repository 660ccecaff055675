//! One zone of shelves.

use leptos::prelude::*;

use super::whole::Floor;
use crate::sim::Zone;
use crate::web::ui::widgets::icon;

pub struct Shelves {
    pub zone: Zone,
    /// The cards to show.
    pub products: Memo<Vec<usize>>,
    /// How many of them hold a place.
    pub occupancy: Signal<usize>,
    pub card: Callback<usize, AnyView>,
    /// What stands beside the cards.
    pub beside: AnyView,
}

pub fn cards(products: Memo<Vec<usize>>, card: Callback<usize, AnyView>) -> AnyView {
    view! { <For each=move || products.get() key=|id| *id children=move |id| card.run(id) /> }
        .into_any()
}

pub fn zone(
    Floor { drag, .. }: Floor,
    Shelves { zone, products, occupancy, card, beside }: Shelves,
) -> AnyView {
    let occupancy = move || {
        let count = occupancy.get();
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
    let offer = Memo::new(move |_| drag.offer(zone));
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
            class:under-pointer=move || drag.spot().is_some_and(|spot| spot.zone == zone)
            data-zone=zone.to_string()
            data-drop=verdict
            aria-label=format!("Zone {zone}, {}", zone.name())
        >
            <div class="zone-sign" data-term="Zone">
                <h2>{zone.name()}</h2>
                <p class="pull">{format!("×{:.1}", zone.multiplier())}<span>" attention"</span></p>
                <p>{occupancy}</p>
            </div>
            <div class="shelves">{cards(products, card)} {empty_places} {beside}</div>
            {offer_label}
        </section>
    }
    .into_any()
}
