//! A search over simulated futures, for any simulator with few enough moves to list.
//!
//! Every plan is played out on the same futures, so that luck cancels when plans are compared. The
//! worst plans are dropped each time the number of futures doubles, so most of the budget goes to
//! comparing the best few.

use super::{BotOptions, Playable, Without};
use crate::sim::{Seed, SeedDomain, Simulator, View};

/// How many plans are kept after each round except the last.
const SURVIVORS: [usize; 4] = [24, 12, 6, 3];

/// One or more actions. After them, the rollout model's default policy (its "routine") plays on.
pub type Plan<S> = Vec<<S as Simulator>::Action>;

/// A simulator whose planner is this search. Its hints and reviews then come from it too.
pub trait Searchable: Playable {
    type RolloutModel: RolloutModel<Self>;

    /// How `best` differs from `played`, where their descriptions do not make that clear.
    fn contrast(
        _view: &Self::View,
        _played: &Self::Action,
        _best: &Self::Action,
    ) -> Option<String> {
        None
    }

    /// What was wrong with `played`, which is worse than `best`.
    fn mistake(view: &Self::View, played: &Self::Action, best: &Self::Action) -> Self::Mistake;
}

/// Two plans that have been played out on the futures of `seeds`.
pub struct Comparison<S: Simulator> {
    pub better: Plan<S>,
    pub worse: Plan<S>,
    /// The mean difference of their outcomes, rounded as it is printed.
    pub gain: f64,
    pub seeds: Vec<Seed>,
}

/// How one simulator looks ahead from a view.
///
/// If the simulator hides anything, [`RolloutModel::outcome`] plays on a state from
/// [`Simulator::sample`], drawn with the future's own seed. All plans are then tested on the same
/// guess.
pub trait RolloutModel<S: Simulator>: Sized {
    /// All the random draws of one simulated future.
    type Future;

    /// Sets the horizon. The model is valid for `view` and for the views that follow from it.
    fn new(view: &S::View, without: Without) -> Self;

    /// Like [`RolloutModel::new`], with a horizon that reaches at least `step` or the end of the
    /// game.
    fn until(view: &S::View, _step: u32) -> Self {
        Self::new(view, Without::default())
    }

    /// The cost of planning and reviewing a step, as a multiple of the cost in a built-in task.
    fn effort(_view: &S::View) -> u32 {
        1
    }

    /// The plans worth trying, each with a legal first action. Ties go to the earliest.
    fn plans(&self, view: &S::View) -> Vec<Plan<S>>;

    fn imagine(&self, seed: Seed) -> Self::Future;

    /// The [`GameStatus::result`](crate::sim::GameStatus::result) at the horizon. The routine plays
    /// every step that the plan does not cover, and replaces any action after the first that is no
    /// longer legal.
    fn outcome(&self, view: &S::View, plan: &[S::Action], future: &Self::Future) -> f64;

    /// Whether one future is enough to rank [`RolloutModel::plans`].
    fn is_exact(&self, _view: &S::View) -> bool {
        false
    }

    /// The outcome in named parts that add up to it, if the simulator can break it down.
    fn accounts(
        &self,
        _view: &S::View,
        _plan: &[S::Action],
        _future: &Self::Future,
    ) -> Vec<(&'static str, f64)> {
        vec![]
    }

    /// Explains the part of a gain that [`Playable::explain`] does not show for the better plan's
    /// first action.
    fn further_cause(&self, _view: &S::View, _comparison: &Comparison<S>) -> Option<String> {
        None
    }
}

impl<S: Simulator> Comparison<S> {
    /// The mean of some measure of a plan's play-out, for the better plan and for the worse.
    pub fn means<F: RolloutModel<S>>(
        &self,
        rollouts: &F,
        measure: impl Fn(&[S::Action], &F::Future) -> f64,
    ) -> [f64; 2] {
        let mut sums = [0.0; 2];
        for future in self.seeds.iter().map(|seed| rollouts.imagine(*seed)) {
            sums[0] += measure(&self.better, &future);
            sums[1] += measure(&self.worse, &future);
        }
        sums.map(|sum| sum / self.seeds.len() as f64)
    }
}

/// The first action of the plan with the best mean outcome.
pub fn best_action<S: Searchable>(view: &S::View, options: BotOptions) -> S::Action {
    let rollouts = S::RolloutModel::new(view, options.without);
    best_of::<S>(&rollouts, view, rollouts.plans(view), options.budget).swap_remove(0)
}

/// Picks the best of `plans`. Returns the idle action if there are none.
pub fn best_of<S: Searchable>(
    rollouts: &S::RolloutModel,
    view: &S::View,
    plans: Vec<Plan<S>>,
    budget: u32,
) -> Plan<S> {
    let budget = if rollouts.is_exact(view) { 1 } else { budget };
    let mut candidates: Vec<(f64, Plan<S>)> = plans.into_iter().map(|plan| (0.0, plan)).collect();
    let mut imagined = 0;
    for (round, survivors) in SURVIVORS.into_iter().chain([1]).enumerate() {
        while candidates.len() > 1 && imagined < budget.div_ceil(1 << (SURVIVORS.len() - round)) {
            let future =
                rollouts.imagine(Seed::imagined(SeedDomain::Search, view.current_step(), imagined));
            for (total, plan) in &mut candidates {
                *total += rollouts.outcome(view, plan, &future);
            }
            imagined += 1;
        }
        candidates.sort_by(|a, b| b.0.total_cmp(&a.0));
        candidates.truncate(survivors);
    }
    candidates.pop().map_or_else(|| vec![S::idle()], |(_, plan)| plan)
}
