//! One move measured against the planner's. It holds only values; `words.rs` adds the words.

use super::gain::Gain;
use crate::agent::planner::{self, Plan, RolloutModel, Searchable};
use crate::analysis::review::Verdict;
use crate::sim::{View, six_decimals};

/// A loss counts only if it exceeds this many standard errors, and `MIN_LOSS` of the target.
const CERTAINTY: f64 = 3.0;
const MIN_LOSS: f64 = 0.001;

pub struct Assessment<S: Searchable> {
    /// The planner's move.
    pub best: S::Action,
    pub verdict: Verdict,
    /// `None` unless the move played is measurably worse.
    pub loss: Option<Loss<S>>,
}

pub struct Loss<S: Searchable> {
    pub amount: f64,
    pub mistake: S::Mistake,
    /// What the planner's plan gains over the player's.
    pub gain: Gain<S>,
}

impl<S: Searchable> Assessment<S> {
    pub fn of(rollouts: &S::RolloutModel, view: &S::View, played: &S::Action, budget: u32) -> Self {
        let plans = rollouts.plans(view);
        let plan = planner::best_of::<S>(rollouts, view, plans.clone(), budget);
        let best = plan[0].clone();
        if S::canonical(played) == S::canonical(&best) {
            return Self { best, verdict: Verdict::Best, loss: None };
        }

        let own_plans = follow_ups::<S>(plans, played, &plan);
        let own = planner::best_of::<S>(rollouts, view, own_plans, budget);
        let gain = Gain::measure(rollouts, view, plan, own, 2 * budget);
        let target = view.status().profit_target.map_or(1.0, |target| target.dollars());
        let least = (CERTAINTY * gain.sample.standard_error()).max(MIN_LOSS * target);
        if gain.sample.mean() <= least || gain.amount() == 0.0 {
            return Self { best, verdict: Verdict::Good, loss: None };
        }

        let amount = six_decimals(gain.sample.mean());
        let verdict = Verdict::of_loss(amount / target);
        let mistake = S::mistake(view, played, &best);
        Self { best, verdict, loss: Some(Loss { amount, mistake, gain }) }
    }
}

/// The player is credited with the best follow-up, which may be the planner's plan a step late.
fn follow_ups<S: Searchable>(
    mut plans: Vec<Plan<S>>,
    action: &S::Action,
    best: &[S::Action],
) -> Vec<Plan<S>> {
    plans.retain(|plan| plan.len() > 1 && plan[0] == *action);
    plans.extend([vec![action.clone()], [std::slice::from_ref(action), best].concat()]);
    plans
}
