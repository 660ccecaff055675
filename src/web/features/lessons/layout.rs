//! The lever of a lesson about places: tap two products to swap them.

use leptos::prelude::*;

use super::sitting::Sitting;
use crate::sim::grocery::{Change, Outlook};
use crate::sim::{Cents, PLACEMENT_FEE, Zone};
use crate::web::boards::picture_for;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::{art, flag};

pub fn layout(sitting: Sitting) -> AnyView {
    let (shop, picked) = (sitting.board.view, RwSignal::new(None::<usize>));
    let zone_of = move |id: usize| sitting.intent(id).zone.unwrap_or(shop.read().shelves[id].zone);
    let tap = move |id: usize| {
        let Some(other) =
            picked.get_untracked().filter(|other| untrack(|| zone_of(*other) != zone_of(id)))
        else {
            return picked.update(|picked| *picked = Some(id).filter(|id| *picked != Some(*id)));
        };
        for (id, zone) in untrack(|| [(id, zone_of(other)), (other, zone_of(id))]) {
            let is_a_move = shop.read_untracked().shelves[id].zone != zone;
            sitting.plan(id, is_a_move.then_some(Change::Zone(zone)));
        }
        picked.set(None);
        focus_soon(format!("[data-product='{id}']"));
    };
    let tile = move |id: usize| {
        let shop = shop.read_untracked();
        let product = shop.item(id).product;
        let daily = match product.demand {
            Outlook::Known(demand) => format!("{} a day", demand.mean),
            Outlook::Hidden(_) => String::new(),
        };
        view! {
            <button
                class="vanishes"
                data-product=id
                aria-pressed=move || flag(picked.get() == Some(id))
                on:click=move |_| tap(id)
            >
                {art("picture", &picture_for(&product.name))}
                <b>{shop.name(id)}</b>
                <span data-term="Margin">
                    {format!("{} margin", shop.amount(Cents::nearest(product.margin())))}
                </span>
                <span data-term="Demand">{daily}</span>
            </button>
        }
    };
    let zone = move |zone: Zone| {
        let there = move || {
            (0..shop.read().shelves.len()).filter(|id| zone_of(*id) == zone).collect::<Vec<_>>()
        };
        view! {
            <div class="places" role="group" aria-label=zone.name()>
                <h2 data-term="Zone">
                    {zone.name()}<span>{format!(" demand × {}", zone.multiplier())}</span>
                </h2>
                <For each=there key=|id| *id children=tile />
            </div>
        }
    };
    let advice = move || match (picked.get(), sitting.board.draft.read().0.len()) {
        (Some(id), _) => {
            format!("Now tap a product in another zone, to swap it with {}.", shop.read().name(id))
        }
        (None, 0) => "Tap two products to swap them. Each shows its demand in the aisle.".into(),
        (None, moves) => format!(
            "These moves cost {}. They are made on the next day that you play.",
            shop.read().amount(PLACEMENT_FEE.times(moves as u64))
        ),
    };
    view! {
        <p class="aside advice" role="status">
            {advice}
        </p>
        {Zone::ALL.map(zone)}
    }
    .into_any()
}
