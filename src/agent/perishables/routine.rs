//! The default policy that plays the later days of a rollout.
//!
//! The budget cannot fill every shelf to the end. So it goes first to the products that earn the
//! most score for each dollar, and the rest get what is left.

use crate::sim::Money;
use crate::sim::perishables::{Decision, Decisions, Grader, Perishables};

pub struct Routine {
    /// The product indexes, with the most score per dollar first.
    pub priority: Vec<usize>,
}

impl Routine {
    pub fn new(shop: &Perishables) -> Self {
        let range = &shop.range;
        let score_per_dollar = |index: usize| {
            let (price, cost) =
                (range.products[index].price.dollars(), range.products[index].cost.dollars());
            let full_shelf = 1.0 / (range.products.len() as f64 * range.demand_from(index, 0));
            let per_unit = match range.grader {
                Grader::SellThrough | Grader::Balance => {
                    0.4 * price / range.ideal_revenue + 0.25 * full_shelf
                }
                Grader::WholeStore => 0.35 * (price - cost) / range.ideal_margin + 0.2 * full_shelf,
            };
            per_unit / cost
        };
        let mut priority: Vec<usize> = (0..shop.shelves.len()).collect();
        priority.sort_by(|a, b| score_per_dollar(*b).total_cmp(&score_per_dollar(*a)));
        Self { priority }
    }

    /// Tops each shelf up to `cover` times the day's estimate.
    pub fn act(&self, shop: &Perishables, cover: f64) -> Decisions {
        let (mut decisions, mut free) = (Vec::with_capacity(self.priority.len()), shop.budget());
        for &product in &self.priority {
            let (cost, stock) = (shop.range.products[product].cost, shop.shelves[product].stock());
            let units = ((cover * shop.estimate(product) + 0.5) as u32)
                .saturating_sub(stock)
                .min(free.buys(cost));
            decisions.extend((units > 0).then_some(Decision::Reorder(product, units)));
            let to_come =
                (shop.range.demand_from(product, shop.step) - f64::from(stock)).max(units.into());
            free -= Money::nearest(to_come * cost.dollars());
        }
        Decisions(decisions)
    }
}
