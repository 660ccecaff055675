//! Manual control of an import: assigning columns, and skipping rows that cannot be read.

use serde_json::{Value, json};

use super::DAILY_DEMAND;
use super::columns::Columns;
use super::headings::{self, Choices, HEADINGS, VARIANT};
use super::numbers::{self, Notation};
use super::rows::{self, Entry};
use super::table::{Table, printable};
use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::sim::product_list::MAX_PRODUCTS;

impl Choices {
    /// Finds a field by its name, or by a usual heading such as `cost`.
    pub fn field_named(name: &str) -> Result<&'static str, InputError> {
        let demand = (name == DAILY_DEMAND).then_some(DAILY_DEMAND);
        headings::field_of(name).map(|(field, _)| field).or(demand).ok_or_else(|| {
            let fields = HEADINGS.map(|(field, ..)| field).join(", ");
            InputError::new(format!(
                "there is no field {}; the fields are {fields}, {DAILY_DEMAND}",
                quoted(name)
            ))
        })
    }

    /// Assigns a field to a column, and unassigns it from any other column.
    pub fn set(&mut self, column: usize, field: Option<&'static str>) {
        if let Some(field) = field.filter(|field| *field != VARIANT) {
            self.clear(field);
        }
        self.ties.retain(|&(first, second)| first != column && second != column);
        self.fields[column] = field;
    }

    /// Unassigns this field from every column.
    pub fn clear(&mut self, field: &str) {
        self.ties.retain(|&(first, _)| self.fields[first] != Some(field));
        for chosen in &mut self.fields {
            chosen.take_if(|chosen| *chosen == field);
        }
    }
}

impl Table {
    /// Finds a column by its heading, in any letter case, or by its position counted from 1.
    pub fn column_named(&self, heading: &str) -> Result<usize, InputError> {
        let (columns, heading) = (0..self.headings.len(), printable(heading));
        let unknown = || InputError::new(format!("no column has the heading {}", quoted(&heading)));
        if let Ok(number) = heading.parse::<usize>() {
            let column = number.checked_sub(1).filter(|column| columns.contains(column));
            return column.ok_or_else(unknown);
        }
        let matching = |spelling: fn(&str) -> String| -> Vec<usize> {
            let wanted = spelling(&heading);
            columns.clone().filter(|&column| spelling(&self.label(column)) == wanted).collect()
        };
        let exact = Some(matching(str::to_owned)).filter(|found| !found.is_empty());
        match exact.unwrap_or_else(|| matching(str::to_lowercase))[..] {
            [column] => Ok(column),
            [] => Err(unknown()),
            [first, second, ..] => Err(InputError::new(format!(
                "columns {} and {} both have the heading {}; give a number in its place",
                first + 1,
                second + 1,
                quoted(&heading)
            ))),
        }
    }

    /// Like [`Table::read`], but leaves out faulty rows and those beyond the limit, and notes them.
    pub fn read_what_fits(
        &self,
        choices: &Choices,
        notes: &mut Vec<String>,
    ) -> Result<Value, InputError> {
        let is_faulty = |entry: &Entry<'_>| {
            let Ok(product) = super::product(entry) else { return true };
            // The second product keeps the store open when the first has no stock.
            let other = json!({"name": "-", "cost_price": 1, "selling_price": 1, "quantity": 1});
            (choices.target.scenario)(
                json!({"products": [product, other]}),
                &|_| String::new(),
                &mut vec![],
            )
            .is_err()
        };
        let columns = Columns::new(self, choices, notes)?;
        let mut entries = self.entries(choices, &columns, notes)?;
        let label = "Skipped because they cannot be read";
        rows::skip(&mut entries, notes, label, &|entries, index| is_faulty(&entries[index]));
        if entries.len() > MAX_PRODUCTS {
            notes.push(format!("Only the first {MAX_PRODUCTS} of {} were kept.", entries.len()));
            entries.truncate(MAX_PRODUCTS);
        }
        super::scenario(&entries, choices.target, &columns, notes)
    }
}

/// A number as someone types it into a form: `2,50` or `$2.50`. Other text is left as it is.
pub fn typed_number(field: &str, text: &str) -> Value {
    let number = Notation::chosen('.').read(field, text.trim()).ok().flatten();
    number.map_or_else(|| text.into(), numbers::to_json)
}
