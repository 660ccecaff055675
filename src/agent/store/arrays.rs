//! The store in numbers. An action is one choice: to wait, or one of ten moves for a product.

use crate::agent::arrays::{Encodable, Features, weeks};
use crate::sim::View;
use crate::sim::store::{Action, Discount, OrderSize, PerProduct, ProductId, Store, Zone, zeros};

/// An order covers this many days of the product's present demand.
const ORDER_DAYS: [f64; 4] = [2.0, 4.0, 7.0, 14.0];
const MOVES: u32 = 10;

impl Encodable for Store {
    fn encode(store: &Self, _: &[f64], out: &mut impl Features) {
        let (scenario, step) = (store.scenario(), store.current_step());
        let (products, target) = (scenario.products.len(), scenario.profit_target.dollars());
        let (days, customers) = (f64::from(scenario.max_steps), f64::from(scenario.num_customers));
        out.put([
            ("time_left", 1.0 - f64::from(step) / days),
            ("profit", store.profit().dollars() / target),
            ("customers", f64::from(store.customers_today()) / customers),
            ("customers_this_week", store.usual_customers() / customers),
        ]);
        let mut first_lots: PerProduct<(u32, u64)> = zeros(products);
        for lot in store.all_lots().iter().rev() {
            first_lots[lot.product.index()] = (lot.expiry_step, lot.units);
        }
        // Amounts are counted in equal shares of a day's customers, and money in mean list prices.
        let (mut list_prices, mut pulls) = (0.0, scenario.rules.walk_away_weight());
        for item in store.items() {
            list_prices += f64::from(item.product.selling_price.0);
            pulls += item.pull();
        }
        let [per_unit, per_cent, per_pull] =
            [customers, list_prices, pulls].map(|it| products as f64 / it);
        let days_until = |day: u32| weeks(day.saturating_sub(step));
        for (item, &(expiry_step, oldest)) in store.items().zip(&first_lots) {
            let (product, shelf) = (item.product, item.shelf);
            let (ordered, arrival_step) =
                shelf.order.map_or((0, 0), |it| (it.units, it.arrival_step));
            let cost = f64::from(product.cost_price.0) * per_cent;
            out.put_item(
                "products",
                item.id.index(),
                [
                    ("stock", weeks(shelf.stock() * per_unit)),
                    ("oldest_lot", weeks(oldest as i64 as f64 * per_unit)),
                    ("weeks_to_expiry", days_until(expiry_step.max(shelf.last_expiry_step))),
                    ("on_order", weeks(f64::from(ordered) * per_unit)),
                    ("weeks_to_arrival", days_until(arrival_step)),
                    ("sold", f64::from(shelf.last_day.sold) * per_unit),
                    ("demand", item.pull() * per_pull),
                    ("zone", shelf.zone.multiplier()),
                    ("price", f64::from(shelf.price.0) * per_cent),
                    ("cost", cost),
                    ("order_charge", f64::from(product.order_charge(scenario.rules).0) * per_cent),
                    ("weekly_holding_cost", 7.0 * cost * product.holding_cost_rate),
                    ("lead_time", weeks(product.restock_lead_time)),
                    ("shelf_life", weeks(product.shelf_life)),
                    ("elasticity", product.elasticity),
                ],
            );
        }
    }

    fn result(store: &Self) -> f64 {
        store.profit().dollars() / store.scenario().profit_target.dollars()
    }

    fn options(store: &Self) -> Vec<u32> {
        vec![1 + MOVES * store.scenario().products.len() as u32]
    }

    fn decode(store: &Self, _: &[f64], choices: &[u32]) -> Option<Action> {
        let Some(option) = choices[0].checked_sub(1) else { return Some(Action::Wait) };
        let (id, kind) = (ProductId((option / MOVES) as u16), (option % MOVES) as usize);
        let action = match kind {
            0..4 if !store.allows(Action::Restock(id, OrderSize::ONE)) => return None,
            0..4 => {
                let units = ORDER_DAYS[kind] * store.daily_demand(store.item(id)?);
                Action::Restock(id, OrderSize::nearest(units))
            }
            4..7 => Action::Discount(id, Discount::CUTS[kind - 4]),
            _ => Action::Place(id, Zone::ALL[kind - 7]),
        };
        store.allows(action).then_some(action)
    }

    fn allows(store: &Self, _: usize, option: u32) -> bool {
        Self::decode(store, &[], &[option]).is_some()
    }
}
