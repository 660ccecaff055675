//! The store in JSON.

use std::sync::Arc;

use serde_json::Value;

use super::{Action, Config, Store, observation, scenario_json};
use crate::sim::sales::{Day, SalesRow};
use crate::sim::{InputError, TaskInfo, Wire};

/// Drawing a customer costs one unit. Products and lots cost more, because each reply lists them.
const PRODUCT_COST: usize = 300;
const LOT_COST: usize = 30;

impl Wire for Store {
    type Observation = observation::Observation;

    const LOGGED: &'static [(&'static str, &'static str)] = &[
        ("holding_cost", "/holding_cost_this_step"),
        ("placement_cost", "/placement_cost_this_step"),
        ("restock_cost", "/restock_cost_this_step"),
    ];

    fn write_code(action: &Action, put: &mut dyn FnMut(u64)) {
        action.write_code(put);
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Action> {
        Action::read_code(take)
    }

    fn observe(store: &Self, task: &TaskInfo, error: Option<&str>) -> Self::Observation {
        observation::observe(store, task, error)
    }

    fn read_scenario(json: &Value, notes: &mut Vec<String>) -> Result<Config, InputError> {
        scenario_json::read(json, notes).map(|scenario| Config::Given(Arc::new(scenario)))
    }

    fn write_scenario(config: &Config) -> Option<Value> {
        match config {
            Config::Classic(_) | Config::Market(_) => None,
            Config::Given(scenario) => Some(scenario_json::write(scenario)),
        }
    }

    fn sales(day: Day<'_, Self, Action>) -> Vec<SalesRow> {
        super::sales::of_day(day)
    }

    fn step_cost(store: &Self) -> usize {
        store.customers_today() as usize
            + PRODUCT_COST * store.scenario().products.len()
            + LOT_COST * store.all_lots().len()
    }

    fn opening_cost(scenario: &Value) -> usize {
        PRODUCT_COST * scenario["products"].as_array().map_or(0, Vec::len)
    }
}
