//! Units in headings, as in `Shelf life (weeks)`, `Price (cents)` and `Holding rate (% per year)`.

use super::headings::position;

/// These words may stand beside a unit without changing it, as in `(in euro cents per unit)`.
const FILLERS: &str = "in per a of us euro eur usd gbp unit each cost stock value sales \
                       number left from today";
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

    /// A unit counts only if a pair of brackets holds nothing else, and the field can have it.
    pub fn of_heading(field: &str, heading: &str, shown: &str, notes: &mut Vec<String>) -> Self {
        let heading = heading.to_lowercase().replace("p.a", "year").replace('%', " % ");
        let (mut found, mut has_unused_unit) = (Self::PLAIN, false);
        for (index, part) in heading.split(['(', '[']).enumerate() {
            let part = part.split([')', ']']).next().unwrap_or_default();
            let words = part.split(|c: char| !c.is_alphanumeric() && c != '%' && c != '¢');
            let (mut unit, mut has_unit) = (Some(Self::PLAIN), false);
            for word in words.filter(|word| !word.is_empty() && position(FILLERS, word).is_none()) {
                let is_unit = Self::PLAIN.with(field, word).is_some_and(|unit| unit != Self::PLAIN);
                // Outside brackets only a percent sign counts, as in `Holding rate %`.
                if index > 0 || word == "%" {
                    unit = unit.and_then(|unit| unit.with(field, word));
                    has_unit |= is_unit;
                } else {
                    has_unused_unit |= is_unit;
                }
            }
            match unit.filter(|_| has_unit && found.times == found.over) {
                Some(unit) => {
                    found = Self { is_percent: found.is_percent | unit.is_percent, ..unit }
                }
                None => has_unused_unit |= has_unit,
            }
        }
        if found != Self::PLAIN {
            notes.push(format!("The numbers under {shown} were {}.", found.describe(field)));
        }
        if has_unused_unit {
            notes.push(format!(
                "A unit in {shown} was not applied, as it is not alone in brackets."
            ));
        }
        found
    }

    /// Splits a cell such as `2 weeks` into its number and its own unit.
    pub fn of_cell<'a>(field: &str, cell: &'a str) -> Option<(&'a str, Self)> {
        let number = cell.trim_end_matches(char::is_alphabetic);
        let unit = Self::PLAIN.with(field, &cell[number.len()..].to_lowercase())?;
        is_in_days(field).then_some((number.trim_end(), unit))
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
            Some(&(_, days, parts)) if is_rate => (parts, days),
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
            "holding_cost_rate" => " to give a daily rate",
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

pub fn is_money(field: &str) -> bool {
    position("cost_price selling_price restock_cost_per_unit", field).is_some()
}

pub fn is_in_days(field: &str) -> bool {
    position("expiry_step restock_lead_time shelf_life", field).is_some()
}
