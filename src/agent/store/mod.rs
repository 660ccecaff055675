//! The store's bots.

use super::Playable;
use crate::sim::Dice;
use crate::sim::store::{Action, Discount, OrderSize, ProductId, Store, Zone};

impl Playable for Store {
    fn idle() -> Action {
        Action::Wait
    }

    /// Draws a kind of action, a product and an amount until the rules allow the result.
    /// Waiting is one of the kinds and is always allowed, so a few draws suffice.
    fn random(&self, dice: &mut Dice) -> Action {
        let scenario = self.scenario();
        loop {
            let id = ProductId(dice.index(scenario.products.len()) as u16);
            let action = match dice.index(4) {
                0 => Action::Discount(id, Discount::CUTS[dice.index(3)]),
                1 => {
                    let units = dice.whole(&(1..=2 * scenario.num_customers));
                    Action::Restock(id, OrderSize::nearest(units.into()))
                }
                2 => Action::Place(id, Zone::ALL[dice.index(3)]),
                _ => return Action::Wait,
            };
            if self.allows(action) {
                return action;
            }
        }
    }
}
