//! The quarter's reward, and the game's score.

use super::{Company, Decision, Goal, Strategy};

pub const SHARE_TARGET: f64 = 0.2;
pub const SCALE_PASS_MARK: f64 = 0.95;

pub fn quality_of(reward: f64) -> &'static str {
    match reward {
        _ if reward > 0.5 => "good",
        _ if reward < 0.0 => "poor",
        _ => "neutral",
    }
}

impl Strategy {
    /// The reward for the quarter just played, from −1 to 1.
    pub(super) fn reward(&self, decision: Decision) -> f64 {
        let company = &self.company;
        let health = 0.4 * (company.profit() / 20_000.0).clamp(-1.0, 1.0)
            + 0.3 * (company.share / SHARE_TARGET).min(1.0)
            + 0.3 * company.satisfaction
            - 0.2 * company.costs / company.revenue;
        let trend = 0.1 * (self.profit_trend / 5000.0).clamp(-1.0, 1.0);
        let variety = if self.tried & 1 << decision as u16 == 0 { 0.05 } else { 0.0 };
        (health + trend + variety - 0.1 * self.repeats(decision) as f64).clamp(-1.0, 1.0)
    }

    /// For goals judged on the final position, the score is scaled by the share of quarters played.
    pub fn score(&self) -> f64 {
        let (company, quarters) = (&self.company, f64::from(self.goal.quarters()));
        let played = f64::from(self.step) / quarters;
        match self.goal {
            _ if self.is_bankrupt() => 0.0,
            Goal::Survive => f64::from(self.profitable_quarters) / quarters,
            Goal::GrowShare => {
                let bonus = self
                    .reached_share_in
                    .map_or(0.0, |quarter| 0.1 * (1.0 - f64::from(quarter) / quarters));
                (company.share / SHARE_TARGET + bonus).min(1.0) * played
            }
            Goal::Scale => {
                let [revenue, satisfaction] =
                    self.scale_marks().map(|(_, weight, mark)| weight * mark);
                (revenue + satisfaction) * played
            }
        }
    }

    /// The parts of the score for [`Goal::Scale`]: each a name, a weight and a mark from 0 to 1.
    pub fn scale_marks(&self) -> [(&'static str, f64, f64); 2] {
        let company = &self.company;
        let revenue = (company.revenue / (2.0 * Company::OPENING.revenue)).min(1.0);
        let satisfaction =
            (company.satisfaction / 1.2).max(0.5 + (company.satisfaction - 0.6) * 2.5).min(1.0);
        [("Revenue", 0.6, revenue), ("Satisfaction", 0.4, satisfaction)]
    }

    pub fn has_succeeded(&self) -> bool {
        let is_complete = self.step == self.goal.quarters() && !self.is_bankrupt();
        is_complete
            && match self.goal {
                Goal::Survive => self.profitable_quarters == self.step,
                Goal::GrowShare => self.company.share >= SHARE_TARGET,
                Goal::Scale => self.score() >= SCALE_PASS_MARK && self.company.profit() > 0.0,
            }
    }
}
