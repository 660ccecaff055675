//! The three parts of the shop floor.

use std::fmt;

use super::Cents;

/// The labour cost of moving a product to another zone.
pub const PLACEMENT_FEE: Cents = Cents(300);

/// Where a product stands, which decides how many customers notice it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Zone {
    Entrance = 1,
    Aisle = 2,
    Back = 3,
}

impl Zone {
    /// From the front of the shop to the back.
    pub const ALL: [Self; 3] = [Self::Entrance, Self::Aisle, Self::Back];

    pub fn from_number(number: i64) -> Option<Self> {
        Self::ALL.into_iter().find(|zone| i64::from(zone.number()) == number)
    }

    /// The zone of the product at `position` when the shop is filled from the front.
    pub fn filling(position: usize) -> Self {
        let mut places = 0;
        let reaches = |zone: &Self| {
            places += zone.capacity().unwrap_or(0);
            position < places
        };
        Self::ALL.into_iter().find(reaches).unwrap_or(Self::Back)
    }

    pub fn number(self) -> u8 {
        self as u8
    }

    /// Its position in [`Zone::ALL`].
    pub fn index(self) -> usize {
        self as usize - 1
    }

    pub fn multiplier(self) -> f64 {
        match self {
            Self::Entrance => 1.5,
            Self::Aisle => 1.0,
            Self::Back => 0.6,
        }
    }

    /// How many products fit; `None` if any number does.
    pub fn capacity(self) -> Option<usize> {
        match self {
            Self::Entrance => Some(2),
            Self::Aisle => Some(4),
            Self::Back => None,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Entrance => "Entrance",
            Self::Aisle => "Aisle",
            Self::Back => "Back",
        }
    }

    /// For the middle of a sentence.
    pub fn whereabouts(self) -> &'static str {
        ["at the entrance", "in the aisle", "at the back"][self.index()]
    }
}

impl fmt::Display for Zone {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}
