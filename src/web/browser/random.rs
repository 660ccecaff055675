//! Randomness that is no part of any game.

use crate::sim::Seed;

/// A seed short enough to read out to a class.
pub fn fresh_seed() -> Seed {
    Seed::small(random_number() % 1_000_000)
}

pub fn random_number() -> u32 {
    getrandom::u32().unwrap_or_else(|_| (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
}
