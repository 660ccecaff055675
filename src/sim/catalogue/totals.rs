//! Rows that sum up other rows. The word "total" is not enough to tell, because some toothpastes
//! and yogurts have it in their names, and many totals are called something else.

use super::headings::position;
use super::note;
use super::rows::{Entry, skip};
use super::table::Row;
use crate::sim::store::MAX_PRODUCTS;

const TOTAL_WORDS: &str = "*total totals sum *summe gesamt* *totaal *totale итого всего 合計 小計";

/// How well a row's figures show that it is a total, weakest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    None,
    /// It has the same prices as its neighbour. So does the total of a single product, but so do
    /// similar products.
    SamePrices,
    /// It sums up rows that include other totals.
    GrandTotal,
    Subtotal,
}

/// `name` is the column that holds the names.
pub fn skip_subtotals(entries: &mut Vec<Entry<'_>>, name: usize, notes: &mut Vec<String>) {
    let has_word = |row: &Row, words: &str| {
        let first = row.filled().next().filter(|_| row.cell(name).is_empty());
        let label = first.map_or(row.cell(name), String::as_str).to_lowercase().replace('-', " ");
        let label = label.replace("sub total", "subtotal");
        label.split(|c: char| !c.is_alphanumeric()).any(|word| position(words, word).is_some())
    };
    for entry in entries.iter_mut() {
        entry.says_total = has_word(entry.row, TOTAL_WORDS);
    }
    let mut seen = [0; 4];
    for index in (0..entries.len()).filter(|&index| entries[index].says_total) {
        seen[evidence(entries, index) as usize] += 1;
    }
    let is_grouped = seen[Evidence::Subtotal as usize] > 0
        || seen[Evidence::SamePrices as usize] > 1 && entries[entries.len() - 1].says_total;
    let enough = if is_grouped { Evidence::SamePrices } else { Evidence::GrandTotal };
    // A grand total at the top adds up only when the subtotals under it are gone.
    for _ in 0..2 {
        skip(entries, notes, "Skipped as totals", &|entries, index| {
            let entry = &entries[index];
            let lacks = |field| entry.fields.as_ref().is_ok_and(|all| !all.contains_key(field));
            entry.says_total
                && (has_word(entry.row, "subtotal")
                    || entry.name.is_empty()
                    || lacks("cost_price")
                    || lacks("selling_price"))
                || evidence(entries, index) >= enough
        });
    }
    let doubtful = entries.iter().filter(|entry| has_word(entry.row, "total"));
    let label = "Kept as products, because they are not the total of other rows";
    note(notes, label, doubtful.map(Entry::place).collect());
}

fn evidence(entries: &[Entry<'_>], index: usize) -> Evidence {
    let above = adds_up(&entries[index], &mut entries[..index].iter().rev());
    above.max(adds_up(&entries[index], &mut entries[index + 1..].iter()))
}

/// Whether `total` sums up the first few of `others` in stock, cost and price. A row that does not
/// say "total" must have some stock, and be the plain sum of two or more rows.
fn adds_up(total: &Entry<'_>, others: &mut dyn Iterator<Item = &Entry<'_>>) -> Evidence {
    let wanted = total.figures();
    let (mut count, mut sums, mut values, mut has_total) = (0.0, [0.0; 3], [0.0; 3], false);
    for other in others.take(MAX_PRODUCTS) {
        let figures = other.figures();
        count += 1.0;
        has_total |= other.says_total;
        let mut matches = 0;
        for at in 0..3 {
            sums[at] += figures[at];
            values[at] += figures[at] * figures[0];
            // Under a price, a spreadsheet may show the sum, the stock's value or an average.
            let shown = [sums[at], values[at], sums[at] / count, values[at] / sums[0]];
            let shown = &shown[..if total.says_total { 4 } else { 1 }];
            matches += u8::from(at > 0 && shown.iter().any(|x| (x - wanted[at]).abs() < 0.0051));
        }
        let is_plausible = total.says_total || wanted[0] > 0.0 && count > 1.0;
        if sums[0] == wanted[0] && matches == 2 && is_plausible {
            return match (figures[1..] == wanted[1..], has_total) {
                (true, false) if total.says_total => Evidence::SamePrices,
                (true, _) => Evidence::None,
                (false, true) => Evidence::GrandTotal,
                (false, false) => Evidence::Subtotal,
            };
        }
        if sums[0] > wanted[0] || !total.says_total && sums[2] > wanted[2] {
            break;
        }
    }
    Evidence::None
}
