mod accounts;
mod catalogue;
mod classic;
mod market;
mod preview;
mod properties;
mod reference;
mod scenario;

use std::sync::Arc;

use serde_json::{Value, json};

use super::*;
use crate::sim::{Cents, Setup, Wire};

pub fn open(scenario: &Value) -> Store {
    Store::open(Arc::new(scenario_json::read(scenario, &mut vec![]).unwrap()))
}

/// A scenario whose products cost $1, sell for $3 and start with 10 units, unless `products` says
/// otherwise.
pub fn scenario(mut store: Value, products: &[Value]) -> Value {
    let complete = |(index, given): (usize, &Value)| {
        let mut product = json!({
            "name": format!("P{index}"), "cost_price": 1, "selling_price": 3, "quantity": 10,
        });
        product.as_object_mut().unwrap().extend(given.as_object().unwrap().clone());
        product
    };
    store["products"] = products.iter().enumerate().map(complete).collect();
    store
}

pub fn observe(store: &Store) -> Value {
    Store::observation(store, Setup::<Store>::find("custom").unwrap().task, None)
}

/// Plays a day with the customers' picks given; products beyond the list get none.
fn play(store: &mut Store, action: Action, picks: &[u32]) {
    store.play_day(action, |_, all| all[..picks.len()].copy_from_slice(picks)).unwrap();
}

fn discount(id: u16, tier: Discount) -> Action {
    Action::Discount(ProductId(id), tier)
}

fn restock(id: u16, units: i64) -> Action {
    Action::Restock(ProductId(id), OrderSize::new(units).unwrap())
}

fn place(id: u16, zone: Zone) -> Action {
    Action::Place(ProductId(id), zone)
}
