//! The figures behind an action, in a sentence.

use crate::sim::store::{Action, Discount, Item, Store};
use crate::sim::wording::{count, percent};

pub fn explain(store: &Store, action: Action) -> String {
    let Some(item) = action.product().and_then(|id| store.item(id)) else {
        return "No order, price cut or move is likely to pay today.".into();
    };
    let (name, share) = (&item.product.name, percent(store.share(item)));
    match action {
        Action::Wait | Action::Discount(_, Discount::None) => "It changes nothing.".into(),
        Action::Restock(_, size) => {
            let order = store.preview_order(item, size);
            if order.closes_first {
                return format!(
                    "{}; these would come on day {}, if the shelves are not bare before then.",
                    stock_in_words(store, item),
                    order.arrival_day
                );
            }
            format!(
                "{}; about {:.0} of these would sell from day {}, at a margin of {} each.",
                stock_in_words(store, item),
                order.likely_sales,
                order.arrival_day,
                order.margin
            )
        }
        Action::Discount(_, tier) => {
            let after = store.preview_discount(item, tier);
            format!(
                "{}; at {} its share of customers goes from {share} to {}, at a margin of {}.",
                expiry_in_words(store, item),
                after.price,
                percent(after.share),
                after.margin
            )
        }
        Action::Place(_, zone) => format!(
            "{name} earns {} a sale, and its share of customers goes from {share} to {}{}.",
            item.margin(),
            percent(store.preview_place(item, zone)),
            if zone > item.shelf.zone { ", which frees its place" } else { "" }
        ),
    }
}

pub fn kind_of_mistake(store: &Store, played: Action, best: Action) -> String {
    let name = |id| store.item(id).map_or("", |item| &item.product.name);
    match (played, best) {
        (Action::Restock(id, size), Action::Restock(same, right)) if id == same => {
            format!("Ordered too {} {}", if size > right { "much" } else { "little" }, name(id))
        }
        (Action::Discount(id, tier), Action::Discount(same, right)) if id == same => {
            format!(
                "Cut {} by too {}",
                name(id),
                if tier.percent() > right.percent() { "much" } else { "little" }
            )
        }
        (Action::Restock(id, _), _) => format!("Ordered {} at the wrong time", name(id)),
        (Action::Discount(id, _), _) => format!("Cut the price of {} at the wrong time", name(id)),
        (Action::Place(id, _), _) => format!("Moved {} to no gain", name(id)),
        (Action::Wait, Action::Restock(id, _)) => format!("Did not reorder {} in time", name(id)),
        (Action::Wait, Action::Discount(id, _)) => {
            format!("Did not mark {} down in time", name(id))
        }
        (Action::Wait, _) => "Left the shelves badly laid out".into(),
    }
}

fn stock_in_words(store: &Store, item: Item<'_>) -> String {
    let (name, demand) = (&item.product.name, store.daily_demand(item));
    match item.shelf.quantity {
        0 => format!("{name} is sold out, and about {demand:.1} customers a day want it"),
        units => format!("{name} has {units} left and sells about {demand:.1} a day"),
    }
}

fn expiry_in_words(store: &Store, item: Item<'_>) -> String {
    let Some((unsold, days)) = store.unsold_at_expiry(item) else {
        return stock_in_words(store, item);
    };
    format!(
        "About {unsold:.0} × {} would expire unsold in {}",
        item.product.name,
        count(days, "day")
    )
}
