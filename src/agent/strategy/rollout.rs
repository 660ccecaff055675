//! The planner tries each decision at several amounts, and lets a routine play on.

use super::heuristic;
use crate::agent::Without;
use crate::agent::planner::{Comparison, Plan, RolloutModel};
use crate::sim::strategy::{Decision, Goal, Luck, Move, Strategy};
use crate::sim::wording::percent;
use crate::sim::{Purpose, Seed, View, round};

const AMOUNTS: [u32; 5] = [5000, 3000, 8000, 12_000, 20_000];
/// The score can be full without the goal being met. This breaks such ties towards the goal.
const WORTH_OF_SUCCESS: f64 = 0.03;

pub struct Rollouts {
    quarters: u32,
}

impl RolloutModel<Strategy> for Rollouts {
    type Future = Vec<Luck>;

    fn new(game: &Strategy, _: Without) -> Self {
        Self { quarters: game.goal.quarters() }
    }

    fn plans(&self, game: &Strategy) -> Vec<Plan<Strategy>> {
        let usual = routine(game);
        let decisions = Decision::ALL.into_iter().filter(|decision| *decision != Decision::Wait);
        let moves =
            decisions.flat_map(|decision| AMOUNTS.map(|amount| Move::new(decision, amount)));
        [usual, Move::WAIT]
            .into_iter()
            .chain(moves.filter(|chosen| *chosen != usual))
            .map(|chosen| vec![chosen])
            .collect()
    }

    fn imagine(&self, seed: Seed) -> Vec<Luck> {
        let mut rng = seed.stream(Purpose::Customers, 0);
        (0..self.quarters).map(|_| Luck::draw(&mut rng)).collect()
    }

    fn outcome(&self, game: &Strategy, plan: &[Move], future: &Vec<Luck>) -> f64 {
        let game = play_out(game, plan, future);
        game.score() + if game.has_succeeded() { WORTH_OF_SUCCESS } else { 0.0 }
    }

    fn further_cause(&self, game: &Strategy, plans: &Comparison<Strategy>) -> Option<String> {
        let mean = |measure: fn(&Strategy) -> f64| {
            plans.means(self, |plan, future| measure(&play_out(game, plan, future)))
        };
        let [_, worse] = mean(Strategy::score);
        let [wins, other_wins] = mean(|game| f64::from(game.has_succeeded()));
        // In thousandths, and worked out from the printed gain, so that the printed figures add up.
        let for_goal = round(WORTH_OF_SUCCESS * (wins - other_wins) * 1e3);
        let for_score = round(plans.gain * 1e3) - for_goal;
        let worse = round(worse * 1e3).min(1e3 - for_score).max(0.0);
        let mut text = format!(
            "With good play afterwards, the score would end near {:.3} instead of {:.3}",
            (worse + for_score) / 1e3,
            worse / 1e3
        );
        if for_goal != 0.0 {
            text += &format!(
                ". The chance of meeting the goal would be {} instead of {}, which counts as {:+.3}",
                percent(wins),
                percent(other_wins),
                for_goal / 1e3
            );
        }
        Some(text + ".")
    }
}

fn play_out(game: &Strategy, plan: &[Move], future: &[Luck]) -> Strategy {
    let (mut game, mut plan) = (*game, plan.iter());
    while !game.is_over() {
        game.play_quarter(
            plan.next().copied().unwrap_or_else(|| routine(&game)),
            future[game.step as usize],
        );
    }
    game
}

/// Follows the heuristic, except for a deep cost cut at the very end, when lower quality has no
/// time to do harm.
fn routine(game: &Strategy) -> Move {
    let (company, quarters_left) = (&game.company, game.goal.quarters() - game.step);
    let is_time_to_cut =
        quarters_left <= if game.goal == Goal::Scale { 2 } else { 1 } && company.quality > 0.66;
    if game.goal != Goal::GrowShare && is_time_to_cut && company.profit() < 0.1 * company.revenue {
        return Move::new(Decision::CutCosts, 20_000);
    }
    heuristic::act(game)
}
