//! A product list from a spreadsheet or a shop system, read as a scenario.
//!
//! A [`Table`] holds the cells, and [`Choices`] says what each column means.

mod choosing;
mod columns;
mod grocery;
mod headings;
mod numbers;
mod rows;
mod table;
mod target;
mod totals;
mod units;

use serde_json::{Map, Value, json};

pub use choosing::typed_number;
pub use grocery::DAILY_DEMAND;
pub use headings::{Choices, VARIANT};
pub use numbers::AMBIGUOUS;
pub use table::Table;
pub use target::Target;

use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::sim::product_list::MAX_PRODUCTS;
use columns::Columns;
use numbers::Notation;
use rows::Entry;
use table::MAX_ROWS;

/// Reads a list, guessing what its columns mean.
pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Value, InputError> {
    let table = Table::parse(text, &[]);
    table.read(&Choices::guess(&table), notes).map_err(|error| table.with_headings(error))
}

impl Table {
    /// Returns a validated scenario. It holds only the values in the list, with no defaults.
    pub fn read(&self, choices: &Choices, notes: &mut Vec<String>) -> Result<Value, InputError> {
        let columns = Columns::new(self, choices, notes)?;
        let entries = self.entries(choices, &columns, notes)?;
        scenario(&entries, choices.target, &columns, notes)
    }

    /// The rows that are meant as products.
    fn entries(
        &self,
        choices: &Choices,
        columns: &Columns,
        notes: &mut Vec<String>,
    ) -> Result<Vec<Entry<'_>>, InputError> {
        if self.rows.len() > MAX_ROWS {
            return Err(InputError::new(format!(
                "it has over {MAX_ROWS} rows, and a store has 1 to {MAX_PRODUCTS} products"
            )));
        }
        if let Some(number) = self.row_with_open_quote {
            return Err(InputError::new(format!("row {number}: a quote is not closed")));
        }
        let rows = rows::without_remarks(self, columns, notes);
        let cells: Vec<_> = rows.iter().flat_map(|row| columns.numbers(row)).collect();
        let notation = choices
            .decimal_mark
            .map_or_else(|| Notation::of(&cells, self.delimiter), Notation::chosen);
        if let Some((field, cell)) = cells.iter().find(|(_, cell)| notation.is_assumed(cell))
            && let Ok(Some(number)) = notation.read(field, cell)
        {
            notes.push(format!("Numbers such as {} were read as {number}.", quoted(cell)));
        }
        let (mut entries, width) = (vec![], self.headings.len());
        for row in rows {
            let fields = match row.cells.len() {
                count if count > width => Err(InputError::new(format!(
                    "it has {count} cells and the header {width}; put a value that holds the separator in quotes"
                ))),
                _ => columns.read(row, notation),
            };
            let name = columns.cell(row, "name").into();
            entries.push(Entry { row, name, fields, says_total: false });
        }
        rows::keep_products(&mut entries, self, choices, columns, notes);
        Ok(entries)
    }
}

fn scenario(
    entries: &[Entry<'_>],
    target: Target,
    columns: &Columns,
    notes: &mut Vec<String>,
) -> Result<Value, InputError> {
    let products: Result<Vec<Value>, _> = entries.iter().map(product).collect();
    let place = |index: usize| entries[index].place();
    let checked = products.and_then(|products| {
        let rules = if columns.has("elasticity") { "market" } else { "classic" };
        (target.scenario)(json!({"rules": rules, "products": products}), &place, notes)
    });
    // If every row was skipped, the refusal says why.
    let reason = notes.last().filter(|note| entries.is_empty() && note.starts_with("Skipped"));
    checked.map_err(|error| match reason {
        Some(note) => InputError::new(format!("{error}. {}", note.trim_end_matches('.'))),
        None => columns.in_own_words(error),
    })
}

fn product(entry: &Entry<'_>) -> Result<Value, InputError> {
    let mut product = Map::new();
    product.insert("name".into(), entry.name.as_str().into());
    for (field, value) in entry.fields.as_ref().map_err(|e| e.clone().within(entry.place()))? {
        product.insert(field.clone(), value.clone());
    }
    Ok(product.into())
}

/// Adds a note that lists `items` after `label`, unless there are none.
fn note(notes: &mut Vec<String>, label: &str, items: Vec<String>) {
    if !items.is_empty() {
        notes.push(format!("{label}: {}.", listed(items, 10)));
    }
}

fn listed(items: Vec<String>, most: usize) -> String {
    let list = items[..items.len().min(most)].join(", ");
    if items.len() > most { format!("{list} and {} more", items.len() - most) } else { list }
}
