//! Who picks what.

use smallvec::SmallVec;

use super::{Item, Store};
use crate::sim::{Purpose, Seed};

/// One value for each product. A store of ordinary size needs no allocation for it.
pub type PerProduct<T> = SmallVec<[T; 16]>;

impl Item<'_> {
    /// How strongly the product draws customers when it is in stock.
    pub fn pull(self) -> f64 {
        self.product.base_probability * self.shelf.zone.multiplier() * self.shelf.appeal
    }

    pub fn weight(self) -> f64 {
        if self.shelf.is_active() { self.pull() } else { 0.0 }
    }
}

impl Store {
    pub fn customers_today(&self) -> u32 {
        self.scenario.customers(self.step)
    }

    /// The weight of all that a customer may do, walking out included. Never zero.
    pub fn total_weight(&self) -> f64 {
        let products: f64 = self.items().map(Item::weight).sum();
        (products + self.rules().walk_away_weight()).max(f64::MIN_POSITIVE)
    }

    /// The chance that a customer picks this product.
    pub fn share(&self, item: Item<'_>) -> f64 {
        item.weight() / self.total_weight()
    }

    /// The mean over the coming week, which evens out the pattern of weekdays.
    pub fn usual_customers(&self) -> f64 {
        if self.scenario.traffic.is_empty() {
            return self.scenario.num_customers.into();
        }
        f64::from(self.week_ahead().sum::<u32>()) / 7.0
    }

    /// The customers of the next seven days.
    pub fn week_ahead(&self) -> impl Iterator<Item = u32> {
        (self.step..self.step + 7).map(|step| self.scenario.customers(step))
    }

    /// How many a day would pick this product if it were in stock.
    pub fn daily_demand(&self, item: Item<'_>) -> f64 {
        let others = (self.total_weight() - item.weight()).max(0.0);
        self.usual_customers() * item.pull() / (others + item.pull())
    }

    /// The chance that a customer picks nothing.
    pub fn walk_out_share(&self) -> f64 {
        self.rules().walk_away_weight() / self.total_weight()
    }

    /// Each customer of a day brings one number that the seed alone decides. The products'
    /// weights divide the range of those numbers among them, and what is left over walks out.
    pub(super) fn draw_picks(&self, seed: Seed, picks: &mut [u32]) {
        let mut reached = 0.0;
        let running_total = |item: Item<'_>| {
            reached += item.weight();
            reached
        };
        let bounds: PerProduct<f64> = self.items().map(running_total).collect();
        let total = reached + self.rules().walk_away_weight();

        let mut dice = seed.dice(Purpose::Customers, self.step);
        for _ in 0..self.customers_today() {
            let taste = dice.unit() * total;
            if let Some(count) = picks.get_mut(bounds.partition_point(|&bound| bound <= taste)) {
                *count += 1;
            }
        }
    }
}
