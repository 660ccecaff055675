//! The company's figures as players read them, and how they compare with the goal.

use super::grader::SCALE_PASS_MARK;
use super::quarter::TOLERANCE;
use super::{BANKRUPTCY, Company, Goal, SHARE_TARGET, Strategy};
use crate::sim::wording::{count, percent, percent_against};
use crate::sim::{Condition, Money, View};

impl Company {
    /// The profit in whole dollars. Rounding never moves it across zero or the bankruptcy limit.
    pub fn printed_profit(&self) -> Money {
        Money::nearest(match self.profit() {
            profit if profit > 0.0 => profit.round().max(1.0),
            profit if profit < BANKRUPTCY => profit.round().min(BANKRUPTCY - 1.0),
            profit => profit.round(),
        })
    }

    pub fn printed_revenue(&self) -> Money {
        Money::nearest(self.revenue.round())
    }

    /// Costs absorb the rounding, so that the three printed figures add up.
    pub fn printed_costs(&self) -> Money {
        self.printed_revenue() - self.printed_profit()
    }

    pub fn share_in_words(&self) -> String {
        percent_against(self.share, SHARE_TARGET)
    }

    pub fn satisfaction_in_words(&self) -> String {
        percent_against(self.satisfaction, TOLERANCE)
    }

    pub fn quality_in_words(&self) -> String {
        percent_against(self.quality, TOLERANCE)
    }
}

impl Strategy {
    /// What a finished game was tested on. It is won if all of these are met.
    pub fn conditions(&self) -> Vec<Condition> {
        let quarters = self.goal.quarters();
        let mut conditions = match self.goal {
            Goal::Survive => vec![Condition {
                demand: format!("A profit in all {quarters} quarters"),
                outcome: format!(
                    "You had {} in profit.",
                    count(self.profitable_quarters, "quarter")
                ),
                is_met: self.profitable_quarters == quarters,
            }],
            Goal::GrowShare => vec![self.share_condition()],
            Goal::Scale => vec![
                Condition {
                    is_met: self.score() >= SCALE_PASS_MARK,
                    ..self.status().score_condition()
                },
                Condition {
                    demand: format!("A profit in quarter {quarters}"),
                    outcome: self.last_result(),
                    is_met: self.company.profit() > 0.0,
                },
            ],
        };
        // The other two goals require a final profit, so they list bankruptcy only if it happened.
        if self.is_bankrupt() || self.goal == Goal::GrowShare {
            conditions.insert(0, self.solvency_condition());
        }
        conditions
    }

    fn share_condition(&self) -> Condition {
        let has_share = self.company.share >= SHARE_TARGET;
        let mut outcome =
            format!("You had {} after quarter {}.", self.company.share_in_words(), self.step);
        if let Some(quarter) = self.reached_share_in.filter(|_| !has_share) {
            outcome += &format!(" You had enough in quarter {quarter}, but only the end counts.");
        }
        let (target, quarters) = (percent(SHARE_TARGET), self.goal.quarters());
        Condition {
            demand: format!("At least {target} of the market after quarter {quarters}"),
            outcome,
            is_met: has_share && self.step == quarters,
        }
    }

    fn solvency_condition(&self) -> Condition {
        let limit = Money::nearest(-BANKRUPTCY);
        Condition {
            demand: "No bankruptcy".into(),
            outcome: if self.is_bankrupt() {
                format!("{} A loss of more than {limit:.0} is bankruptcy.", self.last_result())
            } else {
                format!("No quarter lost more than {limit:.0}.")
            },
            is_met: !self.is_bankrupt(),
        }
    }

    fn last_result(&self) -> String {
        match self.company.printed_profit() {
            profit if profit > Money::ZERO => format!("Quarter {} made {profit:.0}.", self.step),
            profit => format!("Quarter {} lost {:.0}.", self.step, -profit),
        }
    }
}
