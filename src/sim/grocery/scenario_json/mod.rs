//! The scenario file format: its fields, defaults and limits.
//!
//! Writing spells out every default, so that a stored game reads the same in any later release.

mod convert;
mod demand;
mod news;
mod product;

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value, json};

pub use convert::{from_store, of_shop, to_store};

use super::{Blueprint, Grocery, Lever, Scenario};
use crate::sim::fields::{Field, Fields, number};
use crate::sim::product_list::{Adjustments, MAX_TARGET, name, read_each};
use crate::sim::{Currency, InputError, MAX_STEPS, Money, Simulator, Zone};

const FORMAT: u32 = 1;
const MAX_HISTORY_DAYS: u32 = 365;
/// Sums of money are exact to the cent well beyond this.
const MAX_CASH: f64 = 1e9;
/// The limit on a factor for a weekday, an event or a craze.
const MAX_FACTOR: f64 = 100.0;

const FIELDS: [&str; 15] = [
    "format",
    "sim",
    "name",
    "max_steps",
    "cash",
    "profit_target",
    "profit_ceiling",
    "delivery_fee",
    "rent",
    "history_days",
    "levers",
    "currency",
    "weekdays",
    "products",
    "news",
];

/// `place` turns a product's index into its location for error messages, such as a row number.
pub fn read(
    json: &Value,
    notes: &mut Vec<String>,
    place: &dyn Fn(usize) -> String,
) -> Result<Blueprint, InputError> {
    let fields = Fields::of(json, "a scenario")?;
    fields.check_format(FORMAT)?;
    let mut adjustments = Adjustments::default();
    adjustments.ignored.extend(fields.unknown(&FIELDS));
    let max_steps = fields.get("max_steps").whole(1..=MAX_STEPS)?.unwrap_or(28);
    let (profit_target, profit_ceiling) = goals(fields, max_steps)?;
    let levers = levers(fields.get("levers"))?;
    let has_zones = levers.contains(&Lever::Place);

    let (mut products, mut secrets) = (vec![], vec![]);
    let zones = read_each(fields.get("products").required(Field::list)?, place, &mut |fields| {
        let (product, secret) = product::read(fields, &mut adjustments)?;
        adjustments.ignored.extend(fields.get("zone").value.filter(|_| !has_zones).map(|_| "zone"));
        if !product.sale_prices.is_empty() && levers.contains(&Lever::Restock) {
            return Err(broken("sale_prices", r#"left out of a shop whose levers have "restock""#));
        }
        products.push(product);
        secrets.push(secret);
        Ok(())
    })?;
    for (product, zone) in products.iter_mut().zip(zones) {
        product.zone = if has_zones { zone } else { Zone::Aisle };
    }
    let news = news::read_all(fields.get("news"), products.len(), &mut adjustments)?;
    let scenario = Scenario {
        name: name(fields.get("name"))?,
        max_steps,
        cash: amount(fields.get("cash"), 0.0..=MAX_CASH)?.unwrap_or(Money::whole(10_000)),
        profit_target,
        profit_ceiling,
        delivery_fee: adjustments.price(fields.get("delivery_fee"), 0.0)?.unwrap_or_default(),
        rent: adjustments.price(fields.get("rent"), 0.0)?.unwrap_or_default(),
        history_days: fields.get("history_days").whole(0..=MAX_HISTORY_DAYS)?.unwrap_or(0),
        levers,
        currency: currency(fields.get("currency"))?.unwrap_or(Currency::DOLLAR),
        weekdays: numbers(fields.get("weekdays"), 0.0..=MAX_FACTOR)?.unwrap_or([1.0; 7]),
        products,
    };
    notes.extend(adjustments.notes(Grocery::NAME));
    Ok(Blueprint { scenario: Arc::new(scenario), secrets: secrets.into(), news })
}

pub fn write(Blueprint { scenario, secrets, news }: &Blueprint) -> Value {
    let products = scenario.products.iter().zip(secrets.iter());
    json!({
        "format": FORMAT,
        "sim": Grocery::NAME,
        "name": scenario.name,
        "max_steps": scenario.max_steps,
        "cash": scenario.cash,
        "profit_target": scenario.profit_target,
        "profit_ceiling": scenario.profit_ceiling,
        "delivery_fee": scenario.delivery_fee,
        "rent": scenario.rent,
        "history_days": scenario.history_days,
        "levers": Value::from_iter(scenario.levers.iter().map(|lever| lever.name())),
        "currency": scenario.currency.to_string(),
        "weekdays": scenario.weekdays,
        "products": Value::from_iter(products.map(|it| product::write(it, scenario.has_zones()))),
        "news": Value::from_iter(news.iter().map(|news| news::write(news))),
    })
}

/// The target and the ceiling. If one is left out, the ceiling is twice the target.
fn goals(fields: Fields<'_>, max_steps: u32) -> Result<(Money, Money), InputError> {
    let ceiling = amount(fields.get("profit_ceiling"), 0.01..=2.0 * MAX_TARGET)?;
    let usual = ceiling.map_or(Money::whole(8 * i64::from(max_steps)), |it| it.less_percent(50));
    let target = amount(fields.get("profit_target"), 0.01..=MAX_TARGET)?;
    let target = target.unwrap_or(usual.round_to_cents());
    match ceiling.unwrap_or(target + target) {
        ceiling if ceiling < target => Err(broken("profit_ceiling", "at least profit_target")),
        ceiling => Ok((target, ceiling)),
    }
}

fn levers(field: Field<'_>) -> Result<Vec<Lever>, InputError> {
    let named = |json: &Value| {
        let name = json.as_str()?.trim();
        Lever::ALL.into_iter().find(|lever| lever.name().eq_ignore_ascii_case(name))
    };
    let levers = field.read(r#"a list of "restock", "price" or "place""#, |json| {
        json.as_array()?.iter().map(named).collect::<Option<Vec<_>>>()
    })?;
    let is_on = |lever: &Lever| levers.as_ref().is_none_or(|levers| levers.contains(lever));
    Ok(Lever::ALL.into_iter().filter(is_on).collect())
}

fn currency(field: Field<'_>) -> Result<Option<Currency>, InputError> {
    let most = Currency::MAX_CHARS;
    let wanted = format_args!(r#"a sign of at most {most} characters, such as "€" or "CHF""#);
    field.read(wanted, |json| Currency::new(json.as_str()?.trim()))
}

fn amount(field: Field<'_>, range: RangeInclusive<f64>) -> Result<Option<Money>, InputError> {
    Ok(field.number(range)?.map(|dollars| Money::nearest(dollars).round_to_cents()))
}

fn numbers<const COUNT: usize>(
    field: Field<'_>,
    range: RangeInclusive<f64>,
) -> Result<Option<[f64; COUNT]>, InputError> {
    let (least, most) = (range.start(), range.end());
    field.read(format_args!("a list of {COUNT} numbers from {least} to {most}"), |json| {
        let each = json.as_array()?.iter().map(|it| number(it).filter(|it| range.contains(it)));
        each.collect::<Option<Vec<_>>>()?.try_into().ok()
    })
}

/// Reads the object in `field`, if there is one.
fn object<'a, T>(
    field: Field<'a>,
    name: &str,
    read: impl FnOnce(Fields<'a>) -> Result<T, InputError>,
) -> Result<Option<T>, InputError> {
    let fields = field.value.map(|json| Fields::of(json, name).map_err(|it| it.under(name)));
    let read = |fields| read(fields).map_err(|error| error.under(name).within(name));
    fields.transpose()?.map(read).transpose()
}

/// The error for a field that does not fit with another.
fn broken(field: &str, wanted: &str) -> InputError {
    InputError::new(format!("{field} must be {wanted}")).under(field)
}
