//! Demand on a normal curve.

use std::f64::consts::{SQRT_2, TAU};

#[derive(Clone, Copy)]
pub struct Normal {
    pub mean: f64,
    pub deviation: f64,
}

impl Normal {
    pub fn chance_below(self, level: f64) -> f64 {
        libm::erfc((self.mean - level) / self.deviation / SQRT_2) / 2.0
    }

    /// A wide curve reaches below 0, where no real demand is. That part must not count as waste.
    pub fn chance_from_0_to(self, level: f64) -> f64 {
        self.chance_below(level) - self.chance_below(0.0)
    }

    /// [`Normal::left_of`], without the part below 0.
    pub fn waste_of(self, level: f64) -> f64 {
        self.left_of(level) - self.left_of(0.0) - level * self.chance_below(0.0)
    }

    /// How much of a stock of `level` this demand leaves, on average.
    pub fn left_of(self, level: f64) -> f64 {
        let z = (level - self.mean) / self.deviation;
        self.deviation * (z * self.chance_below(level) + libm::exp(-z * z / 2.0) / TAU.sqrt())
    }
}
