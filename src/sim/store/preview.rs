//! What an action would do, worked out before it is taken.

use super::{Action, Discount, Item, OrderSize, ProductId, Store, Zone};
use crate::sim::{Cents, Money};

/// How far a forecast looks, so that it stays instant in the longest game.
const FORECAST_DAYS: u32 = 60;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DiscountPreview {
    pub price: Cents,
    pub margin: Money,
    /// The product's share of customers on the day of the discount.
    pub share: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OrderPreview {
    /// What is charged on the day of the order.
    pub charge: Money,
    /// The cost price of the units, which is charged as they sell or expire.
    pub goods: Money,
    /// The first day on which the units can be sold.
    pub arrival_day: u32,
    /// What one ordered unit earns after all costs except holding.
    pub margin: Money,
    /// How many of the units customers are likely to buy before they expire or the game ends.
    pub likely_sales: f64,
    /// What the order is likely to earn, after holding costs and waste.
    pub likely_gain: Money,
    /// Whether empty shelves are likely to end the game before the order arrives.
    pub closes_first: bool,
}

/// The days ahead, if customers come in their expected numbers and the manager only waits.
struct Forecast {
    /// Totals for the product being followed: units sold, units expired, and the sum of each day's
    /// stock.
    sold: f64,
    expired: f64,
    unit_days: f64,
    /// The step at which empty shelves end a classic game, if they end it early.
    closing_step: Option<u32>,
}

impl Item<'_> {
    /// What a unit on the shelf earns when it is sold.
    pub fn margin(self) -> Money {
        Money::from(self.shelf.price) - self.product.cost_price.into()
    }
}

impl Store {
    /// What a unit ordered now would earn. A market delivery is sold at the full price.
    pub fn order_margin(&self, item: Item<'_>) -> Money {
        let price =
            if self.rules().is_classic() { item.shelf.price } else { item.product.selling_price };
        let cost = item.product.cost_price.0 + item.product.order_charge(self.rules()).0;
        Money::cents(i64::from(price.0) - i64::from(cost))
    }

    pub fn preview_discount(&self, item: Item<'_>, tier: Discount) -> DiscountPreview {
        let (price, appeal) = item.discounted(tier, self.rules());
        DiscountPreview {
            price,
            margin: Money::from(price) - item.product.cost_price.into(),
            share: self.share_if_scaled(item, appeal / item.shelf.appeal),
        }
    }

    /// The product's share of customers if it were in stock and stood in `zone`.
    pub fn preview_place(&self, item: Item<'_>, zone: Zone) -> f64 {
        self.share_if_scaled(item, zone.multiplier() / item.shelf.zone.multiplier())
    }

    /// The product's share of customers now or, if it is sold out, once it is restocked.
    pub fn share_in_stock(&self, item: Item<'_>) -> f64 {
        self.share_if_scaled(item, 1.0)
    }

    pub fn preview_order(&self, item: Item<'_>, size: OrderSize) -> OrderPreview {
        let with = self.forecast(Action::Restock(item.id, size), Some(item.id));
        let without = self.forecast(Action::Wait, Some(item.id));
        let charge = item.product.order_charge(self.rules()).times(size.units().into());
        let margin = self.order_margin(item);
        let likely_sales = (with.sold - without.sold).clamp(0.0, size.units().into());
        let gross_margin = margin + item.product.order_charge(self.rules()).into();
        let gain = likely_sales * gross_margin.dollars()
            - (with.unit_days - without.unit_days) * item.product.holding_cost()
            - (with.expired - without.expired) * item.product.cost_price.dollars();
        OrderPreview {
            charge,
            goods: item.product.cost_price.times(size.units().into()),
            arrival_day: self.arrival_step(item) + 1,
            margin,
            likely_sales,
            likely_gain: Money::nearest(gain) - charge,
            closes_first: with.closing_step.is_some_and(|step| step < self.arrival_step(item)),
        }
    }

    /// How many units of the first lot are likely to expire, and in how many days. `None` if all
    /// are likely to sell.
    pub fn unsold_at_expiry(&self, item: Item<'_>) -> Option<(f64, u32)> {
        let lot =
            self.lots(item.id).next().filter(|lot| lot.expiry_step <= self.scenario.max_steps)?;
        let days = lot.expiry_step - self.step;
        let unsold = lot.units as f64 - self.daily_demand(item) * f64::from(days);
        (unsold >= 1.0).then_some((unsold, days))
    }

    /// The day after which empty shelves are likely to end the game early, if the manager waits.
    pub fn likely_closing_day(&self) -> Option<u32> {
        self.forecast(Action::Wait, None).closing_step
    }

    fn share_if_scaled(&self, item: Item<'_>, factor: f64) -> f64 {
        let others =
            self.items().filter(|other| other.id != item.id).map(Item::weight).sum::<f64>();
        let weight = item.pull() * factor;
        weight / (weight + others + self.rules().walk_away_weight()).max(f64::MIN_POSITIVE)
    }

    fn forecast(&self, first: Action, follow: Option<ProductId>) -> Forecast {
        let mut forecast = Forecast { sold: 0.0, expired: 0.0, unit_days: 0.0, closing_step: None };
        let mut store = self.clone();
        // Fractions of a customer are carried over to the next day, so that none is lost.
        let mut owed = vec![0.5; self.shelves.len()];
        let mut expected_picks = |store: &Self, picks: &mut [u32]| {
            let per_weight = f64::from(store.customers_today()) / store.total_weight();
            for ((item, owed), picks) in store.items().zip(&mut owed).zip(picks) {
                *owed += item.weight() * per_weight;
                *picks = *owed as u32;
                *owed -= f64::from(*picks);
            }
        };
        for action in std::iter::once(first)
            .chain(std::iter::repeat(Action::Wait))
            .take(FORECAST_DAYS as usize)
        {
            let held = follow.map_or(0, |id| store.shelves[id.index()].quantity);
            if store.play_day(action, &mut expected_picks).is_err() {
                break;
            }
            if let Some(id) = follow {
                let day = store.shelves[id.index()].last_day;
                forecast.sold += f64::from(day.sold);
                forecast.expired += day.expired as f64;
                forecast.unit_days += held as f64;
            }
        }
        forecast.closing_step =
            (store.done && store.step < self.scenario.last_step()).then_some(store.step);
        forecast
    }
}
