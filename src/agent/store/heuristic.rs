//! Three rules. The first one that applies is played:
//!
//! 1. Reorder a week's sales of a product with a good margin when it is about to run out.
//! 2. Take 20% off a lot that will not sell before it expires (market rules).
//! 3. Keep the two best earners at the entrance (market rules).

use super::{by_earning, earning, is_allowed, zone_behind};
use crate::agent::Without;
use crate::sim::View;
use crate::sim::store::{Action, Discount, Item, Lot, OrderSize, Store, Zone};

/// A product is reordered when its stock covers no more than the lead time and this many days.
const SAFETY_DAYS: f64 = 2.0;
const ORDER_DAYS: u32 = 7;
/// Under the classic rules, a low-margin product only takes customers from a high-margin one.
const GOOD_SHARE_OF_BEST_MARGIN: f64 = 0.5;
/// A lot is marked down when it holds this many times what will sell.
const GLUT: f64 = 1.4;
/// A move needs this many days left to pay back its fee.
const PAYBACK_DAYS: u32 = 7;

pub fn act(store: &Store, without: Without) -> Action {
    let open = |action: &Action| is_allowed(store, without, *action);
    let demand = store.demands();
    let unexpired = store.items().filter(|item| !store.is_expired(*item));
    let best_margin = unexpired.map(|item| store.order_margin(item).dollars()).fold(0.0, f64::max);
    let market_rules = || {
        let lots = store.lots_by_product();
        let markdown = best_by(store, |item| {
            markdown(store, item, lots[item.id.index()].first()?, demand(item))
                .filter(|(_, action)| open(action))
        });
        markdown.or_else(|| rearrangement(store).filter(open))
    };
    best_by(store, |item| {
        reorder(store, item, demand(item), best_margin).filter(|(_, action)| open(action))
    })
    .or_else(|| if store.rules().is_classic() { None } else { market_rules() })
    .unwrap_or(Action::Wait)
}

fn best_by(store: &Store, rule: impl Fn(Item<'_>) -> Option<(f64, Action)>) -> Option<Action> {
    store.items().filter_map(rule).max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, action)| action)
}

/// The daily margin that an order would protect, and the order.
fn reorder(store: &Store, item: Item<'_>, demand: f64, best_margin: f64) -> Option<(f64, Action)> {
    let margin = store.order_margin(item).dollars();
    let lead_time = f64::from(item.product.restock_lead_time);
    if item.shelf.stock() > demand * (lead_time + SAFETY_DAYS)
        || margin <= 0.0
        || store.rules().is_classic() && margin < GOOD_SHARE_OF_BEST_MARGIN * best_margin
    {
        return None;
    }
    let left_on_arrival = (item.shelf.stock() - demand * lead_time).max(0.0);
    let units = demand * f64::from(store.selling_days(item).min(ORDER_DAYS)) - left_on_arrival;
    (units >= 1.0).then(|| (margin * demand, Action::Restock(item.id, OrderSize::nearest(units))))
}

/// The cost of what would be thrown out from the first lot, and the markdown for it.
fn markdown(store: &Store, item: Item<'_>, lot: &Lot, demand: f64) -> Option<(f64, Action)> {
    let will_sell = demand * f64::from(lot.expiry_step - store.current_step());
    let waste = (lot.units as f64 - will_sell) * item.product.cost_price.dollars();
    let is_glut = lot.units as f64 > GLUT * will_sell && !lot.ends_markdown;
    let expires_in_game = lot.expiry_step <= store.scenario().max_steps;
    (is_glut && expires_in_game).then_some((waste, Action::Discount(item.id, Discount::Twenty)))
}

/// Fills a free place at the entrance, or frees one that a far better earner should have.
fn rearrangement(store: &Store) -> Option<Action> {
    let is_at_entrance = |item: &Item<'_>| item.shelf.zone == Zone::Entrance;
    let best = store.items().filter(|item| !is_at_entrance(item)).max_by(by_earning)?;
    if store.has_room(Zone::Entrance) {
        return Some(Action::Place(best.id, Zone::Entrance));
    }
    let worst = store.items().filter(is_at_entrance).min_by(by_earning)?;
    let zone = zone_behind(Zone::Entrance, |zone| store.has_room(zone));
    let has_time = store.scenario().max_steps - store.current_step() > PAYBACK_DAYS;
    (has_time && earning(&best) > 2.0 * earning(&worst)).then_some(Action::Place(worst.id, zone))
}
