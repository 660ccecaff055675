//! What can be done with the chosen product. Each control says beforehand what it will do.

mod discount;
mod place;
mod restock;

use leptos::prelude::*;

pub use place::move_preview;

use super::{Shop, card_selector};
use crate::sim::View;
use crate::sim::store::{Action, Item, ProductId, Refusal, Store};
use crate::sim::wording::{count, percent};
use crate::web::pictures::picture_for;
use crate::web::widgets::{art, flag, focus_soon, icon, is_narrow, keyed};
use discount::Discounts;
use place::Moves;
use restock::Restock;

#[component]
pub fn Controls(shop: Shop) -> impl IntoView {
    let close_on_escape = move |event: leptos::ev::KeyboardEvent| {
        if event.key() == "Escape" {
            close(shop);
        }
    };
    let panel = move || match shop.selected.get_untracked() {
        Some(id) => view! { <Chosen shop id /> }.into_any(),
        None => view! { <HowItWorks shop /> }.into_any(),
    };
    view! {
        <section
            class="side-panel controls"
            class:open=move || shop.selected.get().is_some()
            aria-label="Actions"
            on:keydown=close_on_escape
        >
            {keyed(move || shop.selected.get().map_or(u64::MAX, |id| id.index() as u64), panel)}
        </section>
    }
}

#[component]
fn Chosen(shop: Shop, id: ProductId) -> impl IntoView {
    let name = untrack(|| shop.with_item(id, |_, item| item.product.name.to_string()));
    view! {
        <div class="panel-head">
            {art("picture", &picture_for(&name))}
            <div>
                <h2 id="chosen-product" tabindex="-1">{name.clone()}</h2>
                <p class="aside">{move || shop.with_item(id, about)}</p>
            </div>
            <button class="quiet" aria-label="Close" on:click=move |_| close(shop)>{icon("close")}</button>
        </div>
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
        view! { <li>{icon(symbol)}<p><b>{name}</b>" "{text}</p></li> }
    };
    view! {
        <div class="how-it-works">
            <h2>"Pick a product"</h2>
            <p class="aside">"You have one action a day, or none."</p>
            <ul>
                {lever("van", "Restock", restock)}
                {lever("tag", "Discount", discount)}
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

fn close(shop: Shop) {
    if let Some(id) = shop.selected.write().take() {
        focus_soon(card_selector(id));
    }
}

/// A button that takes an action, or is disabled if `action` gives none.
fn action_button(
    shop: Shop,
    class: &'static str,
    action: impl Fn() -> Option<Action> + Copy + Send + 'static,
    content: impl IntoView,
) -> impl IntoView {
    let on_click = move |_| take(shop, untrack(action));
    view! { <button class=class aria-disabled=move || flag(action().is_none()) on:click=on_click>{content}</button> }
}

fn take(shop: Shop, action: Option<Action>) {
    let Some(action) = action else { return };
    shop.play.act(action);
    // On a phone the controls cover the shelves, where the day is about to play out.
    if is_narrow() && !shop.play.peek(|episode| episode.status().done) {
        close(shop);
    }
}

/// A refusal as a player would put it: in days, and without field names.
fn reason(refusal: &Refusal) -> String {
    match refusal {
        Refusal::GameOver => "The game is over.".into(),
        Refusal::Inactive(_) => "None in stock.".into(),
        Refusal::Expired(_) => "Expired: it cannot be ordered again.".into(),
        Refusal::OrderPending(_) => "One order is already on its way.".into(),
        Refusal::OrderNotPositive => "Enter a whole number, 1 or more.".into(),
        Refusal::OrderTooLarge => "At most 1,000,000 in one order.".into(),
        Refusal::ArrivesTooLate { arrival_step, expiry_step, .. } => {
            format!(
                "Too late: it would come on day {}, and it expires after day {expiry_step}.",
                arrival_step + 1
            )
        }
        Refusal::AlreadyThere(..) => "It is here.".into(),
        Refusal::ZoneFull(_) => "No free place.".into(),
        Refusal::NoSuchProduct(_) | Refusal::NoZone => refusal.to_string(),
    }
}

fn share_change(store: &Store, item: Item<'_>, after: f64) -> String {
    format!("{} → {}", percent(store.share_in_stock(item)), percent(after))
}
