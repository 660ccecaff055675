//! The store as agents see it on the wire.

use serde_json::{Map, Value, json};

use super::{Item, Store, Zone};
use crate::sim::TaskInfo;

/// The capacity reported for the unlimited zone, unless the store has more products than this.
const REPORTED_AS_UNLIMITED: usize = 99;

pub fn observe(store: &Store, task: &TaskInfo, error: Option<&str>) -> Value {
    let (scenario, day) = (store.scenario(), store.last_day());
    let total_weight = store.total_weight();
    let unlimited = REPORTED_AS_UNLIMITED.max(scenario.products.len());
    let expired = store.items().filter(|item| item.shelf.last_day.expired > 0);
    let mut observation = json!({
        "inventory": store.items().map(|item| product(store, item, total_weight)).collect::<Value>(),
        "current_step": store.step,
        "max_steps": scenario.max_steps,
        "steps_remaining": scenario.max_steps - store.step,
        "cumulative_profit": store.profit(),
        "last_step_profit": day.profit(),
        "last_step_units_sold": day.units_sold,
        "last_expired_products": expired.map(|item| &*item.product.name).collect::<Value>(),
        "zone_capacity": by_zone(|zone| zone.capacity().unwrap_or(unlimited).into()),
        "zone_occupancy": by_zone(|zone| store.occupancy(zone).into()),
        "zone_multipliers": by_zone(|zone| zone.multiplier().into()),
        "holding_cost_this_step": day.holding,
        "placement_cost_this_step": day.placement,
        "restock_cost_this_step": day.restock,
        "num_customers_per_step": store.customers_today(),
        "profit_target": scenario.profit_target,
        "score": store.score(),
        "task_name": task.name(),
        "rules": scenario.rules.name(),
        "error": error,
        "metadata": {
            "step_revenue": day.revenue,
            "step_cost": day.goods,
            "expiry_penalty": day.waste,
            "holding_cost": day.holding,
            "placement_cost": day.placement,
            "restock_cost": day.restock,
            "step_profit": day.profit(),
        },
    });
    if !scenario.traffic.is_empty() {
        observation["customers_next_7_steps"] = store.week_ahead().collect();
    }
    if !scenario.rules.is_classic() {
        observation["walk_away_weight"] = scenario.rules.walk_away_weight().into();
        observation["walk_out_prob"] = store.walk_out_share().into();
        observation["last_step_walk_outs"] = day.walk_outs.into();
    }
    observation
}

fn product(store: &Store, item: Item<'_>, total_weight: f64) -> Value {
    let Item { id, product, shelf } = item;
    let mut state = json!({
        "product_id": id,
        "name": product.name,
        "cost_price": product.cost_price,
        "selling_price": shelf.price,
        "base_selling_price": product.selling_price,
        "quantity": shelf.quantity,
        "expiry_step": store.expiry_step(item),
        "zone": shelf.zone.number(),
        "base_probability": product.base_probability,
        "effective_pick_prob": item.weight() / total_weight,
        "current_discount_pct": shelf.last_day.discount.percent(),
        "holding_cost_rate": product.holding_cost_rate,
        "restock_cost_per_unit": product.restock_cost_per_unit,
        "restock_lead_time": product.restock_lead_time,
        "pending_restock_quantity": shelf.order.map_or(0, |order| order.units),
        "pending_restock_arrives_at_step": shelf.order.map(|order| order.arrival_step),
        "is_active": shelf.is_active(),
        "units_sold": shelf.last_day.sold,
        "lost_sales": shelf.last_day.lost,
    });
    if !store.rules().is_classic() {
        let lots = store.lots(id).map(|lot| {
            json!({"quantity": lot.units, "expiry_step": lot.expiry_step, "ends_markdown": lot.ends_markdown})
        });
        state["elasticity"] = product.elasticity.into();
        state["shelf_life"] = product.shelf_life.into();
        state["lots"] = lots.collect();
    }
    state
}

fn by_zone(value: impl Fn(Zone) -> Value) -> Map<String, Value> {
    Zone::ALL.into_iter().map(|zone| (zone.to_string(), value(zone))).collect()
}
