//! Numbers as spreadsheets show them: `$1,250.00`, `1.250,00 €`, `2 %`, `8 days`.

use serde_json::Value;

use super::units::{is_in_days, is_money};
use crate::sim::InputError;
use crate::sim::fields::{number, quoted};

const UNITS: &str = "usd us$ eur gbp chf cad aud r$ rp. rp idr vnd đ rs. rs kr. kr zł kč руб. руб \
                     days day steps units pcs each /-";
/// These currencies have no small coins, so `Rp 8.000` is eight thousand.
const WHOLE_CURRENCIES: &str = "rp idr vnd đ ₫ ₩";

/// How a list writes its numbers. It matters for those like `1.250`, which can be read in two ways.
#[derive(Clone, Copy)]
pub struct Notation {
    decimal_mark: Option<char>,
    source: Source,
    /// The lowest cost or price above zero that can be read in only one way.
    least_price: Option<f64>,
}

/// Where the decimal mark is known from.
#[derive(Clone, Copy, PartialEq)]
enum Source {
    User,
    OtherNumbers,
    /// A list that is separated by commas usually has decimal points.
    Delimiter,
}

impl Notation {
    pub fn chosen(decimal_mark: char) -> Self {
        Self { decimal_mark: Some(decimal_mark), source: Source::User, least_price: None }
    }

    /// Finds the notation from a list's cells, each with its field.
    pub fn of(cells: &[(&str, &str)], delimiter: u8) -> Self {
        let mut marks = cells.iter().filter_map(|(_, cell)| evident_mark(&figures(cell)));
        let (decimal_mark, source) = match marks.next() {
            Some(first) => (marks.all(|mark| mark == first).then_some(first), Source::OtherNumbers),
            None => ((delimiter == b',').then_some('.'), Source::Delimiter),
        };
        let prices = cells.iter().filter(|(field, _)| is_money(field));
        let least_price = prices.filter_map(|(_, cell)| plain_price(cell)).reduce(f64::min);
        Self { decimal_mark, source, least_price }
    }

    /// Whether this cell is ambiguous, so that only a convention decides how it is read.
    pub fn is_assumed(self, cell: &str) -> bool {
        (self.source == Source::Delimiter || self.decimal_mark.is_none()) && is_ambiguous(cell)
    }

    /// Returns `None` for a cell that is not a number.
    pub fn read(self, field: &str, cell: &str) -> Result<Option<f64>, InputError> {
        let figures = figures(cell);
        let separator = figures.chars().find(|c| ".,".contains(*c));
        let is_whole = field == "quantity" || is_in_days(field);
        let mark = evident_mark(&figures)
            .or(self.decimal_mark)
            .or(separator.filter(|_| is_whole).map(other_mark))
            .or(separator.is_none().then_some('.'))
            .ok_or_else(|| ambiguous(field, cell))?;
        let (whole, fraction) = figures.split_once(mark).unwrap_or((&figures, ""));
        let mut groups = whole.rsplit(other_mark(mark));
        let is_grouped_well =
            !whole.contains(other_mark(mark)) || groups.next().is_some_and(|last| last.len() == 3);
        let plain = format!(
            "{}{}{fraction}",
            whole.replace(other_mark(mark), ""),
            if fraction.is_empty() { "" } else { "." }
        );
        // An exponent is exact where dividing by 100 would not be.
        let plain = if cell.ends_with('%') { plain + "e-2" } else { plain };
        Ok(number(&plain.into()).filter(|_| is_grouped_well))
    }

    /// Refuses to read `1.250` as 1.25 where the costs and prices around it suggest 1250.
    pub fn check_scale(self, cost: &str, price: &str) -> Result<(), InputError> {
        // Few products sell at under half their cost, or at over thirty times it.
        for (field, cell, other, ratio) in
            [("selling_price", price, cost, 2.0), ("cost_price", cost, price, 30.0)]
        {
            let is_assumed = self.is_assumed(cell);
            let least_likely = match plain_price(other) {
                Some(other) if is_assumed => other / ratio,
                Some(cost) if field == "selling_price" => cost / 30.0,
                None if is_assumed => self.least_price.unwrap_or(0.0) / 30.0,
                _ => 0.0,
            };
            let is_too_low = |value: f64| value < least_likely.min(1000.0);
            if self.source != Source::User
                && is_ambiguous(cell)
                && self.read(field, cell)?.is_some_and(is_too_low)
            {
                return Err(ambiguous(field, cell));
            }
        }
        Ok(())
    }
}

/// Front ends look for this text in an error, to know that choosing the decimal mark would help.
pub const AMBIGUOUS: &str = "could be thousands or decimals";

fn ambiguous(field: &str, cell: &str) -> InputError {
    let cell = quoted(cell);
    InputError::new(format!("{field} is {cell}, which {AMBIGUOUS}; write it with two decimals"))
}

fn is_ambiguous(cell: &str) -> bool {
    let figures = figures(cell);
    figures.contains(['.', ',']) && evident_mark(&figures).is_none()
}

fn plain_price(cell: &str) -> Option<f64> {
    let price = Notation::chosen('.').read("", cell).ok()??;
    (price > 0.0 && !is_ambiguous(cell)).then_some(price)
}

/// Keeps whole numbers whole, so that a message quotes them without `.0`.
pub fn to_json(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

/// The cell without its currency, unit, and any spaces or apostrophes between thousands.
fn figures(cell: &str) -> String {
    let cell = cell.to_lowercase().replace(['−', '–'], "-");
    let is_whole = WHOLE_CURRENCIES.split(' ').any(|currency| cell.contains(currency));
    let cell = UNITS.split(' ').fold(cell.as_str(), |cell, unit| {
        cell.strip_prefix(unit).or(cell.strip_suffix(unit)).unwrap_or(cell)
    });
    let cell = cell.replace(['$', '€', '£', '¥', '₹', '₽', '₩', '₺', '₦', '₱', '₫', '%'], "");
    let mut groups =
        cell.trim().trim_start_matches('\'').split(|c: char| c.is_whitespace() || "'’".contains(c));
    let first = groups.next().unwrap_or_default().to_owned();
    let is_thousands = |group: &str| group.bytes().take_while(u8::is_ascii_digit).count() == 3;
    let figures = groups
        .fold(first, |figures, group| figures + if is_thousands(group) { "" } else { " " } + group);
    match figures.strip_suffix('-') {
        // A dash means zero cents, as in `1 499,-`.
        Some(whole) if whole.ends_with(['.', ',']) => whole.to_owned() + "00",
        _ if is_whole && evident_mark(&figures).is_none() => figures.replace(['.', ','], ""),
        _ => figures,
    }
}

/// The decimal mark, if this number alone shows it. `1,250` does not.
fn evident_mark(figures: &str) -> Option<char> {
    let at = figures.rfind(['.', ','])?;
    let (before, last, after) =
        (figures[..at].trim_start_matches('-'), figures[at..].chars().next()?, &figures[at + 1..]);
    if before.contains(last) {
        return Some(other_mark(last));
    }
    let could_be_thousands =
        after.len() == 3 && (1..=3).contains(&before.len()) && !before.starts_with('0');
    (!could_be_thousands).then_some(last)
}

fn other_mark(mark: char) -> char {
    if mark == '.' { ',' } else { '.' }
}
