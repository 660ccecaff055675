//! The default policy that plays the rest of a game in a rollout.
//!
//! It runs for every day of every rollout, so it makes a few passes over the products and
//! allocates nothing. Its constants were fitted by random search on seeds from 10,000 up.

mod classic;
mod market;

use super::is_allowed;
use crate::agent::Without;
use crate::sim::store::{Action, Discount, Store};

pub struct Routine {
    without: Without,
    /// For each product, how much each of [`Discount::CUTS`] multiplies its weight.
    lifts: Vec<[f64; 3]>,
}

impl Routine {
    pub fn new(store: &Store, without: Without) -> Self {
        let lift =
            |elasticity: f64| Discount::CUTS.map(|tier| libm::pow(tier.share_left(), -elasticity));
        Self { without, lifts: store.items().map(|item| lift(item.product.elasticity)).collect() }
    }

    pub fn act(&self, store: &Store) -> Action {
        let mut choice =
            Choice { store, without: self.without, urgency: 0.0, action: Action::Wait };
        if store.rules().is_classic() {
            classic::propose(store, &mut choice);
        } else {
            market::propose(store, &self.lifts, &mut choice);
        }
        choice.action
    }
}

/// The most urgent of the allowed actions offered so far.
struct Choice<'a> {
    store: &'a Store,
    without: Without,
    urgency: f64,
    action: Action,
}

impl Choice<'_> {
    /// `urgency` is roughly what a day's delay would cost.
    fn offer(&mut self, action: Action, urgency: f64) {
        if urgency > self.urgency && is_allowed(self.store, self.without, action) {
            (self.urgency, self.action) = (urgency, action);
        }
    }
}
