//! The supply chain's tasks. A released entry never changes: add the next version beside it.

use std::ops::RangeInclusive;

use super::{DAYS, Supply};
use crate::sim::{Simulator, Task};

#[derive(Debug, PartialEq)]
pub struct Market {
    pub opening_cash: i64,
    pub opening_stock: u32,
    /// The days that standard shipping takes. Expedited shipping takes one day.
    pub lead_time: u32,
    usual_demand: RangeInclusive<u32>,
    has_rush: bool,
}

const RUSH_DAYS: RangeInclusive<u32> = 10..=17;
const RUSH_DEMAND: RangeInclusive<u32> = 35..=45;

pub const TASKS: &[Task<&Market>] = &[
    task(
        ("supply/easy", 1, "Steady demand"),
        "Demand is about ten a day. Sell the extra stock first, and then keep just enough in stock.",
        &Market {
            opening_cash: 30_000,
            opening_stock: 50,
            lead_time: 2,
            usual_demand: 8..=12,
            has_rush: false,
        },
    ),
    task(
        ("supply/medium", 1, "Holiday rush"),
        "Demand is four times as high for eight days. Be ready on the first day, and have little left after the last.",
        &Market {
            opening_cash: 50_000,
            opening_stock: 20,
            lead_time: 2,
            usual_demand: 8..=12,
            has_rush: true,
        },
    ),
    task(
        ("supply/hard", 1, "Shipping crisis"),
        "Demand varies a lot, and ships are slow. Learn what speed is worth.",
        &Market {
            opening_cash: 30_000,
            opening_stock: 30,
            lead_time: 4,
            usual_demand: 5..=20,
            has_rush: false,
        },
    ),
];

const fn task(
    name: (&'static str, u32, &'static str),
    description: &'static str,
    market: &'static Market,
) -> Task<&'static Market> {
    Task::new(Supply::NAME, name, 42, DAYS, description, market)
}

impl Market {
    /// The range of demand on the day that begins at `step`. Each value is equally likely.
    pub fn demand(&self, step: u32) -> RangeInclusive<u32> {
        if self.has_rush && RUSH_DAYS.contains(&(step + 1)) {
            RUSH_DEMAND
        } else {
            self.usual_demand.clone()
        }
    }

    pub fn mean_demand(&self, step: u32) -> f64 {
        f64::from(self.demand(step).start() + self.demand(step).end()) / 2.0
    }

    /// All that is known of demand and shipping, in words.
    pub fn signal(&self, step: u32) -> String {
        let range = |range: &RangeInclusive<u32>| format!("{} to {}", range.start(), range.end());
        let (usual, rush) = (range(&self.usual_demand), range(&RUSH_DEMAND));
        let demand = if self.has_rush && step < *RUSH_DAYS.end() {
            format!(
                "Holiday rush: {rush} a day on days {}, and otherwise {usual}.",
                range(&RUSH_DAYS)
            )
        } else {
            format!("Demand is {usual} a day.")
        };
        format!("{demand} Standard shipping takes {} days.", self.lead_time)
    }
}
