//! What can be done with the chosen product. Each control says beforehand what it will do.

mod action;
mod discount;
mod place;
mod restock;

use leptos::prelude::*;

pub use place::move_preview;

use super::shop::Shop;
use crate::sim::View;
use crate::sim::store::{Item, ProductId, Store};
use crate::sim::wording::count;
use crate::web::boards::common::floor::{chosen_heading, close_while_loading, product_controls};
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::icon;
use discount::Discounts;
use place::Moves;
use restock::Restock;

pub fn controls(shop: Shop) -> AnyView {
    let close = close_while_loading(shop.floor);
    product_controls(shop.floor, move |selected| match selected.map(|id| ProductId(id as u16)) {
        Some(id) => lazy(close, load, move |draw| draw(shop, id)),
        None => view! { <HowItWorks shop /> }.into_any(),
    })
}

in_part!(
    store_controls,
    pub fn load() -> fn(Shop, ProductId) -> AnyView {
        |shop, id| view! { <Chosen shop id /> }.into_any()
    }
);

#[component]
fn Chosen(shop: Shop, id: ProductId) -> impl IntoView {
    let name = untrack(|| shop.with_item(id, |_, item| item.product.name.to_string()));
    view! {
        {chosen_heading(
            shop.floor,
            name,
            Signal::derive(move || shop.with_item(id, about)),
            ().into_any(),
        )}
        {shop.board.offers("restock").then(|| view! { <Restock shop id /> }.into_any())}
        {shop.board.offers("discount").then(|| view! { <Discounts shop id /> }.into_any())}
        {shop.board.offers("place").then(|| view! { <Moves shop id /> }.into_any())}
    }
}

#[component]
fn HowItWorks(shop: Shop) -> impl IntoView {
    let (restock, discount) = if shop.store.read_untracked().rules().is_classic() {
        (
            "Each unit you reorder has an ordering fee, on top of its cost. Reorder what has a high margin.",
            "The price stays lower for the rest of the game, but it brings more customers for one day only.",
        )
    } else {
        (
            "Each delivery is fresh. The oldest units sell first, and you lose the cost of any that expire.",
            "Brings customers who would leave without buying. It lasts until the oldest units are gone.",
        )
    };
    let lever = |lever, symbol, name: &'static str, text: &'static str| {
        let is_off = !shop.board.offers(lever);
        view! {
            <li hidden=is_off>
                {icon(symbol)}<p>
                    <b>{name}</b>
                    " "
                    {text}
                </p>
            </li>
        }
    };
    view! {
        <div class="how-it-works">
            <h2>"Pick a product"</h2>
            <p class="aside">"You have one action a day, or none."</p>
            <ul>
                {lever("restock", "van", "Restock", restock)}
                {lever("discount", "tag", "Discount", discount)}
                {lever(
                    "place",
                    "move",
                    "Move",
                    "The nearer the entrance, the more customers notice it.",
                )}
            </ul>
        </div>
    }
}

/// It spells out the figures that the card shows as icons.
fn about(store: &Store, item: Item<'_>) -> String {
    let mut parts = vec![format!("Costs you {}", item.product.cost_price)];
    parts.extend(
        (store.current_step() > 0).then(|| format!("sold {} yesterday", item.shelf.last_day.sold)),
    );
    parts.extend(
        (!store.rules().is_classic()).then(|| format!("elasticity {:.1}", item.product.elasticity)),
    );
    let lots = store.lots(item.id).take(5).enumerate().map(|(place, lot)| {
        let verb = match (place, lot.units) {
            (0, 1) => " expires",
            (0, _) => " expire",
            _ => "",
        };
        format!("{}{verb} in {}", lot.units, count(lot.expiry_step - store.current_step(), "day"))
    });
    parts.extend(Some(lots.collect::<Vec<_>>().join(", ")).filter(|lots| !lots.is_empty()));
    parts.join(" · ")
}
