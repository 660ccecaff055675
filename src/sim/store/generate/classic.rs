//! Generating a store under the classic rules.

use std::ops::RangeInclusive;

use super::{price_and_name, ranks, round_to, spread};
use crate::sim::store::{PerProduct, Product, Rules, Scenario, Zone};
use crate::sim::{Money, Purpose, Seed, Stream, round};

const COST: RangeInclusive<f64> = 1.0..=2.0;
const BASE_PROBABILITY: RangeInclusive<f64> = 0.1..=0.3;
/// The least profitable product gets this share more stock, and the most profitable this much less.
const TILT: f64 = 0.3;

/// The ranges that a classic store is drawn from.
///
/// The opening stock does not last the whole game, and prices are scaled to the target. So an idle
/// manager misses the target on nearly every seed, and one who restocks well reaches it.
#[derive(Clone, Debug)]
pub struct ClassicRecipe {
    pub products: usize,
    pub max_steps: u32,
    pub customers: u32,
    pub expiry: RangeInclusive<u32>,
    pub profit_target: f64,
    /// Price over cost, spread evenly across the products.
    pub markup: RangeInclusive<f64>,
    /// The share of a product's demand, up to its expiry, that its opening stock meets.
    pub cover: f64,
    /// The share of the target that selling the opening stock earns.
    pub idle_share: f64,
}

/// What decides a product's stock and prices, once the scale of money is known.
struct Sketch {
    cost: f64,
    markup: f64,
    tilt: f64,
}

impl ClassicRecipe {
    pub fn draw(&self, seed: Seed) -> Scenario {
        let rng = &mut seed.stream(Purpose::Opening, 0);
        let (mut sketches, mut products) = (PerProduct::new(), Vec::with_capacity(self.products));
        for (position, &rank) in ranks(self.products, rng).iter().enumerate() {
            sketches.push(self.sketch(rank, rng));
            products.push(Product {
                expiry_step: rng.whole(&self.expiry),
                base_probability: round_to(rng.between(&BASE_PROBABILITY), 1e3),
                ..Product::blank(Zone::filling(position), rng)
            });
        }

        let weight = |product: &Product| product.base_probability * product.zone.multiplier();
        let total_weight: f64 = products.iter().map(weight).sum();
        let mut idle_profit = 0.0;
        for (product, Sketch { cost, markup, tilt }) in products.iter_mut().zip(&sketches) {
            let days = self.cover * f64::from(product.expiry_step.min(self.max_steps));
            let daily = f64::from(self.customers) * weight(product) / total_weight;
            product.quantity = (round(tilt * daily * days) as u32).max(2);
            let holding = product.holding_cost_rate * (days + 1.0) / 2.0;
            // In a very long custom game, holding costs exceed the margin. The minimum of 0.1 keeps
            // the scale positive.
            idle_profit += f64::from(product.quantity) * cost * (markup - 1.0 - holding).max(0.1);
        }

        let scale = self.idle_share * self.profit_target / idle_profit;
        let options = sketches.iter().map(|sketch| (sketch.cost * scale, sketch.markup));
        price_and_name(&mut products, options, rng);
        Scenario {
            name: None,
            rules: Rules::Classic,
            max_steps: self.max_steps,
            num_customers: self.customers,
            traffic: Vec::new(),
            profit_target: Money::nearest(self.profit_target),
            products,
        }
    }

    fn sketch(&self, rank: usize, rng: &mut Stream) -> Sketch {
        let along = spread(rank, self.products);
        Sketch {
            cost: rng.between(&COST),
            markup: self.markup.start() + (self.markup.end() - self.markup.start()) * along,
            tilt: 1.0 + TILT - 2.0 * TILT * along,
        }
    }
}
