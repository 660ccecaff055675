//! The grocery in numbers. An action is an order for each product, then a price for each, and then
//! two products that swap places. A shop has only the parts for its own levers.

use std::f64::consts::TAU;

use crate::agent::arrays::{Encodable, Features, weeks};
use crate::sim::grocery::{Change, Decisions, Effect, Grocery, Item, Lever, Outlook, Shop};
use crate::sim::{Cents, Money, PLACEMENT_FEE};

/// In days of the product's usual sales.
const ORDERS: [f64; 13] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0, 4.0, 6.0, 8.0, 12.0];
/// In percent of the list price. Before them comes the option to keep the price.
const PRICES: [u32; 10] = [70, 80, 90, 100, 110, 120, 135, 150, 175, 200];
/// In targets, and in weeks. Some lessons have far more, so that cash or stock is no concern.
const AMPLE_CASH: f64 = 5.0;
const AMPLE_STOCK: f64 = 8.0;
/// Stock that keeps for longer than this counts as keeping this long.
const LONGEST_LIFE: u32 = 28;

impl Encodable for Grocery {
    /// The mean demand where that is told, or else the mean of the sales before the game, or else
    /// the middle of the range that is told.
    fn units(shop: &Shop) -> Vec<f64> {
        let days = shop.past_days(u32::MAX).count() as f64;
        let usual_sales = |(item, sold): (Item<'_>, u32)| match &item.product.demand {
            Outlook::Known(demand) => demand.mean,
            Outlook::Hidden(prior) if days == 0.0 => (prior.mean.start() * prior.mean.end()).sqrt(),
            Outlook::Hidden(_) => f64::from(sold) / days,
        };
        shop.items().zip(shop.sold_over(u32::MAX)).map(|it| usual_sales(it).max(1.0)).collect()
    }

    fn encode(shop: &Shop, units: &[f64], out: &mut impl Features) {
        let (scenario, today) = (&*shop.scenario, shop.today());
        let per_dollar = 1.0 / scenario.profit_target.dollars();
        let (sine, cosine) = libm::sincos(TAU * f64::from(shop.step % 7) / 7.0);
        out.put([
            ("time_left", f64::from(shop.days_left()) / f64::from(scenario.max_steps)),
            ("weeks_left", weeks(shop.days_left().min(7))),
            ("weekday_sine", sine),
            ("weekday_cosine", cosine),
            ("cash", (shop.cash.dollars() * per_dollar).min(AMPLE_CASH)),
            ("profit", shop.profit().dollars() * per_dollar),
            (
                "delivery_fee",
                scenario.delivery_fee.dollars() * per_dollar * f64::from(scenario.max_steps),
            ),
            ("weeks_in_debt", weeks(shop.nights_in_debt)),
        ]);
        let per_day = 1.0 / shop.past_days(7).count().max(1) as f64;
        let per_daily_cent = per_dollar * f64::from(scenario.max_steps) / 100.0;
        // Most days have no news ahead, and need not look through it for each product.
        let is_quiet = shop.news.iter().all(|it| it.news.last_day < today);
        let calendar = |item: Item<'_>, day: u32| match is_quiet {
            true => scenario.rhythm(item.product, day as i32),
            false => shop.calendar(item, day as i32).mean,
        };
        let news = if is_quiet { &[] } else { &shop.news[..] };
        for ((item, &unit), sold) in shop.items().zip(units).zip(shop.sold_over(7)) {
            let (Item { id, product, shelf }, per_unit) = (item, 1.0 / unit);
            let (list_cents, arrival) =
                (f64::from(product.list_price.0), today + product.lead_time);
            let per_cent = 1.0 / list_cents;
            let cost = if is_quiet { product.cost_price } else { shop.unit_cost(item, today) };
            let (latest, oldest) = (shop.latest_record(item), shelf.lots.first());
            let life =
                oldest.map_or(0, |lot| lot.last_day.map_or(LONGEST_LIFE, |day| day + 1 - today));
            // An order today must also cover a strike that stops tomorrow's.
            let strikes =
                news.iter().filter(|it| it.news.has(Effect::NoDeliveries, id, arrival as i32 + 1));
            out.put_item(
                "products",
                id,
                [
                    ("stock", (weeks(shelf.stock()) * per_unit).min(AMPLE_STOCK)),
                    (
                        "oldest_lot",
                        (weeks(oldest.map_or(0, |lot| lot.quantity)) * per_unit).min(AMPLE_STOCK),
                    ),
                    ("weeks_to_expiry", weeks(life.min(LONGEST_LIFE))),
                    ("on_order", weeks(shelf.on_order()) * per_unit),
                    ("due_today", weeks(shelf.due_by(today)) * per_unit),
                    ("sold", latest.map_or(0.0, |day| f64::from(day.sold) * per_unit)),
                    ("sold_out", latest.is_some_and(|day| day.is_sold_out()).into()),
                    ("sold_this_week", f64::from(sold) * per_day * per_unit),
                    ("price", f64::from(shelf.price.0) * per_cent),
                    ("cost", f64::from(cost.0) * per_cent),
                    ("salvage", f64::from(product.salvage.0) * per_cent),
                    ("weekly_holding_cost", 700.0 * product.holding_cost * per_cent),
                    ("usual_revenue", unit * list_cents * per_daily_cent),
                    ("zone", shelf.zone.multiplier()),
                    ("lead_time", weeks(product.lead_time)),
                    ("calendar", calendar(item, today)),
                    ("calendar_on_arrival", calendar(item, arrival)),
                    ("strike_chance", strikes.map(|it| it.chance()).fold(0.0, f64::max)),
                ],
            );
        }
    }

    fn result(shop: &Shop) -> f64 {
        shop.profit().dollars() / shop.scenario.profit_target.dollars()
    }

    fn options(shop: &Shop) -> Vec<u32> {
        let [orders, prices, swaps] = part_counts(shop);
        let price_options = |item: Item<'_>| match item.product.sale_prices.len() {
            0 => 1 + PRICES.len(),
            sales => 1 + sales,
        };
        let parts = (0..orders)
            .map(|_| ORDERS.len())
            .chain(shop.items().take(prices).map(price_options))
            .chain((0..swaps).map(|_| 1 + shop.shelves.len()));
        parts.map(|options| options as u32).collect()
    }

    /// Orders are cut to the cash, the first product's first.
    fn decode(shop: &Shop, units: &[f64], choices: &[u32]) -> Option<Decisions> {
        let [orders, prices, _] = part_counts(shop);
        let (orders, rest) = choices.split_at(orders);
        let (prices, swap) = rest.split_at(prices);
        let mut decisions = Vec::with_capacity(choices.len());
        let mut cash = shop.cash;
        if let &[first @ 1..=u32::MAX, second @ 1..=u32::MAX] = swap {
            let [first, second] = [first, second].map(|number| shop.item(number as usize - 1));
            if first.shelf.zone != second.shelf.zone && cash >= PLACEMENT_FEE.times(2) {
                decisions.push(Change::Zone(second.shelf.zone).of(first.id));
                decisions.push(Change::Zone(first.shelf.zone).of(second.id));
                cash -= PLACEMENT_FEE.times(2);
            }
        }
        cash -= Money::from(shop.scenario.delivery_fee);
        for ((item, &option), unit) in shop.items().zip(orders).zip(units) {
            let cost = shop.unit_cost(item, shop.today());
            let wanted = (ORDERS[option as usize] * unit + 0.5) as u32;
            let quantity = if cost.times(wanted.into()) <= cash { wanted } else { cash.buys(cost) };
            if quantity > 0 {
                decisions.push(Change::Order(quantity).of(item.id));
                cash -= cost.times(quantity.into());
            }
        }
        for (item, &option) in shop.items().zip(prices) {
            let price = price_of(item, option)?;
            if price != item.shelf.price {
                decisions.push(Change::Price(price).of(item.id));
            }
        }
        Some(Decisions(decisions))
    }

    fn allows(shop: &Shop, part: usize, option: u32) -> bool {
        let [orders, prices, _] = part_counts(shop);
        let product = part.checked_sub(orders).filter(|product| *product < prices);
        product.is_none_or(|product| price_of(shop.item(product), option).is_some())
    }
}

/// How many parts of an action are orders, prices and products to swap.
fn part_counts(shop: &Shop) -> [usize; 3] {
    let count = |lever, parts| if shop.scenario.allows(lever) { parts } else { 0 };
    let products = shop.shelves.len();
    [count(Lever::Restock, products), count(Lever::Price, products), count(Lever::Place, 2)]
}

/// `None` for a sale price above the present one.
fn price_of(item: Item<'_>, option: u32) -> Option<Cents> {
    let Some(index) = (option as usize).checked_sub(1) else { return Some(item.shelf.price) };
    match &item.product.sale_prices[..] {
        [] => Some(Cents((item.product.list_price.0 * PRICES[index] + 50) / 100)),
        sales => Some(sales[index]).filter(|price| *price <= item.shelf.price),
    }
}
