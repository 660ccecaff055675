//! The grocery's agents.

mod arrays;
mod briefing;
mod explain;
mod heuristic;
mod mistake;
pub mod planner;
pub mod preview;
#[cfg(test)]
mod tests;

pub use mistake::Mistake;

use super::{BotOptions, MistakeIdea, Playable, Without};
use crate::sim::BotRng;
use crate::sim::grocery::{Change, Decisions, Grocery, Lever, Shop};

impl Playable for Grocery {
    type Mistake = Mistake;

    const LEVERS: &'static [&'static str] = &Lever::NAMES;

    fn idle() -> Decisions {
        Decisions::default()
    }

    fn uses(decisions: &Decisions, lever: &str) -> bool {
        decisions.0.iter().any(|decision| decision.change.lever().name() == lever)
    }

    fn canonical(decisions: &Decisions) -> Decisions {
        let mut sorted = decisions.clone();
        sorted.0.sort_by_key(|decision| (decision.product, decision.change.kind()));
        sorted
    }

    fn is_offered(shop: &Shop, decisions: &Decisions) -> bool {
        let fitted = |product| planner::Forecast::of(shop, shop.item(product)).textbook_rule();
        decisions.0.iter().all(|it| matches!(it.change, Change::Rule(rule) if rule.is_none_or(|rule| rule == fitted(it.product))))
    }

    fn random(shop: &Shop, without: Without, rng: &mut BotRng) -> Decisions {
        heuristic::random(shop, without, rng)
    }

    fn heuristic(shop: &Shop, without: Without) -> Decisions {
        heuristic::textbook(shop, without)
    }

    fn planner(shop: &Shop, options: BotOptions) -> Decisions {
        planner::plan(shop, options)
    }

    fn explain(shop: &Shop, decisions: &Decisions) -> String {
        shop.check(decisions).map(|intents| explain::explain(shop, &intents)).unwrap_or_default()
    }

    fn describe_mistake(shop: &Shop, mistake: &Mistake) -> String {
        mistake.describe(shop)
    }

    fn idea_of(mistake: &Mistake) -> Option<MistakeIdea> {
        Some(mistake.idea())
    }
}

fn allows(shop: &Shop, without: Without, lever: Lever) -> bool {
    shop.scenario.allows(lever) && !without.forbids(lever.name())
}
