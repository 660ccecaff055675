//! The company in sentences.

use super::{Decision, Goal, Move, Strategy};
use crate::sim::wording::{count, percent};
use crate::sim::{Money, Words};

impl Words for Strategy {
    const SUBJECT: &'static str = "Business strategy";
    const ABOUT: &'static str =
        "A company whose chief makes one decision a quarter, in a changing economy.";

    fn goal(game: &Self) -> String {
        match game.goal {
            Goal::Survive => "Make a profit in all four quarters.",
            Goal::GrowShare => "End quarter 8 with 20% of the market.",
            Goal::Scale => "End in profit, with twice the revenue and 75% satisfaction.",
        }
        .into()
    }

    fn goal_as_tested(game: &Self) -> String {
        match game.goal {
            Goal::Survive => Self::goal(game),
            Goal::GrowShare => "End quarter 8 with at least 20% of the market.".into(),
            Goal::Scale => {
                "End in profit and score 0.95: 60% for doubling revenue, 40% for satisfaction."
                    .into()
            }
        }
    }

    fn describe(_: &Self, chosen: &Move) -> String {
        match chosen.decision {
            Decision::Wait => chosen.decision.title().into(),
            Decision::RaisePrices | Decision::LowerPrices
                if chosen.amount >= Move::USUAL_AMOUNT =>
            {
                chosen.decision.title().into()
            }
            decision => format!("{} ({:.0})", decision.title(), Money::whole(chosen.amount.into())),
        }
    }

    fn recap(game: &Self) -> String {
        let (profit, share) = (game.company.printed_profit(), game.company.share_in_words());
        let shock = if game.had_shock { " A shock took 10% of revenue." } else { "" };
        format!("Profit {profit:.0}, market share {share}.{shock}")
    }
}

impl Strategy {
    /// This text is part of the observation, so its wording must never change.
    pub fn final_summary(&self) -> String {
        self.summary_with(&percent(self.company.share), &percent(self.company.satisfaction))
    }

    /// [`Strategy::final_summary`] with no figure rounded up to a level that it missed.
    pub fn final_report(&self) -> String {
        self.summary_with(&self.company.share_in_words(), &self.company.satisfaction_in_words())
    }

    fn summary_with(&self, share: &str, satisfaction: &str) -> String {
        let ending = if self.is_bankrupt() { "Went bankrupt in" } else { "Traded to the end of" };
        format!(
            "{ending} quarter {}, with {} in profit. Revenue {:.0}, market share {share}, satisfaction {satisfaction}.",
            self.step,
            count(self.profitable_quarters, "quarter"),
            Money::nearest(self.company.revenue),
        )
    }
}
