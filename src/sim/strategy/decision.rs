//! The decisions, and what each does at once.

use super::Company;

const SALARY: u32 = 3000;
const MIN_EMPLOYEES: u32 = 5;
const MAX_RESEARCH_GROWTH: f64 = 0.12;
/// Above this market share, each further point is harder to win.
const SATURATION: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    IncreaseMarketing,
    DecreaseMarketing,
    HireEmployees,
    LayoffEmployees,
    CutCosts,
    InvestInRd,
    LaunchProduct,
    ExpandMarket,
    RaisePrices,
    LowerPrices,
    Wait,
}

/// A decision, and its amount in whole dollars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move {
    pub decision: Decision,
    pub amount: u32,
}

impl Decision {
    pub const ALL: [Self; 11] = [
        Self::IncreaseMarketing,
        Self::DecreaseMarketing,
        Self::HireEmployees,
        Self::LayoffEmployees,
        Self::CutCosts,
        Self::InvestInRd,
        Self::LaunchProduct,
        Self::ExpandMarket,
        Self::RaisePrices,
        Self::LowerPrices,
        Self::Wait,
    ];
    /// The names used in JSON, in the order of [`Decision::ALL`].
    pub const NAMES: [&str; 11] = [
        "increase_marketing",
        "decrease_marketing",
        "hire_employees",
        "layoff_employees",
        "cut_costs",
        "invest_in_rd",
        "launch_product",
        "expand_market",
        "raise_prices",
        "lower_prices",
        "wait",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn title(self) -> &'static str {
        [
            "More marketing",
            "Less marketing",
            "Hire",
            "Lay off",
            "Cut costs",
            "Invest in R&D",
            "Launch a product",
            "Expand",
            "Raise prices",
            "Lower prices",
            "Change nothing",
        ][self as usize]
    }
}

impl Move {
    pub const USUAL_AMOUNT: u32 = 5000;
    pub const MAX_AMOUNT: u32 = 1_000_000;
    pub const WAIT: Self = Self { decision: Decision::Wait, amount: 0 };

    pub fn new(decision: Decision, amount: u32) -> Self {
        if decision == Decision::Wait { Self::WAIT } else { Self { decision, amount } }
    }
}

/// Diminishing returns: 0 for no amount, 1 for the usual amount, and always below 2.
fn strength(amount: f64) -> f64 {
    2.0 * amount / (amount + f64::from(Move::USUAL_AMOUNT))
}

impl Company {
    /// The company just after a move, before the quarter is played. `novelty` scales its benefits.
    pub(super) fn after(mut self, Move { decision, amount }: Move, novelty: f64) -> Self {
        let (usual, spent) = (f64::from(Move::USUAL_AMOUNT), f64::from(amount));
        let push = novelty * strength(spent);
        // A price change costs nothing, so its effect is capped at that of the usual amount.
        let repricing = strength(spent).min(1.0);
        match decision {
            Decision::IncreaseMarketing => {
                self.marketing += spent;
                self.change(0.0, spent, 0.02 * push, 0.03 * push);
            }
            Decision::DecreaseMarketing => {
                let saved = spent.min(self.marketing).min(self.costs / 2.0);
                self.marketing -= saved;
                self.change(0.0, -saved, -0.01 * saved / usual, 0.0);
            }
            Decision::HireEmployees => {
                let heads = amount / SALARY;
                let worth = novelty * f64::from(heads).sqrt();
                self.employees += heads;
                self.change(
                    0.02 * worth * self.revenue,
                    f64::from(heads * SALARY),
                    0.0,
                    0.02 * worth.min(2.0),
                );
            }
            Decision::LayoffEmployees => {
                // The pay saved is at most 25% of all costs, which keeps costs above zero.
                let heads = (amount / SALARY)
                    .min(self.employees - MIN_EMPLOYEES)
                    .min((self.costs / 4.0) as u32 / SALARY);
                self.employees -= heads;
                self.change(
                    -0.02 * f64::from(heads) * self.revenue,
                    -f64::from(heads * SALARY),
                    0.0,
                    -0.05 * f64::from(heads),
                );
            }
            Decision::CutCosts => {
                let saved = spent.min(0.15 * self.costs);
                self.quality -= 0.03 * saved / usual * (1.0 + self.cuts);
                self.cuts += saved / usual;
                self.costs -= saved;
            }
            Decision::InvestInRd => {
                self.research += spent;
                self.research_growth[2] += (0.03 * push)
                    .min(MAX_RESEARCH_GROWTH - self.research_growth.iter().sum::<f64>())
                    .max(0.0);
                self.quality += 0.05 * push;
                self.costs += spent;
            }
            Decision::LaunchProduct => {
                self.change(0.8 * usual * push * self.quality, spent / 2.0, 0.03 * push, 0.0)
            }
            Decision::ExpandMarket => {
                self.change(1.2 * usual * push, spent, 0.04 * push, -0.02 * push)
            }
            Decision::RaisePrices => self.change(
                0.08 * novelty * repricing * self.revenue,
                0.0,
                -0.01 * repricing,
                -0.04 * repricing,
            ),
            Decision::LowerPrices => self.change(
                -0.06 * repricing * self.revenue,
                0.0,
                0.02 * novelty * repricing,
                0.04 * novelty * repricing,
            ),
            Decision::Wait => {}
        }
        self.within_bounds()
    }

    pub(super) fn change(&mut self, revenue: f64, costs: f64, share: f64, satisfaction: f64) {
        let room = (SATURATION / self.share.max(SATURATION)).min(1.0);
        self.revenue += revenue;
        self.costs += costs;
        self.share += if share > 0.0 { share * room * room * room } else { share };
        self.satisfaction += satisfaction;
    }

    pub(super) fn within_bounds(mut self) -> Self {
        for share in [&mut self.share, &mut self.satisfaction, &mut self.quality] {
            *share = share.clamp(0.0, 1.0);
        }
        self.revenue = self.revenue.max(1000.0);
        self
    }
}
