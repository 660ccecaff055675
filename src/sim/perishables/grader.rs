//! The accounts, and how each task scores them.

use super::{Range, STOCKOUT_PENALTY};
use crate::sim::Money;

/// The sustainability part is 0 once this share of the units stocked has been wasted.
const WASTE_LIMIT: f64 = 0.05;

/// The accounts of one day, or of many added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Totals {
    pub revenue: Money,
    /// The cost of what was sold.
    pub goods: Money,
    /// The cost of what expired or was removed.
    pub waste: Money,
    pub spent: Money,
    /// Product-days on which demand exceeded stock. This and the next two counts are floats because
    /// a forecast can make them fractional.
    pub stockouts: f64,
    pub stocked: f64,
    pub wasted: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grader {
    SellThrough,
    Balance,
    WholeStore,
}

impl Totals {
    pub fn profit(&self) -> Money {
        self.revenue - self.goods - self.waste
    }

    /// The parts of the reward: income first, and then each cost as a negative amount.
    pub fn lines(&self) -> [(&'static str, Money); 4] {
        let penalty = Money::nearest(STOCKOUT_PENALTY * self.stockouts);
        [
            ("Sales", self.revenue),
            ("Reorders", -self.spent),
            ("Waste", -self.waste),
            ("Stockouts", -penalty),
        ]
    }

    pub fn reward(&self) -> Money {
        self.lines().into_iter().map(|(_, amount)| amount).sum()
    }

    pub(super) fn add(&mut self, day: &Self) {
        self.revenue += day.revenue;
        self.goods += day.goods;
        self.waste += day.waste;
        self.spent += day.spent;
        self.stockouts += day.stockouts;
        self.stocked += day.stocked;
        self.wasted += day.wasted;
    }
}

impl Range {
    /// Each part of the score: its name, its weight, and its mark from 0 to 1. Days that have not
    /// been played earn nothing.
    pub fn marks(&self, totals: &Totals, days_played: u32) -> Vec<(&'static str, f64, f64)> {
        let played = f64::from(days_played) / f64::from(self.days);
        let (revenue, waste) = (totals.revenue.dollars(), totals.waste.dollars());
        let sales = (revenue / self.ideal_revenue).min(1.0);
        let kept = 1.0 - waste / (waste + revenue).max(f64::MIN_POSITIVE);
        let in_stock =
            played - totals.stockouts / (f64::from(self.days) * self.products.len() as f64);
        match self.grader {
            Grader::SellThrough => vec![("Sales, less waste", 1.0, sales * kept)],
            Grader::Balance => vec![
                ("Sales", 0.4, sales),
                ("Little waste", 0.35, kept * played),
                ("Full shelves", 0.25, in_stock.max(0.0)),
            ],
            Grader::WholeStore => {
                let wasted = totals.wasted / totals.stocked.max(1.0);
                vec![
                    (
                        "Profit",
                        0.35,
                        (totals.profit().dollars() / self.ideal_margin).clamp(0.0, 1.0),
                    ),
                    ("Little waste", 0.3, kept * played),
                    ("Full shelves", 0.2, in_stock.max(0.0)),
                    ("Sustainability", 0.15, (1.0 - wasted / WASTE_LIMIT).max(0.0) * played),
                ]
            }
        }
    }

    pub fn grade(&self, totals: &Totals, days_played: u32) -> f64 {
        self.marks(totals, days_played)
            .iter()
            .map(|(_, weight, mark)| weight * mark)
            .sum::<f64>()
            .min(1.0)
    }
}
