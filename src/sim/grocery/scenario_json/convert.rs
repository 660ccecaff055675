//! Scenarios made from something else: a store's scenario, or a shop that is being played.
//!
//! They may be drafts, so any value may be text that was typed. Such a value is passed on, for the
//! reader to refuse.

use std::sync::Arc;

use serde_json::{Value, json};

use crate::sim::grocery::truth::Secret;
use crate::sim::grocery::{Belief, Blueprint, Demand, Grocery, Item, Law, Outlook, Shop};
use crate::sim::wording::count;
use crate::sim::{Simulator, round};

/// These mean the same in a store's product and a grocery's.
const SHARED: [&str; 6] =
    ["name", "cost_price", "selling_price", "quantity", "zone", "restock_lead_time"];
/// Where demand is not given, the stock is taken to be this many days of it.
const DAYS_IN_STOCK: f64 = 7.0;

fn shared_fields(product: &Value) -> Value {
    SHARED
        .iter()
        .filter(|name| !product[name].is_null())
        .map(|name| (*name, product[name].clone()))
        .collect()
}

fn products(scenario: &Value) -> impl Iterator<Item = &Value> {
    scenario["products"].as_array().into_iter().flatten()
}

/// A grocery with a store's products and a hidden demand. A product may give its `daily_demand`.
pub fn from_store(store: &Value, notes: &mut Vec<String>) -> Value {
    let convert = |given: &Value| {
        let number = |name: &str| given[name].as_f64();
        let first_of = |names: &[&str]| {
            names.iter().map(|name| &given[name]).find(|it| !it.is_null()).cloned()
        };
        let guess = round(number("quantity").unwrap_or(0.0) / DAYS_IN_STOCK).max(1.0);
        let holding =
            |rate: f64| json!(round(rate * number("cost_price").unwrap_or(0.0) * 1e4) / 1e4);
        let mut product = shared_fields(given);
        product["shelf_life"] = first_of(&["shelf_life", "expiry_step"]).into();
        product["holding_cost"] =
            number("holding_cost_rate").map(holding).or(first_of(&["holding_cost_rate"])).into();
        let mean = first_of(&["daily_demand"]).unwrap_or(guess.into());
        product["demand"] = json!({"law": "poisson", "mean": mean, "elasticity": given["elasticity"], "hidden": true});
        product
    };
    let guessed = products(store).filter(|product| product["daily_demand"].is_null()).count();
    if guessed > 0 {
        let verb = if guessed == 1 { "has" } else { "have" };
        let products = count(guessed as u64, "product");
        notes.push(format!(
            "{products} {verb} no daily demand, so the stock was taken to be a week's demand."
        ));
    }
    let converted: Vec<Value> = products(store).map(convert).collect();
    let daily_margin = |product: &Value| {
        let [price, cost] = ["selling_price", "cost_price"].map(|name| product[name].as_f64());
        Some((price? - cost?).max(0.0) * product["demand"]["mean"].as_f64()?)
    };
    let daily_cost = |product: &Value| {
        Some(product["cost_price"].as_f64()? * product["demand"]["mean"].as_f64()?)
    };
    let total = |of: &dyn Fn(&Value) -> Option<f64>| converted.iter().filter_map(of).sum::<f64>();
    json!({
        "sim": Grocery::NAME,
        "name": store["name"],
        "max_steps": 28,
        "cash": (10.0 * total(&daily_cost)).ceil().clamp(100.0, super::MAX_CASH),
        "profit_target": (20.0 * total(&daily_margin)).ceil().clamp(1.0, super::MAX_CASH),
        "history_days": 14,
        "weekdays": vec![1; 7],
        "products": converted,
    })
}

/// A store with a grocery's products, under the store's `rules`.
pub fn to_store(grocery: &Value, rules: &str) -> Value {
    let convert = |given: &Value| {
        let mut product = shared_fields(given);
        product["expiry_step"] = given["shelf_life"].clone();
        product["elasticity"] = given["demand"]["elasticity"].clone();
        product
    };
    let products: Vec<Value> = products(grocery).map(convert).collect();
    json!({"name": grocery["name"], "rules": rules, "max_steps": grocery["max_steps"], "products": products})
}

/// The shop as its owner knows it. Until the game is over, hidden demand is an estimate.
pub fn of_shop(shop: &Shop) -> Value {
    let secret = |item: Item<'_>| {
        let belief = Belief::of(shop, item);
        let estimate = Demand {
            law: belief.law,
            mean: belief.rate(0.0).mean,
            elasticity: belief.elasticity().mean,
        };
        let Demand { law, mean, elasticity } =
            shop.truth.as_ref().map_or(estimate, |truth| truth.demand(item.id, 1));
        let [mean, elasticity] =
            [mean.clamp(0.1, 1e6), elasticity].map(|it| round(it * 10.0) / 10.0);
        let demand = match (&item.product.demand, law) {
            (Outlook::Known(demand), _) => *demand,
            (_, Law::Uniform { .. }) => Demand {
                law: Law::Uniform { low: 0, high: (2.0 * mean).ceil() as u32 },
                mean,
                elasticity,
            },
            _ => Demand { law, mean, elasticity },
        };
        Secret { demand, craze: None }
    };
    let news = shop.news.iter().map(|notice| Arc::clone(&notice.news)).collect();
    let mut json = super::write(&Blueprint {
        scenario: shop.scenario.clone(),
        secrets: shop.items().map(secret).collect(),
        news,
    });
    // These would refuse any larger change that the editor makes to the demand.
    for product in json["products"].as_array_mut().into_iter().flatten() {
        for name in ["mean_range", "elasticity_range"] {
            product["demand"].as_object_mut().map(|demand| demand.shift_remove(name));
        }
    }
    json
}
