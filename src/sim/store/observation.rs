//! The store's JSON observation.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Item, Lot, Store, Zone};
use crate::sim::TaskInfo;
use crate::sim::ordering::short_map;

/// The capacity reported for the unlimited zone, unless the store has more products than this.
const REPORTED_AS_UNLIMITED: usize = 99;

#[derive(Serialize, JsonSchema)]
pub struct Observation {
    pub inventory: Vec<ProductState>,
    current_step: u32,
    max_steps: u32,
    steps_remaining: u32,
    cumulative_profit: f64,
    last_step_profit: f64,
    last_step_units_sold: u64,
    last_expired_products: Vec<String>,
    zone_capacity: BTreeMap<String, usize>,
    zone_occupancy: BTreeMap<String, usize>,
    zone_multipliers: BTreeMap<String, f64>,
    holding_cost_this_step: f64,
    placement_cost_this_step: f64,
    restock_cost_this_step: f64,
    num_customers_per_step: u32,
    profit_target: f64,
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    task_name: &'static str,
    rules: &'static str,
    error: Option<String>,
    metadata: Metadata,
    /// Where traffic varies.
    #[serde(skip_serializing_if = "Option::is_none")]
    customers_next_7_steps: Option<Vec<u32>>,
    #[serde(flatten)]
    market: Option<WalkOuts>,
}

/// The latest day's accounts. Empty before the first day.
#[derive(Serialize, JsonSchema)]
struct Metadata {
    #[serde(flatten)]
    accounts: Option<Accounts>,
}

#[derive(Serialize, JsonSchema)]
struct Accounts {
    step_revenue: f64,
    step_cost: f64,
    expiry_penalty: f64,
    holding_cost: f64,
    placement_cost: f64,
    restock_cost: f64,
    step_profit: f64,
}

#[derive(Serialize, JsonSchema)]
struct WalkOuts {
    walk_away_weight: f64,
    walk_out_prob: f64,
    last_step_walk_outs: u64,
}

#[derive(Serialize, JsonSchema)]
pub struct ProductState {
    product_id: u16,
    name: String,
    cost_price: f64,
    selling_price: f64,
    base_selling_price: f64,
    quantity: u64,
    expiry_step: u32,
    #[schemars(range(min = 1, max = 3))]
    zone: u8,
    base_probability: f64,
    #[schemars(range(min = 0, max = 1))]
    effective_pick_prob: f64,
    current_discount_pct: u8,
    holding_cost_rate: f64,
    restock_cost_per_unit: f64,
    restock_lead_time: u32,
    pending_restock_quantity: u32,
    pending_restock_arrives_at_step: Option<u32>,
    is_active: bool,
    units_sold: u32,
    lost_sales: u32,
    #[serde(flatten)]
    market: Option<Freshness>,
}

#[derive(Serialize, JsonSchema)]
struct Freshness {
    elasticity: f64,
    shelf_life: u32,
    lots: Vec<LotState>,
}

#[derive(Serialize, JsonSchema)]
struct LotState {
    quantity: u64,
    expiry_step: u32,
    ends_markdown: bool,
}

pub fn observe(store: &Store, task: &TaskInfo, error: Option<&str>) -> Observation {
    let (scenario, day) = (store.scenario(), store.last_day());
    let total_weight = store.total_weight();
    let unlimited = REPORTED_AS_UNLIMITED.max(scenario.products.len());
    let expired = store.items().filter(|item| item.shelf.last_day.expired > 0);
    Observation {
        inventory: store
            .items()
            .zip(store.lots_by_product())
            .map(|(item, lots)| product(store, item, &lots, total_weight))
            .collect(),
        current_step: store.step,
        max_steps: scenario.max_steps,
        steps_remaining: scenario.max_steps - store.step,
        cumulative_profit: store.profit().dollars(),
        last_step_profit: day.profit().dollars(),
        last_step_units_sold: day.units_sold,
        last_expired_products: expired.map(|item| item.product.name.to_string()).collect(),
        zone_capacity: by_zone(|zone| zone.capacity().unwrap_or(unlimited)),
        zone_occupancy: by_zone(|zone| store.occupancy(zone)),
        zone_multipliers: by_zone(Zone::multiplier),
        holding_cost_this_step: day.holding.dollars(),
        placement_cost_this_step: day.placement.dollars(),
        restock_cost_this_step: day.restock.dollars(),
        num_customers_per_step: store.customers_today(),
        profit_target: scenario.profit_target.dollars(),
        score: store.score(),
        task_name: task.name(),
        rules: scenario.rules.name(),
        error: error.map(String::from),
        metadata: Metadata {
            accounts: (store.step > 0).then(|| Accounts {
                step_revenue: day.revenue.dollars(),
                step_cost: day.goods.dollars(),
                expiry_penalty: day.waste.dollars(),
                holding_cost: day.holding.dollars(),
                placement_cost: day.placement.dollars(),
                restock_cost: day.restock.dollars(),
                step_profit: day.profit().dollars(),
            }),
        },
        customers_next_7_steps: (!scenario.traffic.is_empty())
            .then(|| store.week_ahead().collect()),
        market: (!scenario.rules.is_classic()).then(|| WalkOuts {
            walk_away_weight: scenario.rules.walk_away_weight(),
            walk_out_prob: store.walk_out_share(),
            last_step_walk_outs: day.walk_outs,
        }),
    }
}

fn product(store: &Store, item: Item<'_>, lots: &[&Lot], total_weight: f64) -> ProductState {
    let Item { id, product, shelf } = item;
    let expiry_step = lots.first().map_or(shelf.last_expiry_step, |lot| lot.expiry_step);
    let lots = lots.iter().map(|lot| LotState {
        quantity: lot.units,
        expiry_step: lot.expiry_step,
        ends_markdown: lot.ends_markdown,
    });
    ProductState {
        product_id: id.0,
        name: product.name.to_string(),
        cost_price: product.cost_price.dollars(),
        selling_price: shelf.price.dollars(),
        base_selling_price: product.selling_price.dollars(),
        quantity: shelf.quantity,
        expiry_step,
        zone: shelf.zone.number(),
        base_probability: product.base_probability,
        effective_pick_prob: item.weight() / total_weight,
        current_discount_pct: shelf.last_day.discount.percent(),
        holding_cost_rate: product.holding_cost_rate,
        restock_cost_per_unit: product.restock_cost_per_unit.dollars(),
        restock_lead_time: product.restock_lead_time,
        pending_restock_quantity: shelf.order.map_or(0, |order| order.units),
        pending_restock_arrives_at_step: shelf.order.map(|order| order.arrival_step),
        is_active: shelf.is_active(),
        units_sold: shelf.last_day.sold,
        lost_sales: shelf.last_day.lost,
        market: (!store.rules().is_classic()).then(|| Freshness {
            elasticity: product.elasticity,
            shelf_life: product.shelf_life,
            lots: lots.collect(),
        }),
    }
}

fn by_zone<T>(value: impl Fn(Zone) -> T) -> BTreeMap<String, T> {
    short_map(Zone::ALL.map(|zone| (zone.to_string(), value(zone))))
}
