mod learning;
mod properties;
mod rules;
mod scenario;
mod tasks;

use serde_json::{Value, json};

pub use properties::any_scenario;

use super::*;
use crate::sim::{Money, Setup, Wire};

pub const SEED: Seed = Seed::small(1);

/// A scenario of these products. Each is bought for $1 and sold for $3, at once, to ten customers a
/// day, unless it says otherwise.
pub fn scenario(mut shop: Value, products: &[Value]) -> Value {
    let filled = |(index, given): (usize, &Value)| {
        let mut product = json!({
            "name": format!("Item {index}"), "cost_price": 1, "selling_price": 3,
            "restock_lead_time": 0, "demand": {"law": "fixed", "mean": 10},
        });
        product.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
        product
    };
    shop["sim"] = "grocery".into();
    shop["products"] = products.iter().enumerate().map(filled).collect();
    shop
}

pub fn setup(scenario: &Value) -> Setup<Grocery> {
    let config = Grocery::read_scenario(scenario, &mut vec![]).unwrap();
    Setup { config, ..Setup::find("custom").unwrap() }
}

/// Without zones, unless `shop` has its own levers.
pub fn open(mut shop: Value, products: &[Value]) -> Grocery {
    if shop["levers"].is_null() {
        shop["levers"] = json!(["restock", "price"]);
    }
    setup(&scenario(shop, products)).reset(SEED)
}

fn play(game: &mut Grocery, changes: &[(usize, Change)]) -> Result<f64, Refusal> {
    game.step(&changes.iter().map(|(id, change)| change.of(*id)).collect(), SEED)
}

fn wait(game: &mut Grocery, days: u32) {
    (0..days).for_each(|_| _ = play(game, &[]).unwrap());
}

fn rule(reorder_point: u32, order_up_to: u32) -> Change {
    Change::Rule(Some(Rule { reorder_point, order_up_to }))
}

fn dollars(amount: Money) -> f64 {
    amount.dollars()
}
