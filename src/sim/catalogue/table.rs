//! The cells of a product list: CSV in any of its dialects, or cells pasted from a spreadsheet.

use std::mem::take;

use csv_core::ReadFieldResult;

use super::headings;
use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::sim::store::MAX_PRODUCTS;
use crate::sim::wording::{is_invisible, one_line};

/// The headings are looked for among this many rows.
const MAX_TITLE_ROWS: usize = 50;
/// This leaves room for the largest store, plus many rows that are not products.
pub const MAX_ROWS: usize = 10 * MAX_PRODUCTS;
/// A message lists at most this many headings, which is more than the widest shop export has.
const MAX_HEADINGS_LISTED: usize = 150;

pub struct Table {
    pub delimiter: u8,
    /// A column that has no heading has an empty one here.
    pub headings: Vec<String>,
    /// The rows under the headings. Reading stops one row after [`MAX_ROWS`].
    pub rows: Vec<Row>,
    pub(super) row_with_open_quote: Option<usize>,
}

#[derive(Default)]
pub struct Row {
    /// The number that a spreadsheet shows beside the row.
    pub number: usize,
    /// Empty cells at the end are left out.
    pub cells: Vec<String>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &String> {
        self.cells.iter().filter(|cell| !cell.is_empty())
    }
}

impl Table {
    /// `named` are headings that the user says the list has. They help to find the row of headings.
    pub fn parse(text: &str, named: &[&str]) -> Self {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let (mut best, mut delimiter, mut header) = ([0; 6], b',', Row::default());
        let is_number = |cell: &&String| {
            cell.chars().find(|c| c.is_alphanumeric()).is_some_and(|c| c.is_ascii_digit())
        };
        for &candidate in b",;\t|" {
            let mut is_above_products = true;
            for row in rows(&text, candidate).take(MAX_TITLE_ROWS) {
                let is_known = |cell: &&String| {
                    headings::field_of(cell).is_some() || named.contains(&cell.as_str())
                };
                let (known, filled) = (row.filled().filter(is_known).count(), row.filled().count());
                // One known word may be a title.
                let known = if known > 1 { known } else { 0 };
                let numbers = row.filled().filter(is_number).count();
                is_above_products &= numbers < 3;
                // If no heading is known, take the widest row of words above the products; the last
                // one wins a tie. If there is no such row, take the first row that is wide enough.
                let is_words = filled > 1 && known == 0 && numbers == 0 && is_above_products;
                let (words, lateness) = if is_words { (filled, row.number) } else { (0, 0) };
                let earliness = usize::MAX - row.number;
                let score = [known, filled.min(4), words, lateness, earliness, filled];
                if score > best {
                    (best, delimiter, header) = (score, candidate, row);
                }
            }
        }
        let has_headings = best[0] > 0 || header.filled().filter(is_number).count() < 2;
        let first = header.number + usize::from(has_headings);
        let mut headings = header.cells;
        if !has_headings {
            headings.fill(String::new());
        }
        // A list that was printed in pages repeats its headings.
        let rows: Vec<Row> = rows(&text, delimiter)
            .filter(|row| row.number >= first && row.cells != headings)
            .take(MAX_ROWS + 1)
            .collect();
        // A quote that is not closed takes the lines after it into its cell.
        let ends_in_quote = text.trim_end_matches([',', ';', '|', '\t', ' ', '\n']).ends_with('"');
        let open = rows.iter().enumerate().find(|(index, row)| {
            row.cells.last().is_some_and(|cell| cell.contains('\n'))
                && (row.cells.len() == 1 || index + 1 == rows.len() && !ends_in_quote)
        });
        Self { delimiter, headings, row_with_open_quote: open.map(|(_, row)| row.number), rows }
    }

    /// What a column is called in messages.
    pub fn label(&self, column: usize) -> String {
        match self.headings[column].as_str() {
            "" => format!("Column {}", column + 1),
            heading => printable(heading),
        }
    }

    /// Appends the headings to an error, so that the user can see how the list was understood.
    pub fn with_headings(&self, error: InputError) -> InputError {
        let labels = (0..self.headings.len()).map(|column| quoted(&self.label(column))).collect();
        let headings = super::listed(labels, MAX_HEADINGS_LISTED);
        InputError::new(format!("{error}. The headings found are {headings}"))
    }
}

/// A cell on one line, without the characters that could control a terminal.
pub fn printable(cell: &str) -> String {
    one_line(cell).replace(is_invisible, "")
}

/// The rows that are not blank. This uses `csv_core` directly, which keeps the `csv` crate's reader
/// out of the page.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut parser = csv_core::ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut cell, mut number) = (text.as_bytes(), vec![0; text.len() + 1], 0);
    let records = std::iter::from_fn(move || {
        // The parser skips empty lines, which a spreadsheet counts as rows.
        number += 1 + rest.iter().take_while(|byte| **byte == b'\n').count();
        let (mut cells, mut length) = (Vec::<String>::new(), 0);
        loop {
            let (result, read, written) = parser.read_field(rest, &mut cell[length..]);
            (rest, length) = (&rest[read..], length + written);
            match result {
                ReadFieldResult::InputEmpty => {}
                ReadFieldResult::End | ReadFieldResult::OutputFull => return None,
                ReadFieldResult::Field { record_end } => {
                    let text = str::from_utf8(&cell[..take(&mut length)]).unwrap_or_default();
                    cells.push(unquoted(text.trim()).into());
                    if record_end {
                        while cells.pop_if(|cell| cell.is_empty()).is_some() {}
                        return Some(Row { number, cells });
                    }
                }
            }
        }
    });
    records.filter(|row| !row.cells.is_empty())
}

/// The parser keeps quotes that follow a space.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'))
        .filter(|cell| !cell.contains('"'))
        .unwrap_or(cell)
}
