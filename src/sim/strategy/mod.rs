//! A company whose CEO makes one decision a quarter.
//!
//! `docs/players/strategy.md` gives the rules in words.

mod decision;
mod grader;
mod quarter;
mod report;
mod tasks;
#[cfg(test)]
mod tests;
mod wire;
mod words;

pub use decision::{Decision, Move};
pub use grader::{SHARE_TARGET, quality_of};
pub use quarter::{COST_SHOCK, Luck};
pub use tasks::Goal;

use super::{
    Fingerprint, GameOver, GameStatus, Money, Purpose, Seed, Simulator, Task, View, six_decimals,
};

/// A quarter's loss beyond this ends the game.
pub const BANKRUPTCY: f64 = -50_000.0;

/// The company's figures. Money is in dollars per quarter. Share, satisfaction and quality are from
/// 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Company {
    pub revenue: f64,
    pub costs: f64,
    pub share: f64,
    pub satisfaction: f64,
    pub quality: f64,
    pub employees: u32,
    pub marketing: f64,
    pub research: f64,
    /// The extra quarterly growth from research: what applies already, what is added next quarter,
    /// and what is added the quarter after.
    pub research_growth: [f64; 3],
    /// The sum of all cost cuts so far, in multiples of the usual amount.
    pub cuts: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Strategy {
    pub goal: Goal,
    pub company: Company,
    /// The quarters played.
    pub step: u32,
    /// Where in its eight-quarter cycle the economy began.
    cycle_start: u32,
    pub profitable_quarters: u32,
    /// The first quarter that ended with the market share at its target.
    pub reached_share_in: Option<u32>,
    pub total_profit: f64,
    pub profit_trend: f64,
    pub last_reward: f64,
    pub had_shock: bool,
    /// The last two decisions, the latest first.
    pub recent: [Option<Decision>; 2],
    /// A bit for each decision that has been tried.
    tried: u16,
}

impl Company {
    pub const OPENING: Self = Self {
        revenue: 50_000.0,
        costs: 35_000.0,
        share: 0.1,
        satisfaction: 0.7,
        quality: 0.65,
        employees: 20,
        marketing: 5000.0,
        research: 2000.0,
        research_growth: [0.0; 3],
        cuts: 0.0,
    };

    pub fn profit(&self) -> f64 {
        self.revenue - self.costs
    }
}

impl Strategy {
    pub fn is_bankrupt(&self) -> bool {
        self.company.profit() < BANKRUPTCY
    }
}

impl Simulator for Strategy {
    type Config = Goal;
    type View = Self;
    type Action = Move;
    type Refusal = GameOver;

    const NAME: &'static str = "strategy";
    const TASKS: &'static [Task<Goal>] = tasks::TASKS;

    fn reset(goal: &Goal, seed: Seed) -> Self {
        Self {
            goal: *goal,
            company: Company::OPENING,
            step: 0,
            cycle_start: seed.stream(Purpose::Opening, 0).whole(&(0..=7)),
            profitable_quarters: 0,
            reached_share_in: None,
            total_profit: 0.0,
            profit_trend: 0.0,
            last_reward: 0.0,
            had_shock: false,
            recent: [None; 2],
            tried: 0,
        }
    }

    fn view(&self) -> &Self {
        self
    }

    fn sample(view: &Self, _: Seed) -> Self {
        *view
    }

    fn step(&mut self, chosen: &Move, seed: Seed) -> Result<f64, GameOver> {
        if self.is_over() {
            return Err(GameOver);
        }
        self.play_quarter(*chosen, Luck::draw(&mut seed.stream(Purpose::Customers, self.step)));
        Ok(six_decimals(self.last_reward))
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        let Company { revenue, costs, share, satisfaction, quality, .. } = self.company;
        [revenue, costs, share, satisfaction, quality, self.last_reward]
            .into_iter()
            .for_each(|value| hash.number(value));
    }
}

impl View for Strategy {
    fn current_step(&self) -> u32 {
        self.step
    }

    fn is_over(&self) -> bool {
        self.step >= self.goal.quarters() || self.is_bankrupt()
    }

    fn status(&self) -> GameStatus {
        GameStatus {
            step_name: "quarter",
            done: self.is_over(),
            pass_mark: if self.goal == Goal::Scale { grader::SCALE_PASS_MARK } else { 1.0 },
            success: self.has_succeeded(),
            profit: Some(Money::nearest(self.total_profit)),
            ..GameStatus::scored(self.step, self.goal.quarters(), six_decimals(self.score()))
        }
    }
}
