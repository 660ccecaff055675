//! The store's agents.

mod arrays;
mod briefing;
mod crowd;
mod explain;
mod heuristic;
mod mistake;
mod rollout;
mod routine;
#[cfg(test)]
mod tests;

use std::cmp::Ordering;

use super::planner::{Searchable, best_action};
use super::{BotOptions, MistakeIdea, Playable, Without};
use crate::sim::BotRng;
use crate::sim::store::{Action, Discount, Item, OrderSize, ProductId, Store, Zone};
use mistake::Mistake;

impl Playable for Store {
    type Mistake = Mistake;

    const LEVERS: &'static [&'static str] = &["discount", "restock", "place"];

    fn idle() -> Action {
        Action::Wait
    }

    fn uses(action: &Action, lever: &str) -> bool {
        action.kind() == lever
    }

    fn canonical(action: &Action) -> Action {
        if matches!(action, Action::Discount(_, Discount::None)) { Action::Wait } else { *action }
    }

    /// Draws a kind of action, a product and an amount until the result is allowed.
    /// Waiting is one of the kinds and is always allowed, so a few draws suffice.
    fn random(store: &Self, without: Without, rng: &mut BotRng) -> Action {
        let scenario = store.scenario();
        loop {
            let id = ProductId(rng.index(scenario.products.len()) as u16);
            let action = match rng.index(4) {
                0 => Action::Discount(id, Discount::CUTS[rng.index(3)]),
                1 => {
                    let units = rng.whole(&(1..=2 * scenario.num_customers));
                    Action::Restock(id, OrderSize::nearest(units.into()))
                }
                2 => Action::Place(id, Zone::ALL[rng.index(3)]),
                _ => return Action::Wait,
            };
            if is_allowed(store, without, action) {
                return action;
            }
        }
    }

    fn heuristic(store: &Self, without: Without) -> Action {
        heuristic::act(store, without)
    }

    fn planner(store: &Self, options: BotOptions) -> Action {
        best_action::<Self>(store, options)
    }

    fn explain(store: &Self, action: &Action) -> String {
        explain::explain(store, *action)
    }

    fn idea_of(mistake: &Mistake) -> Option<MistakeIdea> {
        Some(mistake.idea())
    }

    fn describe_mistake(store: &Self, mistake: &Mistake) -> String {
        mistake.in_words(store)
    }
}

impl Searchable for Store {
    type RolloutModel = rollout::Rollouts;

    fn mistake(_: &Self, played: &Action, best: &Action) -> Mistake {
        Mistake::of(*played, *best)
    }
}

/// Whether both the rules and the options allow an action.
fn is_allowed(store: &Store, without: Without, action: Action) -> bool {
    without.allows::<Store>(&action) && store.allows(action)
}

/// How much a product deserves a good place.
fn earning(item: &Item<'_>) -> f64 {
    item.product.base_probability * item.margin().dollars()
}

fn by_earning(a: &Item<'_>, b: &Item<'_>) -> Ordering {
    earning(a).total_cmp(&earning(b))
}

/// The zone that a product moves to when it gives up its place in `zone`.
fn zone_behind(zone: Zone, has_room: impl Fn(Zone) -> bool) -> Zone {
    if zone == Zone::Entrance && has_room(Zone::Aisle) { Zone::Aisle } else { Zone::Back }
}
