//! The chance in the planner's futures, spread evenly so that a few futures stand for many.

use wide::f32x8;

use crate::sim::grocery::normal_quantile;
use crate::sim::{Purpose, Seed, SeedDomain};

/// Futures are played this many at a time.
pub const LANES: usize = 8;
/// The columns repeat after this many.
const COLUMNS: usize = 48;

/// Columns of standard normal values. Each has the same evenly spread values, in its own order.
pub struct Luck {
    pub batches: usize,
    values: Vec<f32x8>,
}

impl Luck {
    pub fn new(step: u32, futures: usize) -> Self {
        let batches = futures.div_ceil(LANES);
        let count = batches * LANES;
        let mut stream = Seed::imagined(SeedDomain::Search, step, 0).stream(Purpose::Customers, 0);
        let value = |rank| normal_quantile((rank as f64 + 0.5) / count as f64) as f32;
        let mut column: Vec<f32> = (0..count).map(value).collect();
        let mut values = Vec::with_capacity(COLUMNS * batches);
        for _ in 0..COLUMNS {
            stream.shuffle(&mut column);
            values.extend(column.as_chunks::<LANES>().0.iter().map(|lanes| f32x8::from(*lanes)));
        }
        Self { batches, values }
    }

    pub fn at(&self, column: usize, batch: usize) -> f32x8 {
        let shifted = (batch + column / COLUMNS) % self.batches;
        self.values[column % COLUMNS * self.batches + shifted]
    }
}
