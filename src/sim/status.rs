//! A game's progress and result, in a form that every simulator shares.

use super::{Currency, Money, wording};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameStatus {
    /// What a player calls a step, such as "day".
    pub step_name: &'static str,
    pub step: u32,
    /// The last step that can be reached, which may come before the task's `max_steps`.
    pub last_step: u32,
    pub max_steps: u32,
    pub done: bool,
    /// From 0 to 1.
    pub score: f64,
    /// The score that the task's goal requires, or 1 if the goal is not a score.
    pub pass_mark: f64,
    /// Whether the task's own goal is met.
    pub success: bool,
    /// `None` if the task has no money.
    pub profit: Option<Money>,
    /// `None` if the task is not judged by profit.
    pub profit_target: Option<Money>,
    pub currency: Currency,
}

impl GameStatus {
    /// The status of a game whose steps are days, which is judged by its score and ends at
    /// `max_steps`.
    pub fn scored(step: u32, max_steps: u32, score: f64) -> Self {
        let done = step >= max_steps;
        Self {
            step_name: "day",
            step,
            last_step: max_steps,
            max_steps,
            done,
            score,
            pass_mark: 1.0,
            success: false,
            profit: None,
            profit_target: None,
            currency: Currency::DOLLAR,
        }
    }

    /// A label such as "Day 3".
    pub fn name_step(self, number: impl std::fmt::Display) -> String {
        format!("{} {number}", wording::capitalised(self.step_name))
    }

    /// What a player is judged by: the profit in dollars if the task has a profit target, or else
    /// the score.
    pub fn result(self) -> f64 {
        self.judge(self.score, self.profit.map(Money::dollars))
    }

    /// The [`GameStatus::result`] of another game of this task.
    pub fn judge(self, score: f64, profit: Option<f64>) -> f64 {
        self.profit_target.and(profit).unwrap_or(score)
    }

    pub fn result_in_words(self) -> String {
        self.amount(self.printed_result())
    }

    /// Formats a value in the unit of [`GameStatus::result`]: dollars or a score.
    pub fn amount(self, value: f64) -> String {
        if self.profit_target.is_some() {
            self.currency.of(Money::nearest(value)).to_string()
        } else {
            format!("{value:.3}")
        }
    }
}
