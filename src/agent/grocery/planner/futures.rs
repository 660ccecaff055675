//! Many futures of one product: what is wanted each day, and whether the van comes.

use std::f64::consts::SQRT_2;
use std::sync::LazyLock;

use wide::f32x8;

use super::forecast::Forecast;
use super::luck::Luck;
use crate::sim::grocery::{Estimate, Law, normal_quantile};

/// A day's demand is looked up among this many values of luck.
const CELLS: usize = 128;
const CELLS_PER_DEVIATION: f32 = 20.0;
/// Longer horizons get fewer futures, so that the work stays within this many batch-days.
const MOST_WORK: usize = 4_000;

/// The luck, from 0 to 1, in the middle of each cell.
static CELL_LUCK: LazyLock<[f64; CELLS]> = LazyLock::new(|| {
    let deviations =
        |cell| (cell as f64 + 0.5 - CELLS as f64 / 2.0) / f64::from(CELLS_PER_DEVIATION);
    std::array::from_fn(|cell| libm::erfc(-deviations(cell) / SQRT_2) / 2.0)
});

/// The columns of [`Luck`] with a job of their own. The days' columns follow.
const LEVEL: usize = 0;
const TOTAL: usize = 1;
const RUMOUR: usize = 2;
const FIRST_DAY: usize = 3;
/// Far enough from the same day's demand to have nothing to do with it.
const FIRST_VAN: usize = 27;

#[derive(Clone, Copy)]
pub struct Day {
    pub wanted: f32x8,
    /// 1 where deliveries come, and 0 where they wait.
    pub van: f32x8,
}

pub struct Futures {
    /// Batch by batch, and then day by day.
    days: Vec<Day>,
    horizon: usize,
}

impl Futures {
    /// `means` has one for each day of the horizon. Today's order answers for the total demand of
    /// the first `decisive` days, so that total is spread evenly too.
    pub fn draw(forecast: &Forecast<'_>, means: &[Estimate], decisive: usize, luck: &Luck) -> Self {
        let (horizon, decisive) = (means.len(), decisive.min(means.len()));
        let batches = luck.batches.min(MOST_WORK.div_ceil(horizon));
        let shift = |batch| {
            let sum =
                (0..decisive).fold(f32x8::ZERO, |sum, day| sum + luck.at(FIRST_DAY + day, batch));
            luck.at(TOTAL, batch) / (decisive as f32).sqrt() - sum / decisive as f32
        };
        let shifts: Vec<f32x8> = (0..batches).map(shift).collect();
        let late_chance = forecast.item.product.late_chance;
        let mut days = vec![Day { wanted: f32x8::ZERO, van: f32x8::ONE }; batches * horizon];
        for (day, mean) in means.iter().enumerate() {
            let table = demand_table(forecast.belief.law, mean.mean);
            let strike_chance = forecast.strike_chance(day);
            for (batch, shift) in shifts.iter().enumerate() {
                let shift = if day < decisive { *shift } else { f32x8::ZERO };
                let cells = (luck.at(FIRST_DAY + day, batch) + shift) * CELLS_PER_DEVIATION
                    + CELLS as f32 / 2.0;
                let wanted =
                    f32x8::from(cells.to_array().map(|cell| table[(cell as usize).min(CELLS - 1)]));
                days[batch * horizon + day] = Day {
                    wanted: wanted * error(*mean, luck.at(LEVEL, batch)),
                    van: escapes(late_chance, luck.at(FIRST_VAN + day, batch))
                        * escapes(strike_chance, luck.at(RUMOUR, batch)),
                };
            }
        }
        Self { days, horizon }
    }

    pub fn batches(&self) -> impl ExactSizeIterator<Item = &[Day]> {
        self.days.chunks(self.horizon)
    }
}

fn demand_table(law: Law, mean: f64) -> [f32; CELLS] {
    let mut demand = law.rising_draws(mean);
    CELL_LUCK.map(|luck| demand(luck) as f32)
}

/// A factor for how wrong the expected mean is. It is never negative, and averages 1.
fn error(mean: Estimate, luck: f32x8) -> f32x8 {
    let slope = (mean.relative_variance().sqrt() / 2.0).min(0.6) as f32;
    let root = luck * slope + 1.0;
    root * root / (1.0 + slope * slope)
}

/// 1 where a mishap of this chance does not happen, and 0 where it does.
fn escapes(chance: f64, luck: f32x8) -> f32x8 {
    if chance == 0.0 {
        return f32x8::ONE;
    }
    let limit = normal_quantile(chance) as f32;
    luck.to_array().map(|luck| f32::from(luck > limit)).into()
}
