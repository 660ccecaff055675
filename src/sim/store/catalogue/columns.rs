//! What people call a product's fields.

use serde_json::Value;

use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::sim::store::Zone;

/// Each field, and its headings in lower case with only their letters. The first four are required.
const HEADINGS: [(&str, &str); 12] = [
    ("name", "name product productname item itemname article goods"),
    (
        "cost_price",
        "costprice cost unitcost costperunit buyprice buyingprice purchaseprice wholesaleprice",
    ),
    ("selling_price", "sellingprice price unitprice saleprice salesprice sellprice retailprice"),
    (
        "quantity",
        "quantity qty stock instock units onhand openingstock quantityinstock quantityonhand stockquantity",
    ),
    (
        "expiry_step",
        "expirystep expiry expiryday expirydays expires expiresin daystoexpiry daysuntilexpiry daysleft expiration expirydate expirationdate bestbefore",
    ),
    ("base_probability", "baseprobability probability popularity"),
    ("zone", "zone shelfzone"),
    ("holding_cost_rate", "holdingcostrate holdingrate"),
    ("restock_cost_per_unit", "restockcostperunit restockcost reordercost"),
    ("restock_lead_time", "restockleadtime leadtime leadtimedays"),
    ("elasticity", "elasticity priceelasticity"),
    ("shelf_life", "shelflife shelflifedays"),
];

pub struct Columns(Vec<Column>);

struct Column {
    position: usize,
    field: &'static str,
    heading: String,
}

impl Columns {
    pub fn count_known(header: &[String]) -> usize {
        header.iter().filter_map(|heading| field_of(heading)).count()
    }

    pub fn of(header: &[String], notes: &mut Vec<String>) -> Result<Self, InputError> {
        let (mut columns, mut ignored) = (Self(vec![]), vec![]);
        let has_name = header.iter().any(|heading| field_of(heading) == Some("name"));
        for (position, heading) in
            header.iter().enumerate().filter(|(_, heading)| !heading.is_empty())
        {
            let stands_in = !has_name && heading.eq_ignore_ascii_case("description");
            let Some(field) = field_of(heading).or(stands_in.then_some("name")) else {
                ignored.extend((ignored.len() < 10).then(|| quoted(heading)));
                continue;
            };
            if let Some(earlier) = columns.0.iter().find(|column| column.field == field) {
                let [first, second] = [&earlier.heading, heading].map(|heading| quoted(heading));
                return Err(InputError::new(format!(
                    "the columns {first} and {second} both give {field}; rename one"
                )));
            }
            columns.0.push(Column { position, field, heading: heading.clone() });
        }
        if let Some((field, _)) = HEADINGS[..4].iter().find(|(field, _)| !columns.has(field)) {
            return Err(InputError::new(format!("the column {field} is missing")));
        }
        if !columns.has("expiry_step") && !columns.has("elasticity") {
            columns
                .0
                .iter_mut()
                .filter(|column| column.field == "shelf_life")
                .for_each(|column| column.field = "expiry_step");
        }
        if !ignored.is_empty() {
            notes.push(format!("Columns ignored: {}.", ignored.join(", ")));
        }
        Ok(columns)
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.iter().any(|column| column.field == field)
    }

    /// The cells of a row that are not empty, each with its field.
    pub fn cells<'a>(&self, row: &'a [String]) -> impl Iterator<Item = (&'static str, &'a str)> {
        self.0.iter().filter_map(|column| {
            Some((column.field, row.get(column.position).filter(|cell| !cell.is_empty())?.as_str()))
        })
    }

    pub fn name<'a>(&self, row: &'a [String]) -> &'a str {
        self.cells(row).find(|(field, _)| *field == "name").map_or("", |(_, cell)| cell)
    }

    pub fn numbers<'a>(&self, row: &'a [String]) -> impl Iterator<Item = &'a str> {
        self.cells(row).filter(|(field, _)| *field != "name").map(|(_, cell)| cell)
    }

    /// Converts a number by the unit in its column's heading, as in `Shelf life (weeks)`.
    pub fn in_own_unit(&self, field: &str, value: Value, cell: &str) -> Result<Value, InputError> {
        let heading = self
            .0
            .iter()
            .find(|column| column.field == field)
            .map(|column| column.heading.to_lowercase())
            .unwrap_or_default();
        let Some(number) = value.as_f64() else { return Ok(value) };
        // A spreadsheet keeps a date as a count of days since 1900.
        if field == "expiry_step" && (30_000.0..80_000.0).contains(&number) {
            return Err(self.in_own_words(InputError::new(format!(
                "{field} is {number}, which looks like a date; give the days until it"
            ))));
        }
        let has =
            |unit: &str| heading.split(['(', '[']).nth(1).is_some_and(|units| units.contains(unit));
        Ok(match () {
            () if has("week") => (number * 7.0).into(),
            () if has("month") => (number * 30.0).into(),
            () if has("cent") || has("pence") || heading.contains('%') && !cell.ends_with('%') => {
                (number / 100.0).into()
            }
            () => value,
        })
    }

    /// Adds the user's own heading to a message about a field.
    pub fn in_own_words(&self, error: InputError) -> InputError {
        let renamed = self.0.iter().filter(|column| column.heading != column.field);
        InputError::new(renamed.fold(
            error.to_string(),
            |message, Column { field, heading, .. }| {
                let with_heading = format!("{field} (column {})", quoted(heading));
                ["must", "is"].iter().fold(message, |message, verb| {
                    message.replacen(
                        &format!("{field} {verb} "),
                        &format!("{with_heading} {verb} "),
                        1,
                    )
                })
            },
        ))
    }
}

/// A unit in brackets, as in `Price (€)`, is no part of the heading.
fn field_of(heading: &str) -> Option<&'static str> {
    let name = heading.split(['(', '[']).next().unwrap_or_default();
    let letters: String =
        name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect();
    let letters = ["usd", "eur", "gbp"]
        .iter()
        .find_map(|code| letters.strip_suffix(code))
        .unwrap_or(&letters);
    // "Item #" is a code, and not the item's name.
    HEADINGS
        .iter()
        .filter(|_| !heading.contains('#'))
        .find(|(_, headings)| headings.split(' ').any(|known| known == letters))
        .map(|(field, _)| *field)
}

/// `2`, `Zone 2` or `Aisle`.
pub fn zone_number(cell: &str) -> Value {
    let named = Zone::ALL.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(cell));
    named.map_or_else(
        || cell.to_lowercase().trim_start_matches("zone").trim().into(),
        |zone| zone.number().into(),
    )
}
