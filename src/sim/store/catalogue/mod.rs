//! A product list from a spreadsheet: CSV in any of its dialects, or pasted cells.

mod columns;
mod numbers;

use serde_json::{Map, Value, json};

use super::{MAX_PRODUCTS, scenario_json};
use crate::sim::InputError;
use crate::sim::fields::quoted;
use columns::Columns;
use numbers::Notation;

/// A header is looked for among this many rows.
const MOST_TITLE_ROWS: usize = 50;
/// Room for the most products, and many remarks among them.
const MOST_ROWS: usize = 10 * MAX_PRODUCTS;

/// A row's number as a spreadsheet shows it, and its cells.
type Row = (usize, Vec<String>);

/// A scenario that has been checked, and holds only what the list gave.
pub fn read(text: &str, notes: &mut Vec<String>) -> Result<Value, InputError> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let (delimiter, header) = find_header(&text)?;
    let columns = Columns::of(&header.1, notes)
        .map_err(|error| error.within(format_args!("row {}", header.0)))?;
    let mut rows: Vec<Row> = rows(&text, delimiter)
        .filter(|row| row.0 > header.0 && row.1 != header.1)
        .take(MOST_ROWS + 1)
        .collect();
    if rows.len() > MOST_ROWS {
        return Err(InputError::new(format!(
            "it has over {MOST_ROWS} rows, and a store has 1 to {MAX_PRODUCTS} products"
        )));
    }
    if let Some((number, _)) =
        rows.iter().find(|(_, cells)| cells.len() == 1 && cells[0].contains('\n'))
    {
        return Err(InputError::new(format!("row {number}: a quote is not closed")));
    }
    drop_remarks(&mut rows, &columns, notes);

    let notation =
        Notation::of(rows.iter().flat_map(|(_, cells)| columns.numbers(cells)), delimiter);
    let place = |(number, cells): &Row| format!("row {number} ({})", quoted(columns.name(cells)));
    let product = |row: &Row| {
        product(&row.1, header.1.len(), &columns, notation)
            .map_err(|error| error.within(place(row)))
    };
    let products: Vec<Value> = rows.iter().map(product).collect::<Result<_, _>>()?;
    let json = json!({"rules": if columns.has("elasticity") { "market" } else { "classic" }, "products": products});
    scenario_json::read_placed(&json, &mut vec![], &|index| place(&rows[index]))
        .map_err(|error| columns.in_own_words(error))?;
    Ok(json)
}

/// A number as someone types it into a form: `2,50` or `$2.50`. Other text is left as it is.
pub fn typed_number(field: &str, text: &str) -> Value {
    Notation::of([text].into_iter(), b',').read(field, text.trim()).unwrap_or_else(|_| text.into())
}

/// The rows that are not blank, without their empty cells at the end.
fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let reader = csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let (mut number, mut counted) = (0, 0);
    reader.into_records().flatten().filter_map(move |record| {
        // The reader skips empty lines, which a spreadsheet counts as rows.
        let start = record.position().map_or(counted, |position| position.byte() as usize);
        counted = start + text[start..].bytes().take_while(|byte| *byte == b'\n').count();
        number += 1 + counted - start;
        let mut cells: Vec<String> =
            record.iter().map(|cell| unquoted(cell.trim()).into()).collect();
        cells.truncate(cells.iter().rposition(|cell| !cell.is_empty())? + 1);
        Some((number, cells))
    })
}

/// A quote that follows a space is not one to the CSV reader.
fn unquoted(cell: &str) -> &str {
    cell.strip_prefix('"')
        .and_then(|cell| cell.strip_suffix('"'))
        .filter(|cell| !cell.contains('"'))
        .unwrap_or(cell)
}

/// The delimiter and the row that give the most known columns.
fn find_header(text: &str) -> Result<(u8, Row), InputError> {
    let tried = b",;\t|".iter().flat_map(|&delimiter| {
        rows(text, delimiter).take(MOST_TITLE_ROWS).map(move |row| (delimiter, row))
    });
    let best = tried.min_by_key(|(_, (_, cells))| std::cmp::Reverse(Columns::count_known(cells)));
    best.filter(|(_, (_, cells))| Columns::count_known(cells) > 0).ok_or_else(|| {
        InputError::new("it is not JSON, and no row names the columns name, cost_price, selling_price and quantity")
    })
}

/// Takes out comments, units, totals, headings of groups, and lines of text under the table.
fn drop_remarks(rows: &mut Vec<Row>, columns: &Columns, notes: &mut Vec<String>) {
    let last_full = rows.iter().rfind(|(_, cells)| cells.len() > 1).map_or(0, |row| row.0);
    let (first, mut dropped) = (rows.first().map_or(0, |row| row.0), vec![]);
    rows.retain(|(number, cells)| {
        let label = Some(columns.name(cells))
            .filter(|name| !name.is_empty())
            .unwrap_or(&cells[0])
            .to_lowercase();
        let first_word = label.split([' ', ':']).next().unwrap_or_default();
        let is_last = *number == last_full;
        let is_total = ["total", "totals", "subtotal", "grand total", "sum", "summe"]
            .contains(&label.trim_end_matches(':'))
            || is_last
                && ["total", "average", "mean"].contains(&first_word)
                && label
                    .split(' ')
                    .skip(1)
                    .all(|word| ["stock", "units", "value", "products", "items"].contains(&word))
            || is_last
                && *number > first
                && columns.name(cells).is_empty()
                && cells.iter().filter(|cell| !cell.is_empty()).count() < 3;
        let is_footer = last_full > 0
            && *number > last_full
            && (*number > last_full + 1 || cells[0].contains(':'));
        let is_rule = cells.iter().all(|cell| cell.chars().all(|c| "-:=` ".contains(c)));
        let is_units = columns.name(cells).is_empty()
            && !cells.concat().contains(|c: char| c.is_ascii_digit());
        let is_remark = is_units
            || is_total
            || is_rule
            || cells.len() == 1 && (is_footer || *number < last_full || cells[0].starts_with('#'));
        dropped.extend((is_remark && dropped.len() < 10).then(|| number.to_string()));
        !is_remark
    });
    if !dropped.is_empty() {
        notes.push(format!("Rows skipped as totals or remarks: {}.", dropped.join(", ")));
    }
}

fn product(
    cells: &[String],
    width: usize,
    columns: &Columns,
    notation: Notation,
) -> Result<Value, InputError> {
    if cells.len() > width {
        return Err(InputError::new(format!(
            "it has {} cells and the header {width}; put a value that holds the separator in quotes",
            cells.len()
        )));
    }
    let mut product = Map::new();
    for (field, cell) in columns.cells(cells) {
        let value = match field {
            "name" => cell.into(),
            "zone" => columns::zone_number(cell),
            _ if is_optional_and_blank(field, cell) => continue,
            _ => columns.in_own_unit(
                field,
                notation.read(field, cell).map_err(|error| columns.in_own_words(error))?,
                cell,
            )?,
        };
        product.insert(field.into(), value);
    }
    Ok(product.into())
}

fn is_optional_and_blank(field: &str, cell: &str) -> bool {
    !["cost_price", "selling_price", "quantity"].contains(&field)
        && ["n/a", "-", "–", "none", "never"].contains(&cell.to_lowercase().as_str())
}
