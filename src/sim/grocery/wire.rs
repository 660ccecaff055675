//! The grocery in JSON.

use std::sync::Arc;

use serde_json::Value;

use super::{Config, Decisions, Grocery, Shop, observation, sales, scenario_json};
use crate::sim::product_list::place_in;
use crate::sim::sales::{Day, SalesRow};
use crate::sim::{InputError, TaskInfo, Wire};

/// Each reply lists every product with its recent days, and every lot and order.
const PRODUCT_COST: usize = 800;
const ENTRY_COST: usize = 30;

impl Wire for Grocery {
    type Observation = observation::Observation;

    const LOGGED: &'static [(&'static str, &'static str)] = &[("cash", "/cash")];

    fn observe(shop: &Shop, task: &TaskInfo, error: Option<&str>) -> Self::Observation {
        observation::observe(shop, task, error)
    }

    fn write_code(decisions: &Decisions, put: &mut dyn FnMut(u64)) {
        decisions.write_code(put);
    }

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Decisions> {
        Decisions::read_code(take)
    }

    fn read_scenario(json: &Value, notes: &mut Vec<String>) -> Result<Config, InputError> {
        let blueprint = scenario_json::read(json, notes, &|index| place_in(json, index))?;
        Ok(Config::Given(Arc::new(blueprint)))
    }

    fn write_scenario(config: &Config) -> Option<Value> {
        match config {
            Config::Drawn(_) | Config::Lesson(_) => None,
            Config::Given(blueprint) => Some(scenario_json::write(blueprint)),
        }
    }

    fn sales(day: Day<'_, Shop, Decisions>) -> Vec<SalesRow> {
        sales::of_day(day)
    }

    fn earlier_sales(opening: &Shop, is_over: bool) -> Vec<SalesRow> {
        sales::history(opening, is_over)
    }

    fn step_cost(shop: &Shop) -> usize {
        let entries: usize = shop.shelves.iter().map(|it| it.lots.len() + it.orders.len()).sum();
        (PRODUCT_COST + ENTRY_COST * shop.news.len()) * shop.shelves.len() + ENTRY_COST * entries
    }

    fn opening_cost(scenario: &Value) -> usize {
        let history = crate::sim::fields::number(&scenario["history_days"]).unwrap_or(0.0).min(1e3);
        let products = scenario["products"].as_array().map_or(0, Vec::len);
        (PRODUCT_COST + 2 * ENTRY_COST * history as usize).saturating_mul(products)
    }
}
