//! The profit of a finished game with the luck taken out.
//!
//! A day's stock is settled one lead time earlier: nothing ordered after that morning comes in
//! time. So each day is credited with what it was expected to earn, seen from that morning.

use super::Run;
use crate::sim::grocery::{Item, Law, Record};

/// Each expectation is an average over this many runs of customers.
const RUNS: usize = 233;
/// Each day takes the runs' luck in strides of another length, so that the days are unrelated.
const STRIDES: [usize; 7] = [1, 144, 62, 27, 101, 45, 170];

/// What a day is expected to end with.
#[derive(Clone, Copy, Default)]
pub struct Close {
    pub wanted: f64,
    pub sold: f64,
    pub left: f64,
}

/// The demands that a day may bring, from the least to the most, all equally likely.
pub fn demands(law: Law, mean: f64) -> Vec<f64> {
    let mut draw = law.rising_draws(mean);
    (0..RUNS).map(|run| draw((run as f64 + 0.5) / RUNS as f64).into()).collect()
}

/// It is right for goods that keep for ever, and for goods that keep one day and come at once.
pub fn closes(run: &Run, item: Item<'_>) -> Vec<Close> {
    let (shop, records) = (run.latest(), run.records(item.id));
    let truth = shop.truth.as_ref().expect("the game is over");
    let wanted_on = |(day, record): (i32, &Record)| {
        let mean = truth.mean(&shop.scenario, item.id, day, (record.price, record.zone));
        demands(item.product.demand.law(), mean)
    };
    let wanted: Vec<Vec<f64>> = (1..).zip(&records).map(wanted_on).collect();
    let close = |day: usize| {
        let first = day.saturating_sub(item.product.lead_time as usize);
        let mut close = Close::default();
        for luck in 0..RUNS {
            let (mut left, mut sold) = (0.0, 0.0);
            for (then, stride) in (first..=day).zip(STRIDES.iter().cycle()) {
                let kept = if then == first { 0 } else { records[then - 1].left.unwrap_or(0) };
                let stock = left + f64::from(records[then].stocked() - kept);
                sold = stock.min(wanted[then][luck * stride % RUNS]);
                left = stock - sold;
            }
            close.wanted += wanted[day][luck] / RUNS as f64;
            close.sold += sold / RUNS as f64;
            close.left += left / RUNS as f64;
        }
        close
    };
    (0..records.len()).map(close).collect()
}

/// Goods that keep must go back at their cost when the game ends.
pub fn profit(run: &Run) -> f64 {
    let shop = run.latest();
    let earned = |item: Item<'_>| {
        let (product, cost) = (item.product, item.product.cost_price.dollars());
        let cost_of_one_left = match product.shelf_life {
            Some(_) => cost - product.salvage.dollars(),
            None => product.holding_cost,
        };
        let day = |(close, record): (Close, Record)| {
            close.sold * (record.price.dollars() - cost) - close.left * cost_of_one_left
        };
        closes(run, item).into_iter().zip(run.records(item.id)).map(day).sum::<f64>()
    };
    let total = shop.total;
    shop.items().map(earned).sum::<f64>()
        - (total.delivery_fees + total.moves + total.rent).dollars()
}
