//! The agents for perishables.

mod arrays;
mod explain;
mod rollout;
mod routine;

use serde_json::{Value, json};

use super::llm::{Promptable, tidy};
use super::planner::{Searchable, best_action};
use super::{BotOptions, Playable, Without};
use crate::sim::perishables::{Decision, Decisions, MAX_DISCOUNT, NOISE, Perishables};
use crate::sim::wording::percent;
use crate::sim::{BotRng, Wire};

#[derive(Debug, PartialEq)]
pub enum Mistake {
    NeedlessRemoval,
    NeedlessDiscount,
    OrderTooLarge,
    OrderTooSmall,
}

impl Playable for Perishables {
    type Mistake = Mistake;

    fn idle() -> Decisions {
        Decisions::default()
    }

    fn canonical(Decisions(decisions): &Decisions) -> Decisions {
        let kind = |decision: &Decision| match decision {
            Decision::Remove(_) => 0,
            Decision::Reorder(..) => 1,
            Decision::Discount(..) => 2,
        };
        let mut decisions = decisions.clone();
        decisions.sort_by_key(|decision| (decision.product(), kind(decision)));
        Decisions(decisions)
    }

    /// One decision of any kind, or none.
    fn random(shop: &Self, _: Without, rng: &mut BotRng) -> Decisions {
        let product = rng.index(shop.shelves.len());
        let kinds = [
            Decision::Discount(product, rng.whole(&(0..=MAX_DISCOUNT))),
            Decision::Reorder(product, rng.whole(&(1..=30))),
            Decision::Remove(product),
        ];
        let decisions = Decisions(kinds.get(rng.index(4)).copied().into_iter().collect());
        if shop.check(&decisions).is_ok() { decisions } else { Self::idle() }
    }

    /// Fills every shelf to 10% above the day's estimate, while the budget lasts.
    fn heuristic(shop: &Self, _: Without) -> Decisions {
        let short = |product: usize| {
            ((1.1 * shop.estimate(product)).ceil() as u32)
                .saturating_sub(shop.shelves[product].stock())
        };
        within_budget(
            shop,
            (0..shop.shelves.len()).map(|product| Decision::Reorder(product, short(product))),
        )
    }

    fn planner(shop: &Self, options: BotOptions) -> Decisions {
        best_action::<Self>(shop, options)
    }

    fn explain(shop: &Self, decisions: &Decisions) -> String {
        explain::explain(shop, decisions)
    }

    fn describe_mistake(_: &Self, mistake: &Mistake) -> String {
        match mistake {
            Mistake::NeedlessRemoval => "Threw out stock that could have sold",
            Mistake::NeedlessDiscount => "Cut prices without need",
            Mistake::OrderTooLarge => "Ordered too much",
            Mistake::OrderTooSmall => "Ordered too little",
        }
        .into()
    }
}

impl Searchable for Perishables {
    type RolloutModel = rollout::Rollouts;

    fn contrast(shop: &Self, played: &Decisions, best: &Decisions) -> Option<String> {
        explain::contrast(shop, played, best)
    }

    fn mistake(shop: &Self, played: &Decisions, best: &Decisions) -> Mistake {
        let has =
            |decisions: &Decisions, is_kind: fn(&Decision) -> bool| decisions.0.iter().any(is_kind);
        let only_played = |is_kind| has(played, is_kind) && !has(best, is_kind);
        if only_played(|decision| matches!(decision, Decision::Remove(_))) {
            Mistake::NeedlessRemoval
        } else if only_played(|decision| matches!(decision, Decision::Discount(..))) {
            Mistake::NeedlessDiscount
        } else if shop.cost_of(played) > shop.cost_of(best) {
            Mistake::OrderTooLarge
        } else {
            Mistake::OrderTooSmall
        }
    }
}

/// The decisions in order, with each reorder cut to what the budget still covers.
fn within_budget(shop: &Perishables, decisions: impl IntoIterator<Item = Decision>) -> Decisions {
    let mut budget = shop.budget();
    let afford = |decision| {
        let Decision::Reorder(product, units) = decision else { return Some(decision) };
        let cost = shop.range.products[product].cost;
        let units = units.min(budget.buys(cost));
        budget -= cost.times(units.into());
        (units > 0).then_some(Decision::Reorder(product, units))
    };
    Decisions(decisions.into_iter().filter_map(afford).collect())
}

impl Promptable for Perishables {
    const ACTION_KEYS: &'static [&'static str] = &["actions", "action_type"];
    const UNPROMPTED: &'static [&'static str] =
        &["category", "is_expired", "current_discount", "days_to_expiry", "reward"];

    const OBJECTIVE: &'static str = "Your result is the score, and more is better even beyond that mark. \
        Fresh stock that is left at the end is not waste, but earns nothing. Nor does unspent budget.";

    fn rules_in_words(shop: &Self) -> String {
        let marks = shop.range.marks(&shop.all_days, shop.step);
        let parts: Vec<String> =
            marks.iter().map(|(name, weight, _)| format!("{name} {}", percent(*weight))).collect();
        format!(
            "You run a fresh food shop. Each day you take any number of actions, and then customers come. \
            reorder puts a fresh lot on the shelf the same day, and is paid at cost from a budget that must last the whole game and covers about 90% of demand; \
            orders beyond it are refused. discount lasts one day, and raises demand by 1.5% a point. remove throws out the oldest lot. \
            The oldest lot sells first; with two days left it cuts demand to 60%, with one to 30%, and then it is waste. lots gives [units, days left]. \
            Demand is within 20% of demand_estimate, and higher from Friday to Sunday. Running out of a product is a stockout. The score is: {}.",
            parts.join("; ")
        )
    }

    fn latest_sales(shop: &Self) -> Option<(&'static str, Vec<u32>)> {
        Some(("products", shop.shelves.iter().map(|shelf| shelf.last_day.sold).collect()))
    }

    fn read_model_action(object: &Value) -> Result<Decisions, String> {
        let one = |action: &Value| {
            tidy(action, &["action_type", "product_id", "discount_pct", "reorder_qty"])
        };
        let action = match &object["actions"] {
            Value::Array(actions) => json!({"actions": actions.iter().map(one).collect::<Value>()}),
            Value::Null if object["action_type"].is_string() => one(object),
            _ => return Err("actions must be a list".into()),
        };
        Self::read_action(&action).map_err(|error| error.to_string())
    }

    /// Cuts each reorder to what could sell before it expires or the game ends.
    fn guard(shop: &Self, decisions: &Decisions) -> Option<(Decisions, String)> {
        let trim = |decision: &Decision| {
            let Decision::Reorder(product, units) = *decision else { return *decision };
            let end = shop.step + shop.range.products[product].shelf_life;
            let most = (1.0 + NOISE)
                * (shop.range.demand_from(product, shop.step)
                    - shop.range.demand_from(product, end));
            Decision::Reorder(
                product,
                units.min((most.ceil() as u32).saturating_sub(shop.shelves[product].stock())),
            )
        };
        let safer = within_budget(shop, decisions.0.iter().map(trim));
        (safer != *decisions).then(|| (safer, "some of the stock could not sell in time".into()))
    }
}
