//! Generating a store from a seed.

mod classic;
mod market;

use std::ops::RangeInclusive;

pub use classic::ClassicRecipe;
pub use market::{Layout, MarketRecipe};

use super::{PerProduct, Product, Zone, names, zeros};
use crate::sim::{Cents, Stream, round};

const LEAD_TIME: RangeInclusive<u32> = 1..=3;
const RESTOCK_PREMIUM: RangeInclusive<f64> = 1.0..=1.25;
const HOLDING_RATE: RangeInclusive<f64> = 0.01..=0.04;

impl Product {
    /// A product with only its zone, holding cost rate and lead time set.
    fn blank(zone: Zone, rng: &mut Stream) -> Self {
        Self {
            name: "".into(),
            cost_price: Cents(0),
            selling_price: Cents(0),
            quantity: 0,
            expiry_step: 0,
            base_probability: 0.0,
            zone,
            holding_cost_rate: round_to(rng.between(&HOLDING_RATE), 1e4),
            restock_cost_per_unit: Cents(0),
            restock_lead_time: rng.whole(&LEAD_TIME),
            elasticity: 0.0,
            shelf_life: 0,
        }
    }

    fn set_prices(&mut self, cost: f64, markup: f64, rng: &mut Stream) {
        self.cost_price = Cents::nearest(cost).max(Cents(1));
        self.selling_price = Cents::nearest(self.cost_price.dollars() * markup);
        // Rounding down keeps a cheap product's premium within its range.
        let restock_cost = f64::from(self.cost_price.0) * rng.between(&RESTOCK_PREMIUM);
        self.restock_cost_per_unit = Cents(restock_cost as u32);
    }
}

/// Gives each product its prices, from a cost and a markup, and then a name that suits them.
fn price_and_name(
    products: &mut [Product],
    options: impl Iterator<Item = (f64, f64)>,
    rng: &mut Stream,
) {
    let mut prices = zeros(products.len());
    for ((product, (cost, markup)), price) in products.iter_mut().zip(options).zip(&mut prices) {
        product.set_prices(cost, markup, rng);
        *price = names::blurred(product.selling_price, rng);
    }
    for (product, name) in products.iter_mut().zip(names::for_prices(&prices)) {
        product.name = name;
    }
}

/// Where `rank` lies among `count` evenly spaced points from 0 to 1. A lone point is at 1.
fn spread(rank: usize, count: usize) -> f64 {
    if count > 1 { rank as f64 / (count - 1) as f64 } else { 1.0 }
}

fn round_to(value: f64, steps_in_one: f64) -> f64 {
    round(value * steps_in_one) / steps_in_one
}

/// The numbers below `count`, shuffled.
fn ranks(count: usize, rng: &mut Stream) -> PerProduct<usize> {
    let mut ranks: PerProduct<usize> = (0..count).collect();
    rng.shuffle(&mut ranks);
    ranks
}
