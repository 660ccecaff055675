//! The scenario file format: its fields, defaults and limits.

use serde_json::{Value, json};

use super::{OrderSize, Product, Rules, Scenario, Store, Zone};
use crate::sim::fields::{Field, Fields, number};
use crate::sim::product_list::{Adjustments, MAX_SPAN, MAX_TARGET, name, place_in, read_each};
use crate::sim::{InputError, MAX_STEPS, Money, Simulator};

const FORMAT: u32 = 1;

pub const MAX_CUSTOMERS: u32 = 100_000;

const STORE_FIELDS: [&str; 10] = [
    "format",
    "sim",
    "name",
    "rules",
    "max_steps",
    "num_customers",
    "traffic",
    "profit_target",
    "products",
    "walk_away_weight",
];
const PRODUCT_FIELDS: [&str; 12] = [
    "name",
    "cost_price",
    "selling_price",
    "quantity",
    "expiry_step",
    "base_probability",
    "zone",
    "holding_cost_rate",
    "restock_cost_per_unit",
    "restock_lead_time",
    "elasticity",
    "shelf_life",
];
const MARKET_FIELDS: [&str; 3] = ["walk_away_weight", "elasticity", "shelf_life"];

pub fn read(json: &Value, notes: &mut Vec<String>) -> Result<Scenario, InputError> {
    read_placed(json, notes, &|index| place_in(json, index))
}

/// `place` turns a product's index into its location for error messages, such as a row number.
pub fn read_placed(
    json: &Value,
    notes: &mut Vec<String>,
    place: &dyn Fn(usize) -> String,
) -> Result<Scenario, InputError> {
    let fields = Fields::of(json, "a scenario")?;
    fields.check_format(FORMAT)?;
    let is_market = fields.get("rules").choice(&["classic", "market"])? == Some("market");
    let max_steps = fields.get("max_steps").whole(1..=MAX_STEPS)?.unwrap_or(30);
    let num_customers = fields.get("num_customers").whole(1..=MAX_CUSTOMERS)?.unwrap_or(10);
    let target = fields.get("profit_target").number(0.01..=MAX_TARGET)?;

    let mut reader = Reader { is_market, max_steps, adjustments: Adjustments::default() };
    reader.note_ignored(fields, &STORE_FIELDS);
    let products = reader.products(fields.get("products").required(Field::list)?, place)?;
    let rules = if is_market {
        let opening_weight =
            products.iter().map(|p| p.base_probability * p.zone.multiplier()).sum();
        let weight = fields.get("walk_away_weight").number(0.0..=1e6)?;
        Rules::Market { walk_away_weight: weight.unwrap_or(opening_weight) }
    } else if products.iter().all(|product| product.quantity == 0) {
        return Err(InputError::new(
            "every quantity is 0, and a classic store with no stock is closed",
        ));
    } else {
        Rules::Classic
    };
    let scenario = Scenario {
        name: name(fields.get("name"))?,
        rules,
        max_steps,
        num_customers,
        traffic: traffic(fields.get("traffic"), num_customers)?,
        profit_target: Money::nearest(target.unwrap_or(8.0 * f64::from(max_steps))),
        products,
    };
    notes.extend(reader.adjustments.notes(if is_market { "market" } else { "classic" }));
    Ok(scenario)
}

/// Reads products, and keeps track of what it had to ignore or round.
struct Reader<'a> {
    is_market: bool,
    max_steps: u32,
    adjustments: Adjustments<'a>,
}

impl<'a> Reader<'a> {
    fn products(
        &mut self,
        list: &'a [Value],
        place: &dyn Fn(usize) -> String,
    ) -> Result<Vec<Product>, InputError> {
        let mut products = vec![];
        let zones = read_each(list, place, &mut |fields| {
            self.product(fields).map(|product| products.push(product))
        })?;
        for (product, zone) in products.iter_mut().zip(zones) {
            product.zone = zone;
        }
        Ok(products)
    }

    fn product(&mut self, fields: Fields<'a>) -> Result<Product, InputError> {
        self.note_ignored(fields, &PRODUCT_FIELDS);
        let name = fields.get("name").required(name)?;
        let cost_price =
            fields.get("cost_price").required(|field| self.adjustments.price(field, 0.0))?;
        let selling_price =
            fields.get("selling_price").required(|field| self.adjustments.price(field, 0.01))?;
        let restock_cost =
            self.adjustments.price(fields.get("restock_cost_per_unit"), 0.0)?.unwrap_or(cost_price);
        if self.is_market && restock_cost < cost_price {
            let message =
                "restock_cost_per_unit must be at least cost_price under the market rules";
            return Err(InputError::new(message).under("restock_cost_per_unit"));
        }
        let past_the_end = self.max_steps + 1;
        let expiry_step = fields.get("expiry_step").whole(1..=MAX_SPAN)?.unwrap_or(past_the_end);
        Ok(Product {
            name: name.into(),
            cost_price,
            selling_price,
            quantity: fields.get("quantity").required(|field| field.whole(0..=OrderSize::MAX))?,
            expiry_step,
            base_probability: fields
                .get("base_probability")
                .number(0.000_001..=1000.0)?
                .unwrap_or(0.2),
            zone: Zone::Back,
            holding_cost_rate: fields.get("holding_cost_rate").number(0.0..=1.0)?.unwrap_or(0.02),
            restock_cost_per_unit: restock_cost,
            restock_lead_time: fields.get("restock_lead_time").whole(1..=MAX_SPAN)?.unwrap_or(2),
            elasticity: fields.get("elasticity").number(0.0..=10.0)?.unwrap_or(3.0),
            shelf_life: fields.get("shelf_life").whole(1..=MAX_SPAN)?.unwrap_or(expiry_step),
        })
    }

    fn note_ignored(&mut self, fields: Fields<'a>, known: &'static [&'static str]) {
        self.adjustments.ignored.extend(fields.unknown(known));
        let is_unused = |name: &&'a str| !self.is_market && fields.get(name).value.is_some();
        self.adjustments.ignored.extend(MARKET_FIELDS.into_iter().filter(is_unused));
    }
}

fn traffic(field: Field<'_>, num_customers: u32) -> Result<Vec<f64>, InputError> {
    let most = f64::from(MAX_CUSTOMERS) / f64::from(num_customers);
    let wanted = format_args!(
        "a list of at most {MAX_STEPS} factors that each give 0 to {MAX_CUSTOMERS} customers"
    );
    let factors = field.read(wanted, |value| {
        let list = value.as_array().filter(|list| list.len() <= MAX_STEPS as usize)?;
        list.iter().map(|factor| number(factor).filter(|n| (0.0..=most).contains(n))).collect()
    })?;
    Ok(factors.unwrap_or_default())
}

/// The scenario with every default written out, so that it reads the same in any later release.
pub fn write(scenario: &Scenario) -> Value {
    let is_market = !scenario.rules.is_classic();
    let mut json = json!({
        "format": FORMAT,
        "sim": Store::NAME,
        "name": scenario.name,
        "rules": scenario.rules.name(),
        "max_steps": scenario.max_steps,
        "num_customers": scenario.num_customers,
        "profit_target": scenario.profit_target,
    });
    if is_market {
        json["walk_away_weight"] = scenario.rules.walk_away_weight().into();
    }
    if !scenario.traffic.is_empty() {
        json["traffic"] = scenario.traffic.clone().into();
    }
    json["products"] =
        scenario.products.iter().map(|product| write_product(product, is_market)).collect();
    json
}

fn write_product(product: &Product, is_market: bool) -> Value {
    let mut json = json!({
        "name": product.name,
        "cost_price": product.cost_price,
        "selling_price": product.selling_price,
        "quantity": product.quantity,
        "expiry_step": product.expiry_step,
        "base_probability": product.base_probability,
        "zone": product.zone.number(),
        "holding_cost_rate": product.holding_cost_rate,
        "restock_cost_per_unit": product.restock_cost_per_unit,
        "restock_lead_time": product.restock_lead_time,
    });
    if is_market {
        json["elasticity"] = product.elasticity.into();
        json["shelf_life"] = product.shelf_life.into();
    }
    json
}
