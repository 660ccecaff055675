//! The grocery's JSON observation. A field that the store has too means the same here.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;

use super::{
    Demand, Item, Law, Notice, Outlook, Prior, Record, Season, Shop, WEEKDAYS, weekday_of,
};
use crate::sim::ordering::short_map;
use crate::sim::{TaskInfo, View, Zone, six_decimals};

/// How many past days each observation repeats. The first one has the whole history.
const RECENT_DAYS: u32 = 14;

#[derive(Serialize, JsonSchema)]
pub struct Observation {
    inventory: Vec<ProductState>,
    /// What is announced or under way.
    news: Vec<NewsItem>,
    current_step: u32,
    max_steps: u32,
    steps_remaining: u32,
    /// The day that is about to be played: current_step + 1.
    day: u32,
    weekday: &'static str,
    /// The factor on demand for each day of the week, from Monday.
    weekdays: [f64; 7],
    /// The days that each product's recent_ lists cover. History is day 0 and below.
    recent_days: Vec<i32>,
    cash: f64,
    cumulative_profit: f64,
    last_step_profit: f64,
    /// The latest day's income statement. Costs are negative.
    last_step_accounts: BTreeMap<String, f64>,
    profit_target: f64,
    profit_ceiling: f64,
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    delivery_fee: f64,
    rent: f64,
    currency: String,
    levers: Vec<&'static str>,
    /// The zones that hold a limited number of products. Empty in a shop without zones.
    zone_capacity: BTreeMap<String, usize>,
    zone_multipliers: BTreeMap<String, f64>,
    nights_in_debt: u32,
    bankrupt: bool,
    task_name: &'static str,
    error: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct ProductState {
    product_id: usize,
    name: String,
    cost_price: f64,
    /// The cost price, less any offer today.
    restock_cost_per_unit: f64,
    selling_price: f64,
    /// The list price.
    base_selling_price: f64,
    /// Where this is given, the price can only fall, and only to one of these.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    sale_prices: Vec<f64>,
    quantity: u32,
    zone: Option<u8>,
    restock_lead_time: u32,
    late_chance: f64,
    shelf_life: Option<u32>,
    holding_cost: f64,
    salvage: f64,
    lots: Vec<LotState>,
    orders: Vec<OrderState>,
    pending_restock_quantity: u32,
    reorder_point: Option<u32>,
    order_up_to: Option<u32>,
    /// This and the next five are the latest day's.
    units_sold: u64,
    sold_out: bool,
    units_ordered: u64,
    /// What the standing rule wanted to order, but had no cash for.
    units_unaffordable: u64,
    units_delivered: u64,
    units_expired: u64,
    recent_units_sold: Vec<u32>,
    recent_sold_out: Vec<bool>,
    recent_prices: Vec<f64>,
    recent_zones: Option<Vec<u8>>,
    season: Option<Season>,
    demand: DemandState,
}

#[derive(Serialize, JsonSchema)]
struct LotState {
    quantity: u32,
    /// The last day on which it can be sold.
    expiry_step: Option<u32>,
}

#[derive(Serialize, JsonSchema)]
struct OrderState {
    quantity: u32,
    /// The first day on which it can be sold, unless it is late.
    due_day: u32,
}

/// Where demand is hidden, it has only the ranges until the game is over.
#[derive(Default, Serialize, JsonSchema)]
struct DemandState {
    law: &'static str,
    hidden: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elasticity: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dispersion: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_range: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    elasticity_range: Option<[f64; 2]>,
    /// The standard deviation of a day's change in the logarithm of the mean.
    #[serde(skip_serializing_if = "Option::is_none")]
    daily_drift: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
struct NewsItem {
    text: String,
    kind: &'static str,
    product_ids: Vec<usize>,
    first_day: u32,
    last_day: u32,
    /// The factor on demand, or on cost in an offer, lies between low and high.
    low: f64,
    high: f64,
    /// Below 1 for a rumour, and 0 once it has come to nothing.
    chance: f64,
}

pub fn observe(shop: &Shop, task: &TaskInfo, error: Option<&str>) -> Observation {
    let scenario = &*shop.scenario;
    let days: Vec<i32> =
        shop.past_days(if shop.step == 0 { u32::MAX } else { RECENT_DAYS }).collect();
    let zones = || Zone::ALL.into_iter().filter(|_| scenario.has_zones());
    let line = |(name, amount): (&str, crate::sim::Money)| {
        (name.to_lowercase().replace(' ', "_"), amount.dollars())
    };
    Observation {
        inventory: shop.items().map(|item| product_state(shop, item, &days)).collect(),
        news: shop.current_news().map(|notice| news_item(shop, notice)).collect(),
        current_step: shop.step,
        max_steps: scenario.max_steps,
        steps_remaining: shop.days_left(),
        day: shop.today(),
        weekday: WEEKDAYS[weekday_of(shop.today() as i32)],
        weekdays: scenario.weekdays,
        recent_days: days,
        cash: shop.cash.dollars(),
        cumulative_profit: shop.profit().dollars(),
        last_step_profit: shop.latest.profit().dollars(),
        last_step_accounts: short_map(shop.latest.lines().map(line)),
        profit_target: scenario.profit_target.dollars(),
        profit_ceiling: scenario.profit_ceiling.dollars(),
        score: shop.status().score,
        delivery_fee: scenario.delivery_fee.dollars(),
        rent: scenario.rent.dollars(),
        currency: scenario.currency.to_string(),
        levers: scenario.levers.iter().map(|lever| lever.name()).collect(),
        zone_capacity: short_map(zones().filter_map(|it| Some((it.to_string(), it.capacity()?)))),
        zone_multipliers: short_map(zones().map(|zone| (zone.to_string(), zone.multiplier()))),
        nights_in_debt: shop.nights_in_debt,
        bankrupt: shop.is_bankrupt,
        task_name: task.short_id(),
        error: error.map(String::from),
    }
}

fn product_state(shop: &Shop, item: Item<'_>, days: &[i32]) -> ProductState {
    let Item { id, product, shelf } = item;
    let records: Vec<Record> = days.iter().map(|day| shop.record(item, *day)).collect();
    let (units, has_zones) = (shelf.latest.units, shop.scenario.has_zones());
    let lot = |lot: &super::Lot| LotState { quantity: lot.quantity, expiry_step: lot.last_day };
    let order = |it: &super::Order| OrderState { quantity: it.quantity, due_day: it.due_day };
    ProductState {
        product_id: id,
        name: product.name.to_string(),
        cost_price: product.cost_price.dollars(),
        restock_cost_per_unit: shop.unit_cost(item, shop.today()).dollars(),
        selling_price: shelf.price.dollars(),
        base_selling_price: product.list_price.dollars(),
        sale_prices: product.sale_prices.iter().map(|price| price.dollars()).collect(),
        quantity: shelf.stock(),
        zone: has_zones.then(|| shelf.zone.number()),
        restock_lead_time: product.lead_time,
        late_chance: product.late_chance,
        shelf_life: product.shelf_life,
        holding_cost: product.holding_cost,
        salvage: product.salvage.dollars(),
        lots: shelf.lots.iter().map(lot).collect(),
        orders: shelf.orders.iter().map(order).collect(),
        pending_restock_quantity: shelf.on_order(),
        reorder_point: shelf.rule.map(|rule| rule.reorder_point),
        order_up_to: shelf.rule.map(|rule| rule.order_up_to),
        units_sold: units.sold,
        sold_out: records.last().is_some_and(|record| record.is_sold_out()),
        units_ordered: units.ordered,
        units_unaffordable: units.unaffordable,
        units_delivered: units.delivered,
        units_expired: units.expired,
        recent_units_sold: records.iter().map(|record| record.sold).collect(),
        recent_sold_out: records.iter().map(|record| record.is_sold_out()).collect(),
        recent_prices: records.iter().map(|record| record.price.dollars()).collect(),
        recent_zones: has_zones.then(|| records.iter().map(|it| it.zone.number()).collect()),
        season: product.season,
        demand: demand_state(shop, item),
    }
}

fn demand_state(shop: &Shop, item: Item<'_>) -> DemandState {
    let mut state = DemandState { law: item.product.demand.law().name(), ..DemandState::default() };
    if let Law::NegativeBinomial { dispersion } = item.product.demand.law() {
        state.dispersion = Some(dispersion);
    }
    let known = match &item.product.demand {
        Outlook::Known(demand) => Some(*demand),
        Outlook::Hidden(Prior { mean, elasticity, drift, .. }) => {
            state.hidden = true;
            state.mean_range = Some([*mean.start(), *mean.end()].map(six_decimals));
            state.elasticity_range = Some([*elasticity.start(), *elasticity.end()]);
            state.daily_drift = Some(*drift);
            shop.truth.as_ref().map(|truth| truth.demand(item.id, shop.step))
        }
    };
    if let Some(Demand { law, mean, elasticity }) = known {
        (state.mean, state.elasticity) = (Some(six_decimals(mean)), Some(six_decimals(elasticity)));
        if let Law::Uniform { low, high } = law {
            (state.low, state.high) = (Some(low), Some(high));
        }
    }
    state
}

fn news_item(shop: &Shop, notice: &Notice) -> NewsItem {
    let news = &notice.news;
    NewsItem {
        text: shop.tell(notice),
        kind: news.kind.name(),
        product_ids: (0..shop.shelves.len()).filter(|id| news.concerns(*id)).collect(),
        first_day: news.first_day,
        last_day: news.last_day,
        low: news.low,
        high: news.high,
        chance: notice.chance(),
    }
}
