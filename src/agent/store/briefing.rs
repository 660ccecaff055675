//! The store's rules, action parser and guardrails for a language model.

use serde_json::Value;

use crate::agent::llm::{Promptable, tidy};
use crate::sim::store::{Action, OrderSize, Store};
use crate::sim::{Money, Wire};

const COMMON_RULES: &str = "You manage a shop. Each step you take one action, and then customers come. \
Zones multiply a product's weight with customers: zone 1 by 1.5 (2 places), zone 2 by 1 (4 places), zone 3 by 0.6 (no limit). \
A move costs $3, and a full zone must have a place freed first. \
Each customer picks one product in stock, with the chance effective_pick_prob. A sale earns selling_price less cost_price. \
Each unit in stock costs cost_price × holding_cost_rate a step, and stock that reaches its expiry_step is written off at cost_price. \
An order arrives after restock_lead_time steps, and a product can have only one on its way.";

const CLASSIC_RULES: &str = "Every customer buys something. \
A discount cuts the current price for good, and multiplies the weight by 1 + the discount for that step only. \
An order costs restock_cost_per_unit at once, and cost_price again when a unit sells or expires; new stock keeps the product's expiry_step. \
The game ends at once if no product is in stock.";

const MARKET_RULES: &str = "Customers may walk out, with the chance walk_out_prob. \
A discount cuts the current price and multiplies the weight by (base_selling_price / selling_price)^elasticity, until the lot now first in line is gone. \
Each delivery is a lot that stays fresh for shelf_life steps, and the oldest sells first. \
An order costs restock_cost_per_unit less cost_price at once. An empty product keeps its place.";

impl Promptable for Store {
    const ACTION_KEYS: &'static [&'static str] = &["action_type"];
    const UNPROMPTED: &'static [&'static str] = &[
        "metadata",
        "task_name",
        "rules",
        "score",
        "max_steps",
        "zone_multipliers",
        "zone_capacity",
        "holding_cost_this_step",
        "placement_cost_this_step",
        "restock_cost_this_step",
        "last_step_units_sold",
        "is_active",
        "current_discount_pct",
        "lost_sales",
        "units_sold",
    ];

    const OBJECTIVE: &'static str = "Your result is the total profit, and more is better even beyond the target. \
        Stock that is still fresh at the end earns nothing and is not written off; what you paid to order it is lost.";

    fn rules_in_words(store: &Self) -> String {
        format!(
            "{COMMON_RULES} {}",
            if store.rules().is_classic() { CLASSIC_RULES } else { MARKET_RULES }
        )
    }

    fn latest_sales(store: &Self) -> Option<(&'static str, Vec<u32>)> {
        Some(("inventory", store.items().map(|item| item.shelf.last_day.sold).collect()))
    }

    fn read_model_action(object: &Value) -> Result<Action, String> {
        let kind = object["action_type"].as_str().map(|kind| kind.trim().to_lowercase());
        let needs: &[&str] = match kind.as_deref() {
            Some("discount") => &["product_id", "discount_pct"],
            Some("restock") => &["product_id", "restock_quantity"],
            Some("place") => &["product_id", "target_zone"],
            Some("wait") => &[],
            _ => return Err("action_type must be discount, restock, place or wait".into()),
        };
        let mut action = tidy(object, needs);
        if let Some(missing) = needs.iter().find(|name| action[name].is_null()) {
            return Err(format!("{missing} is missing"));
        }
        action["action_type"] = kind.into();
        Self::read_action(&action).map_err(|error| error.to_string())
    }

    fn guard(store: &Self, action: &Action) -> Option<(Action, String)> {
        let item = store.item(action.product()?)?;
        match *action {
            Action::Restock(id, size) => {
                let order = store.preview_order(item, size);
                let sellable = OrderSize::nearest(order.likely_sales * 1.2);
                if order.margin <= Money::ZERO {
                    Some((Action::Wait, "each unit would cost as much as it sells for".into()))
                } else if order.likely_sales < 1.0 {
                    Some((Action::Wait, "none of the order would sell in time".into()))
                } else {
                    let cause = format!("only about {:.0} would sell in time", order.likely_sales);
                    (sellable < size).then_some((Action::Restock(id, sellable), cause))
                }
            }
            Action::Discount(_, tier) => {
                let will_keep = store.unsold_at_expiry(item).is_none();
                let is_needless_loss =
                    will_keep && store.preview_discount(item, tier).margin < Money::ZERO;
                is_needless_loss.then(|| {
                    (
                        Action::Wait,
                        "it would sell below cost what is in no danger of expiring".into(),
                    )
                })
            }
            Action::Wait | Action::Place(..) => None,
        }
    }
}
