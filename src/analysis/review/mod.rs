//! A game judged move by move, on what could be known at the time.

#[cfg(test)]
mod tests;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

pub use super::gain::TOTAL;
use super::gain::{Gain, as_printed};
use super::par::{luck_of_step, planner_expects};
use crate::agent::planner::{self, Plan, RolloutModel};
use crate::agent::{Playable, Without};
use crate::game::Game;
use crate::sim::{GameStatus, six_decimals};

/// A loss counts only beyond this many standard errors, and beyond this share of the target.
const CERTAINTY: f64 = 3.0;
const LEAST_LOSS: f64 = 0.001;
const MISTAKE: f64 = 0.02;
const BLUNDER: f64 = 0.08;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub format: u32,
    pub steps: Vec<Judgement>,
    /// What chance added to the result. It is measured step by step, and averages 0 for any player.
    pub luck: f64,
    /// The result less luck, against `expected`.
    pub skill: f64,
    /// If the game is unfinished, what the planner would expect from here.
    pub result: f64,
    /// What the planner would expect from the same opening.
    pub expected: f64,
}

/// The first part of a review, which can be shown while the rest is worked out.
pub struct Moves {
    pub steps: Vec<Judgement>,
    luck: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// From 1.
    pub step: u32,
    pub action: Value,
    pub best: Value,
    pub loss: f64,
    pub verdict: Verdict,
    /// The two actions in words.
    pub played: String,
    pub better: String,
    /// Empty unless the two actions need more words to tell them apart.
    #[serde(default)]
    pub difference: String,
    /// Empty unless there is a loss.
    pub reason: String,
    /// What the mistake has in common with others like it.
    pub kind: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    /// Not the planner's move, but not measurably worse.
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl Moves {
    /// `tell` is shown each judgement as it is made.
    pub fn of<S: Playable>(game: &Game<S>, budget: u32, mut tell: impl FnMut(&Judgement)) -> Self {
        let (mut steps, mut luck) = (vec![], 0.0);
        game.retrace(|before, action, after| {
            steps.push(Judgement::of(before, action, budget));
            steps.last().inspect(|judgement| tell(judgement));
            luck += luck_of_step(before, action, after, budget);
        });
        Self { steps, luck: six_decimals(luck) }
    }
}

impl Review {
    /// Adds skill and luck to a game's `moves`. `tell` is shown the share of this work that is done.
    pub fn of<S: Playable>(
        game: &Game<S>,
        Moves { steps, luck }: Moves,
        budget: u32,
        mut tell: impl FnMut(f64),
    ) -> Self {
        let [expected, result] = planner_expects(game, budget, &mut tell).map(six_decimals);
        let skill = six_decimals(result - expected - luck);
        Self { format: 1, steps, luck, skill, result, expected }
    }

    /// `expected`, `skill`, `luck` and `result`, rounded so that the first three add up to the last
    /// when they are printed. Luck takes up the rounding, and skill does in a game without luck.
    pub fn as_printed(&self, status: GameStatus) -> [f64; 4] {
        let rounded = |value| as_printed(status, value);
        // A finished game's result must read as it does on the end screen.
        let result = if status.done { status.printed_result() } else { self.result };
        let [expected, result] = [self.expected, result].map(rounded);
        let skill = rounded(if self.luck == 0.0 { result - expected } else { self.skill });
        [expected, skill, rounded(result - expected - skill), result]
    }
}

/// The three costliest, the worst first.
pub fn costliest(steps: &[Judgement]) -> Vec<&Judgement> {
    let mut losses: Vec<&Judgement> = steps.iter().filter(|step| step.loss > 0.0).collect();
    losses.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    losses.truncate(3);
    losses
}

impl Judgement {
    pub fn of<S: Playable>(state: &S, action: &S::Action, budget: u32) -> Self {
        let (rollouts, status) = (S::RolloutModel::new(state, Without::default()), state.status());
        let plans = rollouts.plans(state);
        let best = planner::best_of(&rollouts, state, plans.clone(), budget);
        let mut judgement = Self {
            step: status.step + 1,
            action: json!(action),
            best: json!(best[0]),
            loss: 0.0,
            verdict: Verdict::Best,
            played: state.describe(action),
            better: state.describe(&best[0]),
            difference: String::new(),
            reason: String::new(),
            kind: String::new(),
        };
        // Only actions that have the same effect share a description, as a 0% discount and waiting do.
        if judgement.played == judgement.better {
            return judgement;
        }
        judgement.difference = state.contrast(action, &best[0]).unwrap_or_default();

        let own = planner::best_of(&rollouts, state, follow_ups::<S>(plans, action, &best), budget);
        let gain = Gain::measure(&rollouts, state, &best, &own, 2 * budget);
        let target = status.profit_target.map_or(1.0, |target| target.dollars());
        let least = (CERTAINTY * gain.sample.standard_error()).max(LEAST_LOSS * target);
        if gain.sample.mean() <= least || gain.amount() == 0.0 {
            return Self { verdict: Verdict::Good, ..judgement };
        }

        let loss = six_decimals(gain.sample.mean());
        let case_for_best = state.explain(&best[0]);
        let case_against = gain.breakdown().or_else(|| {
            let own = Some(state.explain(action))
                .filter(|it| *action != S::idle() && *it != case_for_best);
            own.map(|own| format!("The move played: {own}"))
        });
        let sentences = [
            Some(format!("Better by about {}: {}.", status.amount(loss), judgement.better)),
            Some(case_for_best),
            Some(judgement.difference.clone()).filter(|sentence| !sentence.is_empty()),
            gain.further_cause(),
            case_against,
        ];
        Self {
            loss,
            verdict: match loss / target {
                ..MISTAKE => Verdict::Inaccuracy,
                ..BLUNDER => Verdict::Mistake,
                _ => Verdict::Blunder,
            },
            reason: sentences.into_iter().flatten().collect::<Vec<_>>().join(" "),
            kind: state.kind_of_mistake(action, &best[0]),
            ..judgement
        }
    }
}

/// The player is credited with the best follow-up, which may be the planner's plan a step late.
fn follow_ups<S: Playable>(
    mut plans: Vec<Plan<S>>,
    action: &S::Action,
    best: &[S::Action],
) -> Vec<Plan<S>> {
    plans.retain(|plan| plan.len() > 1 && plan[0] == *action);
    plans.extend([vec![action.clone()], [std::slice::from_ref(action), best].concat()]);
    plans
}
