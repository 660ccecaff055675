//! Taking an action from the controls, and saying why one cannot be taken.

use leptos::prelude::*;

use crate::sim::View;
use crate::sim::store::{Action, Item, Refusal, Store};
use crate::sim::wording::percent;
use crate::web::boards::common::floor::close_controls;
use crate::web::boards::store::shop::Shop;
use crate::web::browser::dom::is_narrow;
use crate::web::ui::widgets::flag;

/// A button that takes an action, or is disabled if `action` gives none.
pub fn action_button(
    shop: Shop,
    class: &'static str,
    action: impl Fn() -> Option<Action> + Copy + Send + 'static,
    content: impl IntoView,
) -> impl IntoView {
    let on_click = move |_| take(shop, untrack(action));
    view! {
        <button class=class aria-disabled=move || flag(action().is_none()) on:click=on_click>
            {content}
        </button>
    }
}

pub fn take(shop: Shop, action: Option<Action>) {
    let Some(action) = action else { return };
    shop.board.act(action);
    // On a phone the controls cover the shelves, where the day is about to play out.
    if is_narrow() && !shop.store.read_untracked().is_over() {
        close_controls(shop.floor);
    }
}

/// A refusal as a player would put it: in days, and without field names.
pub fn reason(refusal: &Refusal) -> String {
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

pub fn share_change(store: &Store, item: Item<'_>, after: f64) -> String {
    format!("{} → {}", percent(store.share_in_stock(item)), percent(after))
}
