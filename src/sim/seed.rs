//! Seeds for real games, and for the futures that agents simulate.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::fields::quoted;

/// The number that decides everything random in a game: the store, and who comes in to buy what.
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

    /// The seed of a future that an agent simulates. It is above [`Seed::MAX`], so no game has it.
    pub(crate) fn imagined(domain: SeedDomain, step: u32, index: u32) -> Self {
        Self((domain as u64) << 60 | u64::from(step) << 32 | u64::from(index))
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
        text.trim().parse().map_err(|_| SeedError(quoted(text))).and_then(Self::new)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What a simulated future is used for. Different domains never share a seed.
#[derive(Clone, Copy, Debug)]
pub enum SeedDomain {
    /// Choosing among plans.
    Search = 8,
    /// Measuring a plan once it is chosen.
    Check = 9,
    /// Another way that one step might have gone.
    Alternative = 10,
    WholeGame = 11,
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
}
