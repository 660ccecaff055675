//! The grocery's rules, action parser and guardrails for a language model.

use serde_json::{Value, json};

use super::planner::Forecast;
use crate::agent::llm::{Promptable, tidy};
use crate::sim::grocery::{Decisions, Grocery, Lever, NIGHTS_TO_BANKRUPTCY, Shop};
use crate::sim::{Wire, round};

const DAY: &str = "You run a shop. Each day you send any number of decisions in actions, and they are refused together if one is illegal. \
Then standing rules order for products with no order today, due orders arrive, and customers buy, oldest lot first. Demand beyond the stock is lost. \
At night a lot that has reached its expiry_step goes for salvage, each unit left costs holding_cost, and rent is paid. After the last night all stock and orders go for salvage. \
A day's mean demand is level × weekday × season × zone × exp(−elasticity × (selling_price / base_selling_price − 1)) × news. \
Where demand is hidden you must infer the level and the elasticity from the recent sales; on a day that sold out, more may have been wanted.";

const RESTOCK: &str = "restock pays restock_cost_per_unit at once, and arrives after restock_lead_time days (0 is today). delivery_fee is paid once on any day with an order. You cannot spend more than the cash. \
set_rule orders up to order_up_to whenever stock plus orders is at most reorder_point.";
const PRICE: &str = "set_price changes a price, up or down, until you change it again.";
const CLEARANCE: &str = "set_price changes a price until you change it again. A product with sale_prices can only go down, and only to one of them.";
const PLACE: &str = "place moves a product for a fee of 3. Zone 1 multiplies demand by 1.5 (2 places), zone 2 by 1 (4 places) and zone 3 by 0.6 (no limit). Two products can swap in one day.";

/// The guardrail cuts an order to this many times what is likely to sell before it expires.
const MOST_COVER: f64 = 1.5;

impl Promptable for Grocery {
    const ACTION_KEYS: &'static [&'static str] = &["action_type", "actions"];
    const UNPROMPTED: &'static [&'static str] = &[
        "task_name",
        "score",
        "max_steps",
        "current_step",
        "profit_ceiling",
        "zone_multipliers",
        "zone_capacity",
        "levers",
        "bankrupt",
        "cost_price",
        "pending_restock_quantity",
        "units_sold",
        "sold_out",
        "units_ordered",
        "units_delivered",
        "kind",
    ];

    const OBJECTIVE: &'static str = "Your result is the total profit, and more is better even beyond the target. \
        A unit that is left at the end, in stock or on order, fetches only its salvage, and the rest of its cost is lost.";

    fn rules_in_words(shop: &Shop) -> String {
        let levers = shop.scenario.levers.iter().map(|lever| match lever {
            Lever::Restock => RESTOCK,
            Lever::Price if shop.items().any(|item| item.ladder().is_some()) => CLEARANCE,
            Lever::Price => PRICE,
            Lever::Place => PLACE,
        });
        let levers = levers.collect::<Vec<_>>().join(" ");
        format!(
            "{DAY}\n{levers} With cash below 0 for {NIGHTS_TO_BANKRUPTCY} nights in a row, you are bankrupt and score 0."
        )
    }

    fn read_model_action(object: &Value) -> Result<Decisions, String> {
        let action = match object["actions"].as_array() {
            Some(list) => json!({"actions": list.iter().map(tidy_decision).collect::<Vec<_>>()}),
            None => tidy_decision(object),
        };
        Self::read_action(&action).map_err(|error| error.to_string())
    }

    fn guard(shop: &Shop, decisions: &Decisions) -> Option<(Decisions, String)> {
        let mut intents = shop.check(decisions).ok()?;
        let mut cut = vec![];
        for (intent, item) in intents.iter_mut().zip(shop.items()).filter(|(it, _)| it.order > 0) {
            let lead_time = item.product.lead_time;
            let end = item.product.shelf_life.map_or(u32::MAX, |life| lead_time + life);
            let days = Forecast::with(shop, item, *intent).days(end.min(shop.days_left()) as usize);
            let likely: f64 =
                days.iter().skip(lead_time as usize).map(|day| day.quantile(0.9)).sum();
            let most = round(MOST_COVER * (likely + 2.0 * likely.sqrt())) as u32;
            if intent.order > most {
                intent.order = most;
                cut.push(item.id);
            }
        }
        let cause = || format!("much of the order of {} would not sell in time", shop.names(&cut));
        (!cut.is_empty()).then(|| (Decisions::of(&intents), cause()))
    }
}

/// Models that fill in a schema send every field, so only those of the decision's kind are kept.
fn tidy_decision(object: &Value) -> Value {
    let Some(kind) = object["action_type"].as_str().map(|kind| kind.trim().to_lowercase()) else {
        return tidy(object, &Decisions::FIELDS);
    };
    let mut decision = tidy(object, Decisions::fields_of(&kind));
    decision["action_type"] = kind.into();
    decision
}
