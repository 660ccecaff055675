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
use crate::web::boards::common::floor::{chosen_heading, product_controls};
use crate::web::ui::widgets::icon;
use discount::Discounts;
use place::Moves;
use restock::Restock;

pub fn controls(shop: Shop) -> AnyView {
    product_controls(shop.floor, move |selected| match selected.map(|id| ProductId(id as u16)) {
        Some(id) => view! { <Chosen shop id /> }.into_any(),
        None => view! { <HowItWorks shop /> }.into_any(),
    })
}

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
        <Restock shop id />
        <Discounts shop id />
        <Moves shop id />
    }
}

#[component]
fn HowItWorks(shop: Shop) -> impl IntoView {
    let (restock, discount) = if shop.store.read_untracked().rules().is_classic() {
        (
            "You pay when you order and again when it sells, so only a wide margin is worth it.",
            "The cut is for good, but draws more customers for one day only. It seldom pays.",
        )
    } else {
        (
            "Each delivery is a fresh lot. The oldest sells first, and what expires is your loss.",
            "Wins over customers who would walk out, until the oldest lot is gone.",
        )
    };
    let lever = |symbol, name: &'static str, text: &'static str| {
        view! {
            <li>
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
                {lever("van", "Restock", restock)} {lever("tag", "Discount", discount)}
                {lever("move", "Move", "The nearer the entrance, the more customers notice it.")}
            </ul>
        </div>
    }
}

fn about(store: &Store, item: Item<'_>) -> String {
    let mut text = format!("Costs you {}", item.product.cost_price);
    if store.current_step() > 0 {
        text += &format!(" · sold {} yesterday", item.shelf.last_day.sold);
    }
    if !store.rules().is_classic() {
        let days = |expiry_step: u32| count(expiry_step - store.current_step(), "day");
        let lots =
            store.lots(item.id).map(|lot| format!("{} for {}", lot.units, days(lot.expiry_step)));
        let lots = lots.take(5).collect::<Vec<_>>().join(", ");
        text += &format!(" · elasticity {:.1}", item.product.elasticity);
        text += &if lots.is_empty() { lots } else { format!(" · lots: {lots}") };
    }
    text
}
