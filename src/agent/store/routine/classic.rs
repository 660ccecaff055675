//! The routine for the classic rules. Every customer buys something, so it orders only the product
//! with the highest margin, and only for the customers that the present stock cannot serve.

use smallvec::SmallVec;

use super::Choice;
use crate::sim::store::{Action, Item, OrderSize, Store};
use crate::sim::{Money, View};

/// A product counts as a full rival for customers only if its stock would last this many days...
const LASTING_STOCK_DAYS: f64 = 25.0;
/// ...and it expires no sooner than this.
const LASTING_EXPIRY_DAYS: f64 = 7.0;
const SAFETY_DAYS: f64 = 2.2;
const ORDER_DAYS: f64 = 3.3;
/// Demand grows as rivals sell out.
const GROWTH: f64 = 1.7;
/// A product's last order is cut by this many standard deviations of its demand.
const LAST_ORDER_CAUTION: f64 = 2.0;
const SHARE_OF_SPARE_CUSTOMERS: f64 = 0.9;
/// How many days ahead to check for empty shelves, and how many days a rescue order covers.
const RESCUE_DAYS: u32 = 3;

pub fn propose(store: &Store, choice: &mut Choice<'_>) {
    let (customers, total_weight) = (f64::from(store.customers_today()), store.total_weight());
    let days_left = |item: Item<'_>| {
        let end = item.product.expiry_step.min(store.scenario().max_steps);
        f64::from(end.saturating_sub(store.current_step()))
    };
    let lasting_weight = |item: Item<'_>| {
        let weight_served = item.shelf.supply() * total_weight / (customers * LASTING_STOCK_DAYS);
        item.pull().min(weight_served) * (days_left(item) / LASTING_EXPIRY_DAYS).min(1.0)
    };
    // Caches the highest margin among the products that outlast each lead time. A store has only a
    // few different lead times.
    let mut widest_margins = SmallVec::<[(u32, Money); 4]>::new();
    let mut widest_margin = |lead_time: u32| {
        if let Some((_, margin)) = widest_margins.iter().find(|(known, _)| *known == lead_time) {
            return *margin;
        }
        let lasting = store.items().filter(|item| days_left(*item) > f64::from(lead_time));
        let margins = lasting.map(|item| store.order_margin(item));
        let widest = margins.fold(Money::ZERO, |a, b| if b > a { b } else { a });
        widest_margins.push((lead_time, widest));
        widest
    };
    let mut lasting_total = None;
    let supply: f64 = store.items().map(|item| item.shelf.supply()).sum();

    keep_open(store, choice);
    for item in store.items().filter(|item| can_order(store, *item)) {
        let lead_time = f64::from(item.product.restock_lead_time);
        let days = days_left(item) - lead_time;
        let cover = days.min(ORDER_DAYS);
        let spare_customers = customers * (lead_time + cover) - supply;
        if spare_customers < 1.0 {
            continue;
        }
        let margin = store.order_margin(item);
        if margin < widest_margin(item.product.restock_lead_time) {
            continue;
        }
        let lasting_total: f64 =
            *lasting_total.get_or_insert_with(|| store.items().map(lasting_weight).sum());
        let demand = customers * item.pull() / (lasting_total - lasting_weight(item) + item.pull());
        let sold_meanwhile = customers * item.weight() / total_weight * lead_time;
        let left_on_arrival = (item.shelf.stock() - sold_meanwhile).max(0.0);
        let caution =
            if days <= cover { LAST_ORDER_CAUTION * (demand * cover).sqrt() } else { 0.0 };
        let wanted = GROWTH * demand * cover - caution - left_on_arrival;
        let units = wanted.min(spare_customers * SHARE_OF_SPARE_CUSTOMERS);
        if left_on_arrival <= demand * SAFETY_DAYS && units >= 0.7 {
            choice.offer(
                Action::Restock(item.id, OrderSize::nearest(units)),
                margin.dollars() * units,
            );
        }
    }
}

fn can_order(store: &Store, item: Item<'_>) -> bool {
    item.shelf.order.is_none() && store.selling_days(item) > 0
}

/// The game ends when every shelf is empty. On the last day that an order can prevent that, this
/// offers the best order that arrives in time, with top priority.
fn keep_open(store: &Store, choice: &mut Choice<'_>) {
    let (step, customers) = (store.current_step(), u64::from(store.customers_today().max(1)));
    let stock: u64 = store.items().map(|item| item.shelf.quantity).sum();
    let last_expiry = store.all_lots().last().map_or(step, |lot| lot.expiry_step);
    let bare_at = u64::from(last_expiry).min(u64::from(step) + stock.div_ceil(customers)) as u32;
    let next_arrival = store.next_arrival();
    if bare_at > step + RESCUE_DAYS
        || next_arrival.is_some_and(|arrival| arrival <= bare_at)
        || bare_at >= store.scenario().last_step()
    {
        return;
    }
    let in_time = store
        .items()
        .filter(|item| can_order(store, *item) && store.arrival_step(*item) <= bare_at);
    let margin = |item: &Item<'_>| store.order_margin(*item).dollars();
    let Some(best) = in_time.max_by(|a, b| margin(a).total_cmp(&margin(b))) else { return };
    if store.arrival_step(best) == bare_at {
        let days = next_arrival
            .map_or(RESCUE_DAYS, |arrival| arrival - bare_at)
            .min(store.selling_days(best));
        let units = if margin(&best) > 0.0 { (u64::from(days) * customers) as f64 } else { 1.0 };
        choice.offer(Action::Restock(best.id, OrderSize::nearest(units)), f64::MAX);
    }
}
