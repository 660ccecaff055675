//! Simulated customers, drawn once and shared by every plan.

use std::ops::Range;

use crate::sim::store::{Scenario, Store};
use crate::sim::{Purpose, Seed, Stream, View};

/// Up to this many customers a day are simulated one by one. For more, a normal approximation is as
/// good and costs the same whatever their number.
const SMALL_CROWD: u32 = 40;

pub struct Crowd {
    first_step: u32,
    is_small: bool,
    /// Where each day's numbers lie in `draws`.
    days: Vec<Range<usize>>,
    /// In a small crowd, each customer's taste, in rising order. In a large one, a roughly normal
    /// draw for each product and one for walking out.
    draws: Vec<f64>,
}

impl Crowd {
    pub fn imagine(scenario: &Scenario, steps: Range<u32>, seed: Seed) -> Self {
        let rng = &mut seed.stream(Purpose::Customers, 0);
        let is_small = steps.clone().all(|step| scenario.customers(step) <= SMALL_CROWD);
        let mut crowd = Self { first_step: steps.start, is_small, days: vec![], draws: vec![] };
        for step in steps {
            let start = crowd.draws.len();
            if is_small {
                crowd.draws.extend((0..scenario.customers(step)).map(|_| rng.unit()));
                crowd.draws[start..].sort_unstable_by(f64::total_cmp);
            } else {
                crowd.draws.extend((0..=scenario.products.len()).map(|_| bell_shaped(rng)));
            }
            crowd.days.push(start..crowd.draws.len());
        }
        crowd
    }

    pub fn pick(&self, store: &Store, picks: &mut [u32]) {
        let draws =
            &self.draws[self.days[(store.current_step() - self.first_step) as usize].clone()];
        let per_weight = 1.0 / store.total_weight();
        let shares = store.items().map(|item| item.weight() * per_weight);
        if self.is_small {
            let (mut reached, mut served) = (0.0, 0);
            for (share, picks) in shares.zip(picks) {
                reached += share;
                *picks =
                    draws[served..].iter().take_while(|&&taste| taste < reached).count() as u32;
                served += *picks as usize;
            }
            return;
        }
        // Subtracting each product's share of the total noise from its own independent noise gives
        // the same covariance as the real picks.
        let customers = f64::from(store.customers_today());
        let noise = |share: f64, draw: &f64| (customers * share).sqrt() * draw;
        let walk_outs = store.rules().walk_away_weight() * per_weight;
        let total: f64 = shares
            .clone()
            .chain([walk_outs])
            .zip(draws)
            .map(|(share, draw)| noise(share, draw))
            .sum();
        for ((share, draw), picks) in shares.zip(draws).zip(picks) {
            *picks = (share * (customers - total) + noise(share, draw) + 0.5) as u32;
        }
    }
}

/// Mean 0 and variance 1, from two uniform draws.
fn bell_shaped(rng: &mut Stream) -> f64 {
    (rng.unit() - rng.unit()) * 6.0_f64.sqrt()
}
