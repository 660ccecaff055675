//! The textbook way to run a shop, and a careless one.

use super::allows;
use crate::agent::Without;
use crate::sim::grocery::{Change, Decisions, Intent, Item, Lever, MAX_ORDER, Outlook, Rule, Shop};
use crate::sim::{BotRng, Zone, round};

/// The moving average is over this many days.
const AVERAGED_DAYS: u32 = 7;
/// Safety stock, in standard deviations of the demand that an order has to cover.
const SAFETY: f64 = 1.0;
/// With no sales to go by, it starts as if this many sold a day.
const FIRST_GUESS: f64 = 10.0;

/// Leaves the prices and the layout alone, and orders each product up to a level every day.
pub fn textbook(shop: &Shop, without: Without) -> Decisions {
    if !allows(shop, without, Lever::Restock) {
        return Decisions::default();
    }
    let mut cash = shop.cash - shop.scenario.delivery_fee.into();
    let intent = |item: Item<'_>| {
        let cost = shop.unit_cost(item, shop.today());
        let wanted = order_up_to(shop, item).saturating_sub(item.shelf.position());
        let order = wanted.min(cash.buys(cost)).min(MAX_ORDER).min(item.shelf.room());
        cash -= cost.times(order.into());
        Intent { order, ..Intent::default() }
    };
    Decisions::of(&shop.items().map(intent).collect::<Vec<_>>())
}

/// Enough for the lead time and one day more.
fn order_up_to(shop: &Shop, item: Item<'_>) -> u32 {
    let days = item.product.lead_time + 1;
    if days > shop.days_left() {
        return 0;
    }
    let daily = moving_average(shop, item);
    let deviation = (f64::from(days) * item.product.demand.law().variance(daily)).sqrt();
    round(daily * f64::from(days) + SAFETY * deviation) as u32
}

fn moving_average(shop: &Shop, item: Item<'_>) -> f64 {
    let sales: Vec<u32> =
        shop.past_days(AVERAGED_DAYS).map(|day| shop.record(item, day).sold).collect();
    let sold: f64 = sales.iter().copied().map(f64::from).sum();
    match &item.product.demand {
        Outlook::Known(demand) => demand.mean * item.shelf.zone.multiplier(),
        Outlook::Hidden(_) if sold == 0.0 && item.shelf.position() == 0 => FIRST_GUESS,
        Outlook::Hidden(_) => sold / sales.len().max(1) as f64,
    }
}

/// Up to three decisions, each of which is dropped if the rules forbid it.
pub fn random(shop: &Shop, without: Without, rng: &mut BotRng) -> Decisions {
    let mut decisions = Decisions::default();
    for _ in 0..rng.whole(&(0..=3)) {
        let item = shop.item(rng.index(shop.shelves.len()));
        let change = match rng.whole(&(0..=5)) {
            0 => Change::Zone(Zone::ALL[rng.index(Zone::ALL.len())]),
            1 => Change::Price(item.product.price_at(i64::from(rng.whole(&(0..=20))) - 10)),
            2 => {
                let reorder_point = rng.whole(&(0..=40));
                let order_up_to = reorder_point + rng.whole(&(0..=40));
                Change::Rule(Some(Rule { reorder_point, order_up_to }))
            }
            _ => Change::Order(rng.whole(&(1..=60))),
        };
        decisions.0.push(change.of(item.id));
        if !allows(shop, without, change.lever()) || shop.check(&decisions).is_err() {
            decisions.0.pop();
        }
    }
    decisions
}
