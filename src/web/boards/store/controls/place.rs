//! Moving a product without dragging it.

use leptos::prelude::*;

use super::action::{action_button, reason, share_change};
use crate::sim::store::{Action, Item, PLACEMENT_FEE, ProductId, Store, Zone};
use crate::web::boards::store::shop::Shop;
use crate::web::ui::widgets::icon;

#[component]
pub fn Moves(shop: Shop, id: ProductId) -> impl IntoView {
    let tile = move |zone: Zone| {
        let action = move || {
            Some(Action::Place(id, zone)).filter(|action| shop.store.read().allows(*action))
        };
        let effect = move || {
            shop.with_item(id, |store, item| match store.check(Action::Place(id, zone)) {
                Ok(()) => (
                    Some(icon("person")),
                    format!(" {}", share_change(store, item, store.preview_place(item, zone))),
                ),
                Err(refusal) => (None, reason(&refusal)),
            })
        };
        let content = view! {
            <b>
                <span class="unseen">"Move to "</span>
                {zone.name()}
            </b>
            <span>" "{effect}</span>
        };
        action_button(shop, "tile", action, content)
    };
    let caption = move || {
        let is_sold_out =
            shop.with_item(id, |store, item| store.holds_place(item) && !item.shelf.is_active());
        let note = if is_sold_out { " Shares are with new stock." } else { "" };
        format!("Costs {PLACEMENT_FEE}.{note}")
    };
    view! {
        <div class="lever" role="group" aria-label="Move">
            <div class="lever-head">
                <h3>{icon("move")}"Move"</h3>
                <p>{caption}</p>
            </div>
            <div class="tiles">{Zone::ALL.map(tile).into_iter().collect_view()}</div>
        </div>
    }
}

/// What a move would do, or why it cannot be made.
pub fn move_preview(store: &Store, item: Item<'_>, zone: Zone) -> Result<String, String> {
    store.check(Action::Place(item.id, zone)).map_err(|refusal| reason(&refusal))?;
    let change = share_change(store, item, store.preview_place(item, zone));
    let when = if item.shelf.is_active() { "" } else { " once restocked" };
    Ok(format!("{change} of customers{when}, for {PLACEMENT_FEE}"))
}
