//! One quarter of trading.

use super::{Company, Decision, Goal, Move, SHARE_TARGET, Strategy};
use crate::sim::Stream;

/// What the economy adds to revenue in each quarter of its cycle.
const CYCLE: [f64; 8] = [0.005, 0.035, 0.05, 0.035, 0.005, -0.025, -0.04, -0.025];
/// On `survive`, costs jump by this much in the second quarter.
pub const COST_SHOCK: f64 = 17_000.0;
/// Customers drift away while quality or satisfaction is below this.
pub const TOLERANCE: f64 = 0.6;

/// The random draws for one quarter, each from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub struct Luck {
    sales: f64,
    shock: f64,
    costs: f64,
    competitors: f64,
}

impl Luck {
    pub const AVERAGE: Self = Self { sales: 0.5, shock: 0.5, costs: 0.5, competitors: 0.5 };

    pub fn draw(rng: &mut Stream) -> Self {
        Self { sales: rng.unit(), shock: rng.unit(), costs: rng.unit(), competitors: rng.unit() }
    }
}

impl Strategy {
    /// What the economy adds to revenue in the quarter that begins at `step`.
    pub fn economy(&self, step: u32) -> f64 {
        CYCLE[(self.cycle_start + step) as usize % CYCLE.len()]
    }

    /// Whether [`COST_SHOCK`] is still to come.
    pub fn awaits_cost_shock(&self) -> bool {
        self.goal == Goal::Survive && self.step <= 1
    }

    /// How many quarters in a row this decision has just been taken, up to two.
    pub fn repeats(&self, decision: Decision) -> usize {
        self.recent.iter().take_while(|earlier| **earlier == Some(decision)).count()
    }

    /// The company just after a move. A decision that is repeated costs the same and brings less.
    pub fn after(&self, chosen: Move) -> Company {
        self.company.after(chosen, [1.0, 0.7, 0.4][self.repeats(chosen.decision)])
    }

    pub fn play_quarter(&mut self, chosen: Move, luck: Luck) {
        let profit_before = self.company.profit();
        self.had_shock = luck.shock < 0.15;
        self.company = self.trade(self.after(chosen), luck);
        self.step += 1;

        let profit = self.company.profit();
        self.total_profit += profit;
        self.profit_trend = profit - profit_before;
        self.profitable_quarters += u32::from(profit > 0.0);
        self.reached_share_in =
            self.reached_share_in.or((self.company.share >= SHARE_TARGET).then_some(self.step));
        self.last_reward = self.reward(chosen.decision);
        self.recent = [Some(chosen.decision), self.recent[0]];
        self.tried |= 1 << chosen.decision as u16;
    }

    fn trade(&self, mut company: Company, luck: Luck) -> Company {
        let [research, next, later] = company.research_growth;
        company.research_growth = [research + next, later, 0.0];
        let (shoddiness, discontent) =
            ((TOLERANCE - company.quality).max(0.0), (TOLERANCE - company.satisfaction).max(0.0));

        let growth = 0.02
            + 0.05 * company.share
            + research
            + self.economy(self.step)
            + 0.1 * (luck.sales - 0.5);
        company.revenue *= (1.0 + growth)
            * (1.0 - 1.5 * shoddiness)
            * (1.0 - discontent)
            * if self.had_shock { 0.9 } else { 1.0 };
        company.costs *= 1.06 + 0.02 * luck.costs;
        if self.awaits_cost_shock() && self.step == 1 {
            company.costs += COST_SHOCK;
        }

        company.change(0.0, 0.0, if company.quality > 0.7 { 0.02 } else { 0.0 }, -0.5 * shoddiness);
        company.share -= 0.04 * luck.competitors;
        company.share *= if company.satisfaction < 0.6 { 0.92 } else { 1.0 }
            * if company.satisfaction < 0.4 { 0.88 } else { 1.0 };
        company.within_bounds()
    }
}
