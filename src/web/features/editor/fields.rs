//! The fields of a draft, their labels, and its errors in those words.

use serde_json::Value;

use crate::sim::InputError;
use crate::sim::catalogue::DAILY_DEMAND;

/// A field's path, with a slash between its parts, and its label.
pub type Field = (&'static str, &'static str);

pub const STORE_FIELDS: [Field; 4] = [
    ("name", "Store name"),
    ("max_steps", "Days"),
    ("num_customers", "Customers a day"),
    ("profit_target", "Profit target"),
];
pub const WALK_AWAY_FIELD: Field = ("walk_away_weight", "Walk-away weight");
/// The last two are for the market rules.
pub const PRODUCT_FIELDS: [Field; 12] = [
    ("name", "Name"),
    ("cost_price", "Cost"),
    ("selling_price", "Price"),
    ("quantity", "Stock"),
    ("expiry_step", "Days to expiry"),
    ("base_probability", "Popularity"),
    ("zone", "Zone"),
    ("restock_lead_time", "Lead time"),
    ("restock_cost_per_unit", "Restock cost"),
    ("holding_cost_rate", "Holding rate"),
    ("elasticity", "Elasticity"),
    ("shelf_life", "Shelf life"),
];

pub const SHOP_FIELDS: [Field; 9] = [
    ("name", "Store name"),
    ("max_steps", "Days"),
    ("profit_target", "Profit target"),
    ("profit_ceiling", "Profit that scores 1"),
    ("cash", "Cash"),
    ("delivery_fee", "Delivery fee"),
    ("rent", "Rent a day"),
    ("history_days", "Days of history"),
    ("currency", "Currency"),
];
pub const GOODS_FIELDS: [Field; 15] = [
    ("name", "Name"),
    ("cost_price", "Cost"),
    ("selling_price", "Price"),
    ("quantity", "Stock"),
    ("demand/law", "Kind of demand"),
    ("demand/mean", "Daily demand"),
    ("demand/dispersion", "Dispersion"),
    ("demand/low", "Least demand"),
    ("demand/high", "Most demand"),
    ("demand/elasticity", "Elasticity"),
    ("shelf_life", "Shelf life"),
    ("restock_lead_time", "Lead time"),
    ("holding_cost", "Holding cost"),
    ("salvage", "Salvage"),
    ("zone", "Zone"),
];
pub const NEWS_FIELDS: [Field; 6] = [
    ("kind", "Kind"),
    ("first_day", "First day"),
    ("last_day", "Last day"),
    ("low", "Lowest factor"),
    ("high", "Highest factor"),
    ("chance", "Chance"),
];

/// What a column of a product list can mean.
pub fn meanings(is_grocery: bool) -> impl Iterator<Item = Field> {
    let is_for_stores =
        |field: &str| ["base_probability", "restock_cost_per_unit"].contains(&field);
    let shared =
        PRODUCT_FIELDS.into_iter().filter(move |(field, _)| !is_grocery || !is_for_stores(field));
    shared.chain(is_grocery.then_some((DAILY_DEMAND, "Daily demand")))
}

/// A scenario's error in terms of the form's labels, with products counted from 1 like its rows.
pub fn describe(error: &InputError) -> String {
    let mut message = error.to_string();
    let product = error.path.get(1).and_then(Value::as_u64);
    if let Some(index) = product {
        message =
            message.replacen(&format!("product {index}"), &format!("product {}", index + 1), 1);
        message = message.replacen(&format!("news[{index}]"), &format!("event {}", index + 1), 1);
    }
    let fields: [&[Field]; 2] = match error.path.first().and_then(Value::as_str) {
        Some("news") => [&NEWS_FIELDS, &[]],
        _ if product.is_some() => [&PRODUCT_FIELDS, &GOODS_FIELDS],
        _ => [&STORE_FIELDS, &SHOP_FIELDS],
    };
    for (path, label) in fields.concat().into_iter().chain([WALK_AWAY_FIELD]) {
        let field = path.replace('/', ": ");
        for next in ["must", "is", "under"] {
            message = message.replace(&format!("{field} {next} "), &format!("{label} {next} "));
        }
    }
    message
        .replace("at most cost_price", "at most Cost")
        .replace("at least profit_target", "at least Profit target")
}

/// A warning about the first product whose price is under half its cost. That is allowed, but it is
/// usually a typing error, such as `1.250` for 1250.
pub fn low_price(scenario: &Value) -> Option<String> {
    scenario["products"].as_array()?.iter().enumerate().find_map(|(index, product)| {
        let (cost, price) = (product["cost_price"].as_f64()?, product["selling_price"].as_f64()?);
        (price < cost / 2.0).then(|| {
            format!(
                "Check product {}: its price of {price} is far below its cost of {cost}.",
                index + 1
            )
        })
    })
}
