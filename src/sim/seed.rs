//! Seeds, and the keyed random streams drawn from them.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};

use super::fields::excerpt;

/// The number that decides everything a player cannot: the store, and who comes in to buy what.
///
/// ```
/// use store_manager::Seed;
///
/// assert_eq!("42".parse(), Seed::new(42));
/// assert!(Seed::new(1 << 53).is_err());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "u64")]
pub struct Seed(u64);

/// A seed that is not a whole number within range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("seed must be a whole number from 0 to {}, not {}", Seed::MAX, .0)]
pub struct SeedError(String);

impl Seed {
    /// The largest whole number that JavaScript holds exactly.
    pub const MAX: u64 = (1 << 53) - 1;

    /// Fails above [`Seed::MAX`].
    pub fn new(value: u64) -> Result<Self, SeedError> {
        if value <= Self::MAX { Ok(Self(value)) } else { Err(SeedError(value.to_string())) }
    }

    /// The seed as a number.
    pub const fn get(self) -> u64 {
        self.0
    }

    pub(crate) const fn small(value: u32) -> Self {
        Self(value as u64)
    }

    /// The seed of a future that an agent imagines. It lies above [`Seed::MAX`], so it is no game's.
    pub(crate) fn imagined(imagining: Imagining, step: u32, index: u32) -> Self {
        Self((imagining as u64) << 60 | u64::from(step) << 32 | u64::from(index))
    }

    /// The stream for one purpose at one step. It does not depend on any other draw.
    pub(crate) fn dice(self, purpose: Purpose, step: u32) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.0.to_le_bytes());
        key[8] = purpose as u8;
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(step.into());
        Dice(stream)
    }
}

impl TryFrom<u64> for Seed {
    type Error = SeedError;

    fn try_from(value: u64) -> Result<Self, SeedError> {
        Self::new(value)
    }
}

impl FromStr for Seed {
    type Err = SeedError;

    fn from_str(text: &str) -> Result<Self, SeedError> {
        text.trim().parse().map_err(|_| SeedError(excerpt(&text.into()))).and_then(Self::new)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a stream is drawn for. The numbers are part of every released game.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Opening = 1,
    Customers = 2,
    Agent = 3,
}

/// What a future is imagined for. No two purposes share one.
#[derive(Clone, Copy, Debug)]
pub enum Imagining {
    /// Choosing among plans.
    Search = 8,
    /// Measuring a plan once it is chosen.
    Check = 9,
    /// Another way that one step might have gone.
    Alternative = 10,
    WholeGame = 11,
}

/// A random stream.
///
/// Draws are made from raw 32-bit words, so that neither the width of `usize` nor a new
/// sampling method in `rand` can change a released game.
#[derive(Clone, Debug)]
pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Uniform in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    pub fn between(&mut self, range: &RangeInclusive<f64>) -> f64 {
        range.start() + (range.end() - range.start()) * self.unit()
    }

    /// Uniform over the range, but for a bias of at most its length in 2^32.
    pub fn whole(&mut self, range: &RangeInclusive<u32>) -> u32 {
        let length = u64::from(range.end() - range.start()) + 1;
        range.start() + ((u64::from(self.0.next_u32()) * length) >> 32) as u32
    }

    /// A position in a list of `length` items, which must not be empty.
    pub fn index(&mut self, length: usize) -> usize {
        self.whole(&(0..=length as u32 - 1)) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_stop_where_javascript_numbers_do() {
        assert_eq!("9007199254740991".parse::<Seed>().unwrap().get(), Seed::MAX);
        for bad in ["9007199254740992", "-1", "1.5", "x", ""] {
            let message = bad.parse::<Seed>().unwrap_err().to_string();
            assert!(message.contains("0 to 9007199254740991"), "{message}");
        }
    }

    #[test]
    fn streams_differ_by_seed_purpose_and_step() {
        let first = |seed, purpose, step| Seed::small(seed).dice(purpose, step).unit();
        let base = first(1, Purpose::Customers, 0);
        assert_eq!(base, first(1, Purpose::Customers, 0));
        assert_ne!(base, first(2, Purpose::Customers, 0));
        assert_ne!(base, first(1, Purpose::Agent, 0));
        assert_ne!(base, first(1, Purpose::Customers, 1));
    }

    #[test]
    fn whole_numbers_cover_both_ends() {
        let mut dice = Seed::small(0).dice(Purpose::Opening, 0);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| dice.whole(&(3..=6))).collect();
        assert_eq!(Vec::from_iter(seen), [3, 4, 5, 6]);
    }
}
