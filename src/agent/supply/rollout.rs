//! Exact values by dynamic programming.
//!
//! The score ignores money, so air freight is always at least as good as a ship: it allows the same
//! deliveries, decided later. The best play then depends only on the day and the stock.

use std::sync::LazyLock;

use crate::agent::Without;
use crate::agent::planner::{Plan, RolloutModel};
use crate::sim::supply::{DAYS, Market, Order, Supply, reward};
use crate::sim::{Purpose, Seed, Simulator, View};

/// The table covers stocks below this, and orders up to a third of it.
const STOCKS: usize = 150;
const MAX_USEFUL_ORDER: usize = STOCKS / 3;

/// For each day and morning stock: the reward still to come under the best play, and its order.
type Table = Vec<[(f64, u32); STOCKS]>;

static TABLES: LazyLock<Vec<Table>> =
    LazyLock::new(|| Supply::TASKS.iter().map(|task| solve(task.config)).collect());

pub struct Values {
    market: &'static Market,
    table: &'static Table,
}

fn solve(market: &Market) -> Table {
    let mut table = vec![[(0.0, 0); STOCKS]; DAYS as usize + 1];
    for step in (0..DAYS as usize).rev() {
        let demands = market.demand(step as u32);
        for stock in 0..STOCKS {
            let value = |order: usize| {
                let with = |demand: u32| {
                    reward(stock as u32, demand)
                        + table[step + 1][stock.saturating_sub(demand as usize) + order].0
                };
                (
                    demands.clone().map(with).sum::<f64>() / demands.clone().count() as f64,
                    order as u32,
                )
            };
            let orders = 0..=MAX_USEFUL_ORDER.min(STOCKS - 1 - stock);
            table[step][stock] = orders
                .map(value)
                .fold((-1.0, 0), |best, next| if next.0 > best.0 { next } else { best });
        }
    }
    table
}

impl RolloutModel<Supply> for Values {
    /// Each day's demand. It matters only while a ship is under way.
    type Future = Vec<u32>;

    fn new(supply: &Supply, _: Without) -> Self {
        let task = Supply::TASKS.iter().position(|task| task.config == supply.market);
        Self { market: supply.market, table: &TABLES[task.unwrap_or_default()] }
    }

    fn plans(&self, supply: &Supply) -> Vec<Plan<Supply>> {
        let usual = self.routine(supply).expedited;
        let spread = if self.is_exact(supply) { 0 } else { 4 };
        (usual.saturating_sub(spread)..=usual + spread)
            .map(|expedited| vec![Order { expedited, standard: 0 }])
            .collect()
    }

    fn imagine(&self, seed: Seed) -> Vec<u32> {
        let mut rng = seed.stream(Purpose::Customers, 0);
        (0..DAYS).map(|step| rng.whole(&self.market.demand(step))).collect()
    }

    fn is_exact(&self, supply: &Supply) -> bool {
        supply.pipeline.iter().all(|units| *units == 0) && (supply.stock as usize) < STOCKS
    }

    /// This averages over every possible demand today, so an order by air has no sampling error.
    fn outcome(&self, supply: &Supply, plan: &[Order], future: &Vec<u32>) -> f64 {
        if supply.step >= DAYS {
            return supply.status().score;
        }
        let order = plan.first().copied().unwrap_or_else(|| self.routine(supply));
        let with = |demand: u32| {
            let mut supply = *supply;
            supply.play_day(order, demand);
            while supply.step < DAYS && !self.is_exact(&supply) {
                supply.play_day(self.routine(&supply), future[supply.step as usize]);
            }
            supply.all_days.reward
                + self.table[supply.step as usize]
                    .get(supply.stock as usize)
                    .map_or(0.0, |entry| entry.0)
        };
        let demands = self.market.demand(supply.step);
        demands.clone().map(with).sum::<f64>() / demands.count() as f64 / f64::from(DAYS)
    }
}

impl Values {
    /// The table's order, minus what a ship brings tomorrow.
    fn routine(&self, supply: &Supply) -> Order {
        let best =
            self.table[supply.step as usize].get(supply.stock as usize).map_or(0, |entry| entry.1);
        Order { expedited: best.saturating_sub(supply.pipeline[0]), standard: 0 }
    }
}
