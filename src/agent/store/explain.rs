//! The figures behind an action, in a sentence.

use crate::agent::planner::Comparison;
use crate::sim::store::{Action, Discount, Item, Store};
use crate::sim::wording::{count, percent};
use crate::sim::{Money, Words};

pub fn explain(store: &Store, action: Action) -> String {
    let Some(item) = action.product().and_then(|id| store.item(id)) else {
        return "No order, price cut or move is likely to add profit today.".into();
    };
    let (name, share) = (&item.product.name, percent(store.share_in_stock(item)));
    let when = if item.shelf.is_active() { "" } else { "once it is restocked " };
    match action {
        Action::Wait | Action::Discount(_, Discount::None) => "It changes nothing.".into(),
        Action::Restock(_, size) => {
            let order = store.preview_order(item, size);
            if order.closes_first {
                return format!(
                    "{}; these would come on day {}, if any shelf still has stock until then.",
                    stock_in_words(store, item),
                    order.arrival_day
                );
            }
            format!(
                "{}; about {:.0} of these would sell from day {}, at a margin of {} each after the ordering fee.",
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
            "{name} earns {} a sale, and {when}its share of customers goes from {share} to {}{}.",
            item.margin(),
            percent(store.preview_place(item, zone)),
            if zone > item.shelf.zone { ", which frees its place" } else { "" }
        ),
    }
}

/// Explains the part of a gain that [`explain`] does not show. The better action keeps the store
/// open for `extra_days` more than the worse one does.
pub fn further_cause(
    store: &Store,
    comparison: &Comparison<Store>,
    extra_days: u32,
) -> Option<String> {
    let longer = (extra_days > 0).then(|| {
        format!(
            "keeping the store open about {} longer, since the game ends when every shelf is empty",
            count(extra_days, "day")
        )
    });
    let Some(margin) = margin_of_order(store, comparison.better[0]) else {
        let next = comparison.better.get(1).map(|next| Store::describe(store, next));
        let next = next.map(|next| format!("The gain needs a second move the next day: {next}."));
        return next.or(longer.map(|cause| format!("It gains by {cause}.")));
    };
    let rest = Money::nearest(comparison.gain) - margin;
    let remark = match (rest.dollars(), longer) {
        (0.0, _) => String::new(),
        (..0.0, _) => format!(
            " The gain is {} less, after holding costs and what other products or a later order would earn instead.",
            -rest
        ),
        (_, Some(cause)) => format!(" The other {rest} comes mostly from {cause}."),
        _ if comparison.worse[0] == Action::Wait => {
            format!(" The other {rest} comes from how it changes later orders and sales.")
        }
        _ => format!(
            " The other {rest} comes from avoiding the move that was played, and from later orders and sales."
        ),
    };
    Some(format!("Those sales earn {margin}.{remark}"))
}

/// An order's likely sales times its margin, as [`explain`] prints them. `None` if it does not
/// print them.
fn margin_of_order(store: &Store, action: Action) -> Option<Money> {
    let Action::Restock(id, size) = action else { return None };
    let order = store.preview_order(store.item(id)?, size);
    let margin = order.likely_sales.round_ties_even() * order.margin.dollars();
    (!order.closes_first).then(|| Money::nearest(margin))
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
