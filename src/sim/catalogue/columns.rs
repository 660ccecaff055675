//! The columns that were chosen, and how each one's cells become a product's fields.

use serde_json::{Map, Value};

use super::headings::{Choices, VARIANT, position};
use super::numbers::{self, Notation};
use super::table::{Row, Table};
use super::units::{self, Unit};
use crate::sim::InputError;
use crate::sim::Zone;
use crate::sim::fields::quoted;

/// The fields that every list must give, and what a message calls them.
pub const REQUIRED: [(&str, &str); 4] = [
    ("name", "a product name"),
    ("cost_price", "a cost"),
    ("selling_price", "a price"),
    ("quantity", "the stock"),
];

pub struct Columns(Vec<Column>);

struct Column {
    position: usize,
    field: &'static str,
    /// The heading in quotes, for messages.
    shown: String,
    unit: Unit,
}

impl Columns {
    pub fn new(
        table: &Table,
        choices: &Choices,
        notes: &mut Vec<String>,
    ) -> Result<Self, InputError> {
        let shown = |column: usize| quoted(&table.label(column));
        let missing: Vec<&str> = choices.missing().map(|(_, noun)| noun).collect();
        if !missing.is_empty() {
            return Err(InputError::new(format!("no column looks like {}", missing.join(" or "))));
        }
        if let Some(&(first, second)) = choices.ties.first() {
            let field = choices.fields[first].unwrap_or_default();
            let (first, second) = (shown(first), shown(second));
            return Err(InputError::new(format!(
                "the columns {first} and {second} both give {field}; choose one"
            )));
        }
        // The classic rules have no shelf life, so they read that column as the days until expiry.
        let is_life_expiry =
            choices.column_of("expiry_step").or(choices.column_of("elasticity")).is_none();
        let (mut columns, mut ignored) = (vec![], vec![]);
        for (position, heading) in table.headings.iter().enumerate() {
            let field = match choices.fields[position] {
                Some("shelf_life") if is_life_expiry => "expiry_step",
                Some(VARIANT) => continue,
                Some(field) => field,
                None => {
                    ignored.extend((!heading.is_empty()).then(|| shown(position)));
                    continue;
                }
            };
            let shown = shown(position);
            let unit = Unit::of_heading(field, heading, &shown, notes);
            columns.push(Column { position, field, shown, unit });
        }
        super::note(notes, "Columns ignored", ignored);
        Ok(Self(columns))
    }

    pub fn has(&self, field: &str) -> bool {
        self.0.iter().any(|column| column.field == field)
    }

    pub fn cell<'a>(&self, row: &'a Row, field: &str) -> &'a str {
        let column = self.0.iter().find(|column| column.field == field);
        column.map_or("", |column| row.cell(column.position))
    }

    /// The cells of a row that should hold numbers and are not empty, each with its field.
    pub fn numbers<'a>(&self, row: &'a Row) -> impl Iterator<Item = (&'static str, &'a str)> {
        let cells = self.0.iter().map(|column| (column.field, row.cell(column.position)));
        cells.filter(|(field, cell)| *field != "name" && !cell.is_empty())
    }

    /// A row's fields, except its name. A cell that is not a number stays text, to be refused
    /// later.
    pub fn read(&self, row: &Row, notation: Notation) -> Result<Map<String, Value>, InputError> {
        let mut product = Map::new();
        for &Column { position, field, unit, .. } in &self.0 {
            let value = match (field, row.cell(position)) {
                ("name", _) | (_, "") => continue,
                ("zone", cell) => zone_number(cell),
                (_, cell) if is_optional(field) && is_blank(cell) => continue,
                (_, cell) => {
                    let (figure, unit) = Unit::of_cell(field, cell).unwrap_or((cell, unit));
                    match notation.read(field, figure)? {
                        // A spreadsheet keeps a date as a count of days since 1900.
                        Some(days @ 30_000.0..80_000.0) if field == "expiry_step" => {
                            return Err(InputError::new(format!(
                                "{field} is {days}, which looks like a date; give the days until it"
                            )));
                        }
                        Some(_) if units::is_money(field) && cell.ends_with('%') => cell.into(),
                        Some(number) => {
                            numbers::to_json(unit.convert(field, number, cell.ends_with('%')))
                        }
                        None => cell.into(),
                    }
                }
            };
            product.insert(field.into(), value);
        }
        notation.check_scale(self.cell(row, "cost_price"), self.cell(row, "selling_price"))?;
        Ok(product)
    }

    /// Adds the user's own heading to a message about a field.
    pub fn in_own_words(&self, error: InputError) -> InputError {
        let mut message = error.to_string();
        for Column { field, shown, .. } in &self.0 {
            // A grocery's own reader calls it the mean of the demand.
            if *field == super::DAILY_DEMAND {
                message = message.replacen("demand: mean ", "daily_demand ", 1);
            }
            for verb in ["must", "is"].iter().filter(|_| *shown != quoted(field)) {
                let with_heading = format!("{field} (column {shown}) {verb} ");
                message = message.replacen(&format!("{field} {verb} "), &with_heading, 1);
            }
        }
        InputError::new(message)
    }
}

impl Choices {
    /// The [`REQUIRED`] fields that no column gives.
    pub fn missing(&self) -> impl Iterator<Item = (&'static str, &'static str)> {
        REQUIRED.into_iter().filter(|(field, _)| self.column_of(field).is_none())
    }
}

fn is_optional(field: &str) -> bool {
    REQUIRED.iter().all(|(required, _)| *required != field)
}

/// Whether a cell says that it has no value.
pub fn is_blank(cell: &str) -> bool {
    cell.is_empty() || position("n/a - – none never", &cell.to_lowercase()).is_some()
}

/// Reads `2`, `Zone 2` or `Aisle`.
fn zone_number(cell: &str) -> Value {
    let named = Zone::ALL.into_iter().find(|zone| zone.name().eq_ignore_ascii_case(cell));
    named.map_or_else(
        || cell.to_lowercase().trim_start_matches("zone").trim().into(),
        |zone| zone.number().into(),
    )
}
