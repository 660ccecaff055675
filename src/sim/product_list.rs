//! What the scenarios of all shops share: their limits, and how their products are read.

use std::collections::BTreeSet;

use serde_json::Value;

use super::fields::{Field, Fields, excerpt, quoted, whole_number};
use super::wording::one_line;
use super::{Cents, InputError, Zone};

pub const MAX_PRODUCTS: usize = 500;
pub const MAX_NAME_CHARS: usize = 80;
pub const MAX_PRICE: f64 = 1e6;
pub const MAX_TARGET: f64 = 1e12;
/// The limit on expiries and other durations, which may reach past the end of the longest game.
pub const MAX_SPAN: u32 = 1_000_000;

/// What a reader had to ignore or round.
#[derive(Default)]
pub struct Adjustments<'a> {
    pub ignored: BTreeSet<&'a str>,
    rounded: usize,
}

impl Adjustments<'_> {
    pub fn price(&mut self, field: Field<'_>, least: f64) -> Result<Option<Cents>, InputError> {
        Ok(field.number(least..=MAX_PRICE)?.map(|dollars| {
            let price = Cents::nearest(dollars);
            self.rounded += usize::from((price.dollars() - dollars).abs() > 1e-9);
            price
        }))
    }

    /// `kind` is the word before "scenario".
    pub fn notes(self, kind: &str) -> impl Iterator<Item = String> {
        let ignored: Vec<_> = self.ignored.iter().take(10).map(|&name| quoted(name)).collect();
        let ignored = (!ignored.is_empty())
            .then(|| format!("Ignored, as no part of a {kind} scenario: {}.", ignored.join(", ")));
        let rounded =
            (self.rounded > 0).then(|| format!("Prices rounded to whole cents: {}.", self.rounded));
        ignored.into_iter().chain(rounded)
    }
}

/// How an error message points to the product at `index` of a scenario.
pub fn place_in(scenario: &Value, index: usize) -> String {
    match &scenario["products"][index]["name"] {
        name @ Value::String(_) => format!("product {index} ({})", excerpt(name)),
        _ => format!("product {index}"),
    }
}

/// Gives each product to `read`, and returns their zones. One that asks for no zone gets the first
/// with room. `place` turns a product's index into its location for error messages.
pub fn read_each<'a>(
    list: &'a [Value],
    place: &dyn Fn(usize) -> String,
    read: &mut dyn FnMut(Fields<'a>) -> Result<(), InputError>,
) -> Result<Vec<Zone>, InputError> {
    if !(1..=MAX_PRODUCTS).contains(&list.len()) {
        let count = list.len();
        return Err(InputError::new(format!(
            "a store has 1 to {MAX_PRODUCTS} products, not {count}"
        )));
    }
    let mut asked = Vec::with_capacity(list.len());
    for (index, json) in list.iter().enumerate() {
        let zone = Fields::of(json, "a product").and_then(|fields| {
            read(fields)?;
            free_zone(fields.get("zone"), &asked)
        });
        asked
            .push(zone.map_err(|error| error.under(index).under("products").within(place(index)))?);
    }
    for index in 0..asked.len() {
        let first_free = || Zone::ALL.into_iter().find(|zone| has_room(&asked, *zone));
        asked[index] = asked[index].or_else(first_free);
    }
    Ok(asked.into_iter().flatten().collect())
}

fn free_zone(field: Field<'_>, taken: &[Option<Zone>]) -> Result<Option<Zone>, InputError> {
    match field.read("1, 2 or 3", |zone| Zone::from_number(whole_number(zone)?))? {
        Some(zone) if !has_room(taken, zone) => {
            let capacity = zone.capacity().unwrap_or_default();
            let error = InputError::new(format!("zone {zone} holds only {capacity} products"));
            Err(error.under("zone"))
        }
        zone => Ok(zone),
    }
}

fn has_room(taken: &[Option<Zone>], zone: Zone) -> bool {
    let count = taken.iter().filter(|other| **other == Some(zone)).count();
    zone.capacity().is_none_or(|capacity| count < capacity)
}

/// The name at `index`, with its number if another product has the same name.
pub fn distinct_name<'a>(names: impl Iterator<Item = &'a str> + Clone, index: usize) -> String {
    let Some(name) = names.clone().nth(index) else { return "an unknown product".into() };
    if names.filter(|other| *other == name).count() > 1 {
        format!("{name} (product {})", index + 1)
    } else {
        name.into()
    }
}

/// A name on one line, or `None` if it is blank.
pub fn name(field: Field<'_>) -> Result<Option<String>, InputError> {
    let name =
        field.read(format_args!("text of at most {MAX_NAME_CHARS} characters"), |value| {
            let text = value
                .as_str()
                .map(str::to_owned)
                .or_else(|| Some(value.as_number()?.to_string()))?;
            let name = one_line(&text);
            (name.chars().count() <= MAX_NAME_CHARS).then_some(name)
        })?;
    Ok(name.filter(|name| !name.is_empty()))
}
