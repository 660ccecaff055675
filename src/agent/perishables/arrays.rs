//! Perishables in numbers. For each product, an action has an order, a discount, and whether to
//! throw out the oldest lot, if there is one.

use crate::agent::arrays::{Encodable, Features, weeks};
use crate::sim::perishables::{Decision, Decisions, Perishables};
use crate::sim::round;

/// In shares of today's demand for fresh stock.
const ORDERS: [f64; 9] = [0.0, 0.25, 0.5, 0.75, 1.0, 1.25, 1.5, 2.0, 3.0];
const DISCOUNTS: [u32; 5] = [0, 10, 20, 30, 50];
const PARTS: usize = 3;

impl Encodable for Perishables {
    fn units(shop: &Self) -> Vec<f64> {
        let daily = |product| shop.range.demand_from(product, 0) / f64::from(shop.range.days);
        (0..shop.shelves.len()).map(daily).collect()
    }

    fn encode(shop: &Self, units: &[f64], out: &mut impl Features) {
        let range = &*shop.range;
        out.put([
            ("time_left", 1.0 - f64::from(shop.step) / f64::from(range.days)),
            ("budget", shop.budget().dollars() / range.budget.dollars().max(1.0)),
            ("waste", shop.all_days.wasted / shop.all_days.stocked.max(1.0)),
        ]);
        let per_dollar = f64::from(range.days) * units.len() as f64 / range.ideal_revenue;
        for (index, (shelf, unit)) in shop.shelves.iter().zip(units).enumerate() {
            let (product, oldest) = (&range.products[index], shelf.lots.first());
            out.put_item(
                "products",
                index,
                [
                    ("stock", weeks(shelf.stock()) / unit),
                    ("oldest_lot", weeks(oldest.map_or(0, |lot| lot.units)) / unit),
                    ("weeks_to_expiry", weeks(oldest.map_or(0, |lot| lot.days_left))),
                    ("sold", f64::from(shelf.last_day.sold) / unit),
                    ("demand", range.demand(index, shop.step) / unit),
                    ("demand_tomorrow", range.demand(index, shop.step + 1) / unit),
                    ("usual_revenue", unit * product.price.dollars() * per_dollar),
                    ("cost", product.cost.dollars() / product.price.dollars()),
                    ("shelf_life", weeks(product.shelf_life)),
                ],
            );
        }
    }

    fn options(shop: &Self) -> Vec<u32> {
        [ORDERS.len() as u32, DISCOUNTS.len() as u32, 2].repeat(shop.shelves.len())
    }

    /// Orders are cut to the budget, the first product's first.
    fn decode(shop: &Self, _: &[f64], choices: &[u32]) -> Option<Decisions> {
        let (mut decisions, mut budget) = (vec![], shop.budget());
        for (product, &[order, discount, removal]) in
            choices.as_chunks::<PARTS>().0.iter().enumerate()
        {
            let cost = shop.range.products[product].cost;
            let wanted = round(ORDERS[order as usize] * shop.range.demand(product, shop.step));
            let (units, percent) =
                ((wanted as u32).min(budget.buys(cost)), DISCOUNTS[discount as usize]);
            budget -= cost.times(units.into());
            decisions.extend(
                (removal > 0 && !shop.shelves[product].lots.is_empty())
                    .then_some(Decision::Remove(product)),
            );
            decisions.extend((units > 0).then_some(Decision::Reorder(product, units)));
            decisions.extend((percent > 0).then_some(Decision::Discount(product, percent)));
        }
        Some(Decisions(decisions))
    }
}
