//! What the owner can decide in a morning.

use crate::sim::{Cents, Zone};

/// One morning's decisions. None at all is waiting.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Decisions(pub Vec<Decision>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Decision {
    pub product: usize,
    pub change: Change,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Change {
    Order(u32),
    /// `None` clears the rule.
    Rule(Option<Rule>),
    Price(Cents),
    Zone(Zone),
}

/// When stock plus orders is at or below `reorder_point`, order enough to reach `order_up_to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    pub reorder_point: u32,
    pub order_up_to: u32,
}

/// A kind of decision that a scenario or an evaluation can switch off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Lever {
    Restock,
    Price,
    Place,
}

impl Lever {
    pub const ALL: [Self; 3] = [Self::Restock, Self::Price, Self::Place];
    pub const NAMES: [&str; 3] = ["restock", "price", "place"];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }
}

impl Rule {
    /// How many to order when stock plus orders is `position`.
    pub fn wants(self, position: u32) -> u32 {
        if position <= self.reorder_point { self.order_up_to.saturating_sub(position) } else { 0 }
    }
}

impl Change {
    pub fn lever(self) -> Lever {
        match self {
            Self::Order(_) | Self::Rule(_) => Lever::Restock,
            Self::Price(_) => Lever::Price,
            Self::Zone(_) => Lever::Place,
        }
    }

    /// Its number in a link, and its place among one product's decisions.
    pub fn kind(self) -> u8 {
        match self {
            Self::Order(_) => 0,
            Self::Rule(_) => 1,
            Self::Price(_) => 2,
            Self::Zone(_) => 3,
        }
    }

    pub fn of(self, product: usize) -> Decision {
        Decision { product, change: self }
    }
}

impl FromIterator<Decision> for Decisions {
    fn from_iter<I: IntoIterator<Item = Decision>>(decisions: I) -> Self {
        Self(decisions.into_iter().collect())
    }
}

/// The number of kinds that a link has room for.
const KINDS: u64 = 4;

impl Decisions {
    pub(super) fn write_code(&self, put: &mut dyn FnMut(u64)) {
        put(self.0.len() as u64);
        for Decision { product, change } in &self.0 {
            put(*product as u64 * KINDS + u64::from(change.kind()));
            match *change {
                Change::Order(number) | Change::Price(Cents(number)) => put(number.into()),
                Change::Zone(zone) => put(zone.number().into()),
                Change::Rule(None) => put(0),
                Change::Rule(Some(rule)) => {
                    put(u64::from(rule.reorder_point) + 1);
                    put(rule.order_up_to.into());
                }
            }
        }
    }

    pub(super) fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Self> {
        let mut take = || u32::try_from(take()?).ok();
        let count = take()?;
        let mut decision = || {
            let (head, number) = (u64::from(take()?), take()?);
            let change = match (head % KINDS, number) {
                (0, _) => Change::Order(number),
                (1, 0) => Change::Rule(None),
                (1, _) => {
                    Change::Rule(Some(Rule { reorder_point: number - 1, order_up_to: take()? }))
                }
                (2, _) => Change::Price(Cents(number)),
                _ => Change::Zone(Zone::from_number(number.into())?),
            };
            Some(change.of((head / KINDS) as usize))
        };
        (0..count).map(|_| decision()).collect()
    }
}
