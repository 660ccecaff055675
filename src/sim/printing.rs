//! Results rounded for display. They add up, and never appear to reach a target that they miss.

use super::{Condition, GameStatus, Money, round, six_decimals};

/// Rounds a profit to whole cents, but never up to a target that it missed.
pub fn profit_against(profit: Money, target: Money) -> Money {
    let (rounded, rounded_target) = (profit.round_to_cents(), target.round_to_cents());
    if profit < target && rounded >= rounded_target {
        rounded_target - Money::cents(1)
    } else {
        rounded
    }
}

impl GameStatus {
    /// [`GameStatus::result`], ready for [`GameStatus::amount`].
    pub fn printed_result(self) -> f64 {
        match self.printed_profit_and_target() {
            Some((profit, _)) => profit.dollars(),
            None => self.printed_score(0.001),
        }
    }

    /// The number that [`GameStatus::amount`] shows for `value`. Such numbers add up as printed,
    /// and two of them are equal if they look equal.
    pub fn as_printed(self, value: f64) -> f64 {
        if self.profit_target.is_some() {
            round(round(value * 1e6) / 1e4) / 100.0
        } else {
            // Adding zero turns -0 into 0.
            self.amount(value).parse().unwrap_or(value) + 0.0
        }
    }

    /// The profit and its target in whole cents, or `None` if the task is not judged by profit.
    pub fn printed_profit_and_target(self) -> Option<(Money, Money)> {
        let target = self.profit_target?;
        Some((profit_against(self.profit?, target), target.round_to_cents()))
    }

    /// The score, ready to be printed to the nearest `step`.
    pub fn printed_score(self, step: f64) -> f64 {
        // A profit just below a large target has a score of 1 at six decimals.
        let is_short = match self.profit_target {
            Some(_) => !self.success && (self.done || self.profit < self.profit_target),
            None => self.score < self.pass_mark,
        };
        if is_short { self.score.min(self.pass_mark - step) } else { self.score }
    }

    /// What each part, given as (name, weight, mark), adds to the score. The results are
    /// differences of rounded totals, so at three decimals they add up to the printed score.
    pub fn printed_parts(self, marks: &[(&str, f64, f64)]) -> Vec<f64> {
        let (mut total, mut printed_total) = (0.0, 0.0);
        let part = |(_, weight, mark): &(&str, f64, f64)| {
            total += weight * mark;
            let text = Self { score: six_decimals(total), ..self }.result_in_words();
            let before = std::mem::replace(&mut printed_total, text.parse().unwrap_or(total));
            printed_total - before
        };
        marks.iter().map(part).collect()
    }

    /// The condition that the score must reach the pass mark.
    pub fn score_condition(self) -> Condition {
        Condition {
            demand: format!("A score of at least {:.3}", self.pass_mark),
            outcome: format!("You scored {}.", self.result_in_words()),
            is_met: self.score >= self.pass_mark,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scored(score: f64) -> GameStatus {
        GameStatus { pass_mark: 0.8, ..GameStatus::scored(1, 1, score) }
    }

    #[test]
    fn a_profit_prints_as_its_target_only_if_it_reaches_it() {
        let print = |profit, target| {
            profit_against(Money::nearest(profit), Money::nearest(target)).to_string()
        };
        assert_eq!(print(119.996, 120.0), "$119.99");
        assert_eq!(print(120.0, 120.0), "$120.00");
        assert_eq!(print(120.002, 120.004), "$119.99");
        assert_eq!(print(99.996, 120.0), "$100.00");
    }

    #[test]
    fn a_score_prints_as_the_pass_mark_only_if_it_reaches_it() {
        assert_eq!(scored(0.7996).result_in_words(), "0.799");
        assert_eq!(format!("{:.2}", scored(0.7951).printed_score(0.01)), "0.79");
        assert_eq!(scored(0.8).result_in_words(), "0.800");
        assert_eq!(scored(0.6996).result_in_words(), "0.700");
    }

    #[test]
    fn the_parts_of_a_score_add_up_to_it() {
        let marks = [("a", 0.4, 0.751), ("b", 0.4, 0.751), ("c", 0.2, 0.994)];
        let parts = scored(0.7996).printed_parts(&marks);
        let parts: Vec<String> = parts.iter().map(|part| format!("{part:.3}")).collect();
        assert_eq!(parts, ["0.300", "0.301", "0.198"]);
    }
}
