//! A product in a scenario file.

use serde_json::{Value, json};

use super::{broken, demand, object};
use crate::sim::fields::{Field, Fields, number};
use crate::sim::grocery::scenario::YEAR;
use crate::sim::grocery::truth::Secret;
use crate::sim::grocery::{MAX_ORDER, Product, Season};
use crate::sim::product_list::{Adjustments, MAX_PRICE, MAX_SPAN, name};
use crate::sim::{Cents, InputError, Zone};

const MAX_SALE_PRICES: usize = 5;
const FIELDS: [&str; 14] = [
    "name",
    "cost_price",
    "selling_price",
    "quantity",
    "zone",
    "restock_lead_time",
    "shelf_life",
    "holding_cost",
    "salvage",
    "late_chance",
    "season",
    "history_stock",
    "sale_prices",
    "demand",
];

/// The zone is left to the caller, since it depends on the other products.
pub fn read<'a>(
    fields: Fields<'a>,
    adjustments: &mut Adjustments<'a>,
) -> Result<(Product, Secret), InputError> {
    adjustments.ignored.extend(fields.unknown(&FIELDS));
    let name = fields.get("name").required(name)?;
    let cost_price = fields.get("cost_price").required(|field| adjustments.price(field, 0.0))?;
    let list_price =
        fields.get("selling_price").required(|field| adjustments.price(field, 0.01))?;
    let salvage = adjustments.price(fields.get("salvage"), 0.0)?.unwrap_or_default();
    if salvage > cost_price {
        return Err(broken("salvage", "at most cost_price"));
    }
    let (outlook, secret) = (fields.get("demand"))
        .required(|field| object(field, "demand", |it| demand::read(it, adjustments)))?;
    let product = Product {
        name: name.into(),
        cost_price,
        list_price,
        quantity: fields.get("quantity").whole(0..=MAX_ORDER)?.unwrap_or(0),
        zone: Zone::Aisle,
        lead_time: fields.get("restock_lead_time").whole(0..=MAX_SPAN)?.unwrap_or(2),
        shelf_life: fields.get("shelf_life").whole(1..=MAX_SPAN)?,
        holding_cost: fields.get("holding_cost").number(0.0..=MAX_PRICE)?.unwrap_or(0.0),
        salvage,
        late_chance: fields.get("late_chance").number(0.0..=0.5)?.unwrap_or(0.0),
        season: object(fields.get("season"), "season", season)?,
        history_stock: fields.get("history_stock").whole(0..=MAX_ORDER)?,
        sale_prices: sale_prices(fields.get("sale_prices"), list_price)?,
        demand: outlook,
    };
    Ok((product, secret))
}

fn sale_prices(field: Field<'_>, list_price: Cents) -> Result<Vec<Cents>, InputError> {
    let wanted = format_args!(
        "a list of at most {MAX_SALE_PRICES} prices, each lower than selling_price and the one before"
    );
    let prices = field.read(wanted, |json| {
        let price = |json| number(json).filter(|it| (0.01..=MAX_PRICE).contains(it));
        let each = json.as_array()?.iter().map(|it| price(it).map(Cents::nearest));
        let prices: Vec<Cents> = each.collect::<Option<_>>()?;
        let is_falling = [list_price].iter().chain(&prices).is_sorted_by(|high, low| high > low);
        (is_falling && prices.len() <= MAX_SALE_PRICES).then_some(prices)
    })?;
    Ok(prices.unwrap_or_default())
}

fn season(fields: Fields<'_>) -> Result<Season, InputError> {
    fields.deny_unknown(&["peak_day", "swing"])?;
    Ok(Season {
        peak_day: fields.get("peak_day").required(|field| field.whole(1..=YEAR))?,
        swing: fields.get("swing").required(|field| field.number(0.0..=2.0))?,
    })
}

pub fn write((product, secret): (&Product, &Secret), has_zones: bool) -> Value {
    let mut json = json!({
        "name": &*product.name,
        "cost_price": product.cost_price,
        "selling_price": product.list_price,
        "quantity": product.quantity,
        "zone": has_zones.then(|| product.zone.number()),
        "restock_lead_time": product.lead_time,
        "shelf_life": product.shelf_life,
        "holding_cost": product.holding_cost,
        "salvage": product.salvage,
        "late_chance": product.late_chance,
        "season": product.season,
        "demand": demand::write(&product.demand, secret),
    });
    // Few shops have these, and having none can never come to mean anything else.
    if let Some(stock) = product.history_stock {
        json["history_stock"] = stock.into();
    }
    if !product.sale_prices.is_empty() {
        json["sale_prices"] = json!(product.sale_prices);
    }
    json
}
