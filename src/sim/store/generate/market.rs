//! Generating a store under the market rules.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;

use super::{price_and_name, ranks, round_to, spread};
use crate::sim::ordering::sort_short;
use crate::sim::store::{Product, Rules, Scenario, Zone};
use crate::sim::{Money, Purpose, Seed, Stream};

/// The values for the least and the most popular product. The rest are spaced geometrically between
/// them.
const BASE_PROBABILITY: (f64, f64) = (0.05, 0.4);
const COST: RangeInclusive<f64> = 1.0..=1.6;
/// The weight of walking out, as a multiple of all products' total weight. If it were lower, a
/// discount would mostly take customers from the store's other goods, and be worth little.
const WALK_AWAY: f64 = 3.0;
/// The traffic factor for each weekday. Day 1 is a Monday.
const WEEKDAYS: [f64; 7] = [0.8, 0.8, 0.85, 0.95, 1.2, 1.45, 0.95];

/// The ranges that a market store is drawn from.
#[derive(Clone, Debug)]
pub struct MarketRecipe {
    pub products: usize,
    pub max_steps: u32,
    pub customers: u32,
    /// Whether traffic follows the days of the week and the seasons.
    pub has_calendar: bool,
    pub layout: Layout,
    pub markup: RangeInclusive<f64>,
    pub elasticity: RangeInclusive<f64>,
    pub lead_time: RangeInclusive<u32>,
    pub holding_rate: RangeInclusive<f64>,
    pub shelf_life: RangeInclusive<u32>,
    /// The opening stock of an ordinary product, in days of demand.
    pub stock_days: RangeInclusive<f64>,
    /// How many products are overstocked: they open with `glut` times what they can sell by
    /// `glut_expiry`.
    pub gluts: usize,
    pub glut: RangeInclusive<f64>,
    pub glut_expiry: RangeInclusive<u32>,
    /// Prices are scaled so that a well laid out store, always in stock and at full price, would
    /// make this margin. That lets one target suit every seed.
    pub full_margin: f64,
    pub profit_target: f64,
}

/// Which products open nearest the entrance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Layout {
    /// The most popular.
    Sensible,
    /// The least popular.
    Careless,
}

impl MarketRecipe {
    pub fn draw(&self, seed: Seed) -> Scenario {
        let rng = &mut seed.stream(Purpose::Opening, 0);
        let mut products: Vec<Product> =
            (0..self.products).map(|position| self.product(position, rng)).collect();
        let weight = |product: &Product| product.base_probability * product.zone.multiplier();
        let opening_weight: f64 = products.iter().map(weight).sum();
        let walk_away_weight = round_to(WALK_AWAY * opening_weight, 1e3);

        let per_weight = f64::from(self.customers) / (opening_weight + walk_away_weight);
        for (product, turn) in products.iter_mut().zip(ranks(self.products, rng)) {
            let days = if turn < self.gluts {
                product.expiry_step = rng.whole(&self.glut_expiry);
                rng.between(&self.glut) * f64::from(product.expiry_step)
            } else {
                rng.between(&self.stock_days)
            };
            product.quantity = (days * weight(product) * per_weight).round() as u32;
        }
        self.price(&mut products, walk_away_weight, rng);
        Scenario {
            name: None,
            rules: Rules::Market { walk_away_weight },
            max_steps: self.max_steps,
            num_customers: self.customers,
            traffic: if self.has_calendar {
                (0..self.max_steps).map(traffic).collect()
            } else {
                vec![]
            },
            profit_target: Money::nearest(self.profit_target),
            products,
        }
    }

    /// A fresh product, with no price or stock yet.
    fn product(&self, position: usize, rng: &mut Stream) -> Product {
        let along = spread(position, self.products);
        let popularity = if self.layout == Layout::Careless { along } else { 1.0 - along };
        let (least, most) = BASE_PROBABILITY;
        let base_probability =
            least * libm::pow(most / least, popularity) * rng.between(&(0.9..=1.1));
        let shelf_life = rng.whole(&self.shelf_life);
        Product {
            base_probability: round_to(base_probability, 1e3),
            elasticity: round_to(rng.between(&self.elasticity), 10.0),
            restock_lead_time: rng.whole(&self.lead_time),
            holding_cost_rate: round_to(rng.between(&self.holding_rate), 1e4),
            expiry_step: shelf_life,
            shelf_life,
            ..Product::blank(Zone::filling(position), rng)
        }
    }

    fn price(&self, products: &mut [Product], walk_away_weight: f64, rng: &mut Stream) {
        let (low, high) = (self.markup.start(), self.markup.end());
        let options: Vec<(f64, f64)> = ranks(self.products, rng)
            .into_iter()
            .map(|rank| (rng.between(&COST), low + (high - low) * spread(rank, self.products)))
            .collect();

        let mut earners: Vec<(f64, f64)> = products
            .iter()
            .zip(&options)
            .map(|(product, (cost, markup))| (product.base_probability, cost * (markup - 1.0)))
            .collect();
        sort_short(&mut earners, |earner| -(earner.0 * earner.1));
        let (mut weights, mut margins) = (walk_away_weight, 0.0);
        for (position, (base_probability, margin)) in earners.into_iter().enumerate() {
            let weight = base_probability * Zone::filling(position).multiplier();
            weights += weight;
            margins += weight * margin;
        }
        let scale =
            self.full_margin / (f64::from(self.customers * self.max_steps) * margins / weights);

        price_and_name(
            products,
            options.into_iter().map(|(cost, markup)| (cost * scale, markup)),
            rng,
        );
    }
}

/// Busy weekends, a lull in summer, and a rush in the weeks before the year's end.
fn traffic(step: u32) -> f64 {
    let season = 1.0 + 0.2 * libm::cos(TAU * f64::from(step + 20) / 365.0);
    let rush = if (337..358).contains(&step) { 1.35 } else { 1.0 };
    round_to(WEEKDAYS[step as usize % 7] * season * rush, 100.0)
}
