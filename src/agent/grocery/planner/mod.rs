//! The grocery's planner, which knows only what the sales have shown.
//!
//! Products affect each other only through the zones, the delivery fee and the cash. So it settles
//! those by simple sums, and tries each product's price and order on that product's own futures.

mod clearance;
mod climb;
mod forecast;
mod futures;
mod layout;
mod luck;
mod normal;
mod orders;
mod pricing;
mod rollout;
mod routine;

pub use forecast::Forecast;
pub use layout::Layouts;
pub use orders::Orders;
pub use pricing::{PriceToday, regular_price};
pub use rollout::Trial;
pub use routine::Schedule;

use super::allows;
use crate::agent::BotOptions;
use crate::sim::grocery::{Decisions, Intent, Lever, Shop};
use crate::sim::{Cents, Money, PLACEMENT_FEE};

pub fn plan(shop: &Shop, options: BotOptions) -> Decisions {
    let may = |lever| allows(shop, options.without, lever);
    let mut forecasts: Vec<Forecast<'_>> =
        shop.items().map(|item| Forecast::of(shop, item)).collect();
    if may(Lever::Price) {
        forecasts.iter_mut().for_each(|forecast| forecast.price = regular_price(forecast));
    }
    let mut cash = spare_cash(shop);
    if may(Lever::Place) {
        let zones = Layouts::of(&forecasts).best();
        let moves = forecasts.iter().zip(&zones).filter(|(it, zone)| it.zone != **zone).count();
        let fees = PLACEMENT_FEE.times(moves as u64);
        if fees <= cash {
            forecasts.iter_mut().zip(zones).for_each(|(forecast, zone)| forecast.zone = zone);
            cash -= fees;
        }
    }

    let orders = Orders::new(shop, &forecasts, may(Lever::Restock), options.budget);
    let schedule = orders.best_schedule();
    let price_today = |rollout| match may(Lever::Price) {
        true => PriceToday::new(rollout, &rollout.routine(schedule)).best(),
        false => rollout.forecast.price,
    };
    let prices: Vec<Cents> = orders.rollouts.iter().map(price_today).collect();
    let quantities = orders.quantities(schedule, &prices, cash);

    let intent = |(id, forecast): (usize, &Forecast<'_>)| {
        let (shelf, order) = (forecast.item.shelf, quantities[id]);
        let is_rule_due = shelf.rule.is_some_and(|rule| rule.wants(shelf.position()) > 0);
        Intent {
            order,
            rule: (order == 0 && is_rule_due && may(Lever::Restock)).then_some(None),
            price: Some(prices[id]).filter(|price| *price != shelf.price),
            zone: Some(forecast.zone).filter(|zone| *zone != shelf.zone),
        }
    };
    Decisions::of(&forecasts.iter().enumerate().map(intent).collect::<Vec<_>>())
}

/// The cash, less the rent that falls due before a new order could be sold, as far as the stock
/// will not pay it.
pub fn spare_cash(shop: &Shop) -> Money {
    let wait = shop.items().map(|item| item.product.lead_time).min().unwrap_or(0);
    let takings: Money = shop.shelves.iter().map(|it| it.price.times(it.position().into())).sum();
    let rent = shop.scenario.rent.times(wait.into());
    if rent > takings { shop.cash - (rent - takings) } else { shop.cash }
}
