//! What a chart shows, and its values in words.

use crate::sim::wording::capitalised;
use crate::sim::{Currency, GameStatus, Money};

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub shape: Shape,
    pub unit: Unit,
    /// What the axis counts: "day".
    pub step_name: &'static str,
    /// How far the axis runs.
    pub days: u32,
    /// A named level, drawn as a dashed line.
    pub mark: Option<(&'static str, f64)>,
    pub series: Vec<Series>,
}

/// One value for each day from day 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A running total, which starts from nothing.
    Line,
    Levels,
    Bars,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Money(Currency),
    /// From 0 to 1.
    Share,
    /// From −1 to 1.
    Signed,
    /// A few hundredths, of either sign.
    Slight,
    Count,
}

/// The stylesheet has `--series-0` up to one less than this.
pub(super) const SERIES_COLOURS: usize = 6;

/// Sets `--series` to the colour of the series at `index`.
pub fn series_style(index: usize) -> String {
    format!("--series:var(--series-{})", index % SERIES_COLOURS)
}

impl Unit {
    pub const DOLLARS: Self = Self::Money(Currency::DOLLAR);

    /// The unit of [`GameStatus::result`].
    pub fn of(status: GameStatus) -> Self {
        if status.profit_target.is_some() { Self::Money(status.currency) } else { Self::Share }
    }

    pub fn in_words(self, value: f64) -> String {
        match self {
            Self::Money(currency) => currency.of(Money::nearest(value)).to_string(),
            Self::Slight => format!("{value:.3}"),
            Self::Share | Self::Signed => format!("{value:.2}"),
            Self::Count => format!("{value:.0}"),
        }
    }
}

impl Plot {
    pub(super) fn days_played(&self) -> usize {
        self.series.iter().map(|series| series.values.len()).max().unwrap_or(0)
    }

    pub(super) fn value_in_words(&self, series: &Series, day: usize) -> Option<String> {
        Some(self.unit.in_words(*series.values.get(day.checked_sub(1)?)?))
    }

    pub(super) fn day_in_words(&self, day: usize) -> Option<String> {
        let entry = |series: &Series| {
            let value = self.value_in_words(series, day)?;
            Some(if self.series.len() > 1 { format!("{} {value}", series.name) } else { value })
        };
        let values: Vec<String> = self.series.iter().filter_map(entry).collect();
        (!values.is_empty())
            .then(|| format!("{} {day}: {}", capitalised(self.step_name), values.join(", ")))
    }
}
