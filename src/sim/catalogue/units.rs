//! Units in headings, as in `Shelf life (weeks)`, `Price (cents)` and `Holding rate (% per year)`.

use super::DAILY_DEMAND;
use super::headings::{CLOSING, OPENING, position};
use crate::sim::fields::quoted;

/// These words may appear beside a unit without changing it, as in `(in euro cents per unit)`.
const FILLERS: &str = "in per a of us euro eur usd gbp unit each cost stock value sales \
                       number no left from today";
const PERCENT: &str = "% percent pct";
const CENTS: &str = "cents cent ct ¢ pence p";
/// Each period's words, and its length in days as a fraction.
const PERIODS: [(&str, u32, u32); 5] = [
    ("hours hour hrs h", 1, 24),
    ("days day daily d", 1, 1),
    ("weeks week weekly wks wk", 7, 1),
    ("months month monthly mths mos mo", 30, 1),
    ("years year yearly yrs yr annual annum", 365, 1),
];

/// How to turn a column's numbers into the field's own unit.
#[derive(Clone, Copy, PartialEq)]
pub struct Unit {
    is_percent: bool,
    times: u32,
    over: u32,
}

impl Unit {
    const PLAIN: Self = Self { is_percent: false, times: 1, over: 1 };

    /// Reads the units in a heading that suit the field, and reports other bracketed text in
    /// `notes`.
    pub fn of_heading(field: &str, heading: &str, shown: &str, notes: &mut Vec<String>) -> Self {
        let is_break = |c| OPENING.contains(c) || CLOSING.contains(c) || ",;，".contains(c);
        let is_unit = |word: &str| Self::PLAIN.with(field, word).is_some();
        let (mut found, mut has_scale, mut is_inside) = (Self::PLAIN, false, false);
        let mut unused = vec![];
        for piece in heading.replace("(s)", "s").split_inclusive(is_break) {
            let part = piece.trim_end_matches(is_break).trim();
            let text = spelling(part).replace("p.a", "year").replace("0-100", "");
            let text = text.replace('%', " % ");
            let words = text.split(|c: char| !c.is_alphanumeric() && c != '%' && c != '¢');
            let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
            let is_filler = |word: &str| position(FILLERS, word).is_some();
            let is_alone = words.iter().all(|word| is_filler(word) || is_unit(word));
            let has_stray_currency = !is_money(field) && part.contains(['$', '€', '£']);
            let (mut is_used, mut has_rest) = (false, is_inside && has_stray_currency);
            let (mut before, mut is_first) = ("", true);
            for word in words {
                let is_percent = position(PERCENT, word).is_some();
                // Among other words, a unit counts only in a typical position, as in
                // `pence ex VAT`, `approx. weeks` or `% of rent per year`. Square brackets may hold
                // a shop's name.
                let stands_as_unit = match () {
                    () if is_money(field) => {
                        (is_first || before == "in") && word.len() > 3 && !heading.contains('[')
                    }
                    () if is_in_days(field) => word.ends_with('s'),
                    () => is_first || before == "per",
                };
                // After a number, the word is part of an amount and not a unit, as in
                // `incl. 20% VAT`.
                let counts = !before.starts_with(|c: char| c.is_ascii_digit())
                    && (is_percent || is_inside && !has_scale && (is_alone || stands_as_unit));
                match found.with(field, word) {
                    Some(unit) if counts => {
                        (found, is_used) = (unit, true);
                        has_scale |= !is_percent;
                    }
                    _ if is_inside => has_rest |= !is_filler(word),
                    unit => has_rest |= unit.is_some_and(|unit| unit != found),
                }
                is_first &= is_filler(word);
                before = word;
            }
            if has_rest && field != "name" {
                let rest = if is_used { "the rest of " } else { "" };
                unused.push(format!("{rest}{}", quoted(&super::table::printable(part))));
            }
            is_inside = piece.ends_with(|c| OPENING.contains(c))
                || is_inside && !piece.ends_with(|c| CLOSING.contains(c));
        }
        if found != Self::PLAIN {
            notes.push(format!("The numbers under {shown} were {}.", found.describe(field)));
        }
        super::note(notes, &format!("Text in the heading {shown} that was not applied"), unused);
        found
    }

    /// Splits a cell such as `2 weeks` or `45p` into its number and its own unit.
    pub fn of_cell<'a>(field: &str, cell: &'a str) -> Option<(&'a str, Self)> {
        let number = cell.trim_end_matches(|c: char| c.is_alphabetic() || c == '¢');
        let (number, word) = (number.trim_end(), &cell[number.len()..]);
        let unit = Self::PLAIN.with(field, &spelling(if word == "c" { "¢" } else { word }))?;
        // People write `£1.20p` and `0.45p` for pounds, so only whole pence are certain.
        let is_cents = is_money(field) && number.bytes().all(|byte| byte.is_ascii_digit());
        (is_in_days(field) || is_cents).then_some((number, unit))
    }

    /// Adds one word to a unit, if the field can have it.
    fn with(self, field: &str, word: &str) -> Option<Self> {
        let is_rate = field == "holding_cost_rate";
        if position(PERCENT, word).is_some() {
            let is_share = is_rate || field == "base_probability";
            return is_share.then_some(Self { is_percent: true, ..self });
        }
        let (times, over) = match PERIODS.iter().find(|period| position(period.0, word).is_some()) {
            Some(&(_, days, parts)) if is_in_days(field) => (days, parts),
            Some(&(_, days, parts)) if is_rate || field == DAILY_DEMAND => (parts, days),
            None if is_money(field) && position(CENTS, word).is_some() => (1, 100),
            _ => return None,
        };
        (self.times == self.over).then_some(Self { times, over, ..self })
    }

    fn describe(self, field: &str) -> String {
        let steps = [
            self.is_percent.then(|| "read as percentages".into()),
            (self.times > 1).then(|| format!("multiplied by {}", self.times)),
            (self.over > 1).then(|| format!("divided by {}", self.over)),
        ];
        let purpose = match field {
            _ if is_in_days(field) => " to give whole days",
            "holding_cost_rate" | DAILY_DEMAND => " to give a daily rate",
            _ => "",
        };
        steps.into_iter().flatten().collect::<Vec<_>>().join(" and ") + purpose
    }

    /// `is_fraction` says that the cell had a percent sign of its own, which is already applied.
    pub fn convert(self, field: &str, number: f64, is_fraction: bool) -> f64 {
        let number = if self.is_percent && !is_fraction { number / 100.0 } else { number };
        if self.times == self.over {
            return number;
        }
        let number = number * f64::from(self.times) / f64::from(self.over);
        if is_in_days(field) && number > 0.0 {
            number.round().max(1.0)
        } else {
            // Without this, 7% a week would be 0.010000000000000002 a day.
            (number * 1e12).round() / 1e12
        }
    }
}

/// Lower case, except where the case matters: `P` is pesos or pula, and `GBp` is pence.
fn spelling(text: &str) -> String {
    match text {
        "P" | "in P" => text.into(),
        "GBp" => "p".into(),
        _ => text.to_lowercase(),
    }
}

pub fn is_money(field: &str) -> bool {
    position("cost_price selling_price restock_cost_per_unit", field).is_some()
}

pub fn is_in_days(field: &str) -> bool {
    position("expiry_step restock_lead_time shelf_life", field).is_some()
}
