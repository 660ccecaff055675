//! Which rows are products. The others are remarks, totals, and rows with too little data.

use serde_json::{Map, Value};

use super::columns::{self, Columns};
use super::headings::{self, Choices, VARIANT, position};
use super::note;
use super::table::{Row, Table, printable};
use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::sim::product_list::MAX_NAME_CHARS;
use crate::sim::wording::one_line;

/// Only a shop system's export has one of these headings.
const EXPORT_HEADINGS: &str =
    "handle urlhandle token systemid trackstock regularprice variantprice supplyprice";

/// A row that may be a product.
pub struct Entry<'a> {
    pub row: &'a Row,
    pub name: String,
    pub fields: Result<Map<String, Value>, InputError>,
    /// Whether its label has a word such as "total".
    pub says_total: bool,
}

impl Entry<'_> {
    pub fn place(&self) -> String {
        format!("row {} ({})", self.row.number, quoted(&printable(&self.name)))
    }

    fn number(&self, field: &str) -> Option<f64> {
        self.fields.as_ref().ok()?.get(field)?.as_f64()
    }

    /// The stock, cost and price, with 0 for any that is missing.
    pub fn figures(&self) -> [f64; 3] {
        ["quantity", "cost_price", "selling_price"].map(|field| self.number(field).unwrap_or(0.0))
    }
}

/// Leaves out comments, rows of units, final totals, headings of groups and text under the table.
pub fn without_remarks<'a>(
    table: &'a Table,
    columns: &Columns,
    notes: &mut Vec<String>,
) -> Vec<&'a Row> {
    let last_full = table.rows.iter().rfind(|row| row.cells.len() > 1).map_or(0, |row| row.number);
    let (mut kept, mut skipped) = (vec![], vec![]);
    for (index, row) in table.rows.iter().enumerate() {
        let (number, cells, name) = (row.number, &row.cells, columns.cell(row, "name"));
        let label = if name.is_empty() { &cells[0] } else { name }.to_lowercase();
        let first_word = label.split([' ', ':']).next().unwrap_or_default();
        let is_last = number == last_full;
        let is_summary_word = |word| position("stock units value products items", word).is_some();
        let is_total = ["total", "totals", "subtotal", "grand total", "sum", "summe"]
            .contains(&label.trim_end_matches(':'))
            || is_last
                && position("total average mean", first_word).is_some()
                && label.split(' ').skip(1).all(is_summary_word)
            || is_last && index > 0 && name.is_empty() && row.filled().count() < 3;
        let is_footer = last_full > 0
            && number > last_full
            && (number > last_full + 1 || cells[0].contains(':'));
        let is_rule = cells.iter().all(|cell| cell.chars().all(|c| "-:=` ".contains(c)));
        let has_digits = |(_, cell): (_, &str)| cell.contains(|c: char| c.is_ascii_digit());
        // This is a row of units, or a row of an export that only adds a picture.
        let says_nothing = name.is_empty() && !columns.numbers(row).any(has_digits);
        let is_comment =
            cells.len() == 1 && (is_footer || number < last_full || cells[0].starts_with('#'));
        if says_nothing || is_total || is_rule || is_comment {
            skipped.push(number.to_string());
        } else {
            kept.push(row);
        }
    }
    note(notes, "Rows skipped as totals or remarks", skipped);
    kept
}

/// Keeps only products, and completes their names. Each change is reported in `notes`.
pub fn keep_products(
    entries: &mut Vec<Entry<'_>>,
    table: &Table,
    choices: &Choices,
    columns: &Columns,
    notes: &mut Vec<String>,
) {
    let is_export = headings::find(table, EXPORT_HEADINGS).is_some();
    if !is_export {
        super::totals::skip_subtotals(entries, choices.column_of("name").unwrap_or(0), notes);
    }
    inherit_names(entries, table, choices);
    add_variants(entries, choices);
    // A shop system lists services, gift cards and the like, and its user cannot edit them out.
    for (field, label) in [
        ("selling_price", "Skipped because they have no price"),
        ("quantity", "Skipped because their stock is not counted"),
        ("cost_price", "Skipped because they have no cost"),
    ] {
        skip(entries, notes, label, &|entries, index| {
            let entry = &entries[index];
            let is_missing = match entry.number(field) {
                Some(number) => is_export && field == "selling_price" && number == 0.0,
                None => {
                    let cell = columns.cell(entry.row, field);
                    // Square writes `variable` for a price, and WooCommerce `parent` for a stock.
                    is_export && position("variable parent", &cell.to_lowercase()).is_some()
                        || (is_export || field == "quantity") && columns::is_blank(cell)
                }
            };
            is_missing && entry.fields.is_ok() && entry.row.cells.len() > 1
        });
    }
    if is_export {
        fit_limits(entries, notes);
    }
}

/// Removes the entries for which `is_skipped` is true, and lists them in a note after `label`.
pub fn skip(
    entries: &mut Vec<Entry<'_>>,
    notes: &mut Vec<String>,
    label: &str,
    is_skipped: &dyn Fn(&[Entry<'_>], usize) -> bool,
) {
    let (mut index, mut skipped) = (0, vec![]);
    while index < entries.len() {
        if is_skipped(entries, index) {
            skipped.push(entries.remove(index).place());
        } else {
            index += 1;
        }
    }
    note(notes, label, skipped);
}

/// An export names a product only in the first of its rows. The others share its handle.
fn inherit_names(entries: &mut [Entry<'_>], table: &Table, choices: &Choices) {
    let handle = headings::find(table, "handle urlhandle");
    let (variant, name) = (choices.column_of(VARIANT), choices.column_of("name").unwrap_or(0));
    for entry in entries.iter_mut().filter(|entry| entry.name.is_empty()) {
        let row = entry.row;
        let mut named = table.rows.iter().filter(|other| !other.cell(name).is_empty());
        let is_filled = |column: &usize| !row.cell(*column).is_empty();
        let parent = match (handle.filter(is_filled), variant.filter(is_filled)) {
            (Some(handle), _) => named.find(|other| other.cell(handle) == row.cell(handle)),
            (None, Some(_)) => named.rfind(|other| other.number < row.number),
            (None, None) => None,
        };
        entry.name = parent.map_or("", |parent| parent.cell(name)).into();
    }
}

/// Tells apart the products that share a name, as in `Candle - Small` and `Candle - Large`.
fn add_variants(entries: &mut [Entry<'_>], choices: &Choices) {
    let names: Vec<String> = entries.iter().map(|entry| entry.name.clone()).collect();
    for entry in entries {
        let cells = entry.row.cells.iter().zip(&choices.fields);
        let variants: Vec<&str> = cells
            .filter(|(cell, field)| **field == Some(VARIANT) && !cell.is_empty())
            .map(|(cell, _)| cell.as_str())
            .collect();
        let mut namesakes = names.iter().filter(|name| !name.is_empty() && **name == entry.name);
        if !variants.is_empty() && namesakes.nth(1).is_some() {
            entry.name = format!("{} - {}", entry.name, variants.join(", "));
        }
    }
}

/// A shop system allows long names, stock by weight and stock below zero. The game does not.
fn fit_limits(entries: &mut [Entry<'_>], notes: &mut Vec<String>) {
    let (mut rounded, mut shortened) = (vec![], vec![]);
    for entry in entries {
        let stock = entry.number("quantity").unwrap_or(0.0);
        if stock != stock.floor().max(0.0) {
            rounded.push(entry.place());
            if let Ok(fields) = &mut entry.fields {
                fields.insert("quantity".into(), (stock as u64).into());
            }
        }
        let letters: Vec<char> = one_line(&entry.name).chars().collect();
        if letters.len() > MAX_NAME_CHARS {
            shortened.push(entry.place());
            // The end is kept, because it holds the variant.
            let (start, end) = (&letters[..MAX_NAME_CHARS - 21], &letters[letters.len() - 20..]);
            entry.name = start.iter().chain(&['…']).chain(end).collect();
        }
    }
    note(notes, "Stock rounded down to whole units, or raised to 0", rounded);
    note(notes, "Names shortened", shortened);
}
