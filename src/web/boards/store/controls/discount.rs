//! The three price cuts.

use leptos::prelude::*;

use super::action::{action_button, reason, share_change};
use crate::sim::Money;
use crate::sim::store::{Action, Discount, Item, ProductId, Store};
use crate::web::boards::store::shop::Shop;
use crate::web::ui::widgets::icon;

#[component]
pub fn Discounts(shop: Shop, id: ProductId) -> impl IntoView {
    let tile = move |tier: Discount| {
        let action = move || {
            Some(Action::Discount(id, tier)).filter(|action| shop.store.read().allows(*action))
        };
        let preview =
            move || action().map(|_| shop.with_item(id, |store, item| preview(store, item, tier)));
        action_button(
            shop,
            "tile",
            action,
            view! {
                <b>{format!("{}% off", tier.percent())}</b>
                {preview}
            },
        )
    };
    let caption = move || {
        let store = shop.store.read();
        match store.check(Action::Discount(id, Discount::Ten)) {
            Err(refusal) => reason(&refusal),
            Ok(()) if store.rules().is_classic() => "Stays low. More buyers today only.".into(),
            Ok(()) => match shop.with_item(id, Store::unsold_at_expiry) {
                Some((unsold, _)) => format!("At this price about {unsold:.0} will expire."),
                None => "Lasts until the oldest units are gone.".into(),
            },
        }
    };
    view! {
        <div class="lever" role="group" aria-label="Discount">
            <div class="lever-head">
                <h3>{icon("tag")}"Discount"</h3>
                <p>{caption}</p>
            </div>
            <div class="tiles">{Discount::CUTS.map(tile).into_iter().collect_view()}</div>
        </div>
    }
}

fn preview(store: &Store, item: Item<'_>, tier: Discount) -> impl IntoView + use<> {
    let after = store.preview_discount(item, tier);
    let is_loss = after.margin < Money::ZERO;
    let margin = if is_loss {
        format!("{} below cost", -after.margin)
    } else {
        format!("{} margin", after.margin)
    };
    view! {
        <span>" now "{after.price.to_string()}</span>
        <span class:loss=is_loss>" "{margin}</span>
        <span>{icon("person")}" "{share_change(store, item, after.share)}</span>
    }
}
