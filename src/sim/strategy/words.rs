//! The company in sentences.

use super::{Decision, Goal, Move, Strategy, quality_of};
use crate::sim::wording::{count, percent};
use crate::sim::{Money, Words};

impl Words for Strategy {
    const SUBJECT: &'static str = "Business strategy";

    fn goal(&self) -> String {
        match self.goal {
            Goal::Survive => "Make a profit in all four quarters.",
            Goal::GrowShare => "End quarter 8 with 20% of the market.",
            Goal::Scale => "End in profit, with twice the revenue and 75% satisfaction.",
        }
        .into()
    }

    fn describe(&self, chosen: &Move) -> String {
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

    fn recap(&self) -> String {
        let (profit, share) = (Money::nearest(self.company.profit()), percent(self.company.share));
        let shock = if self.had_shock { " A shock took 10% of revenue." } else { "" };
        format!(
            "Profit {profit:.0}, share {share}: a {} quarter.{shock}",
            quality_of(self.last_reward)
        )
    }
}

impl Strategy {
    pub fn final_summary(&self) -> String {
        let company = &self.company;
        let ending = if self.is_bankrupt() { "Went bankrupt in" } else { "Traded to the end of" };
        format!(
            "{ending} quarter {}, with {} in profit. Revenue {:.0}, market share {}, satisfaction {}.",
            self.step,
            count(self.profitable_quarters, "quarter"),
            Money::nearest(company.revenue),
            percent(company.share),
            percent(company.satisfaction)
        )
    }
}
