//! What the planner would expect from a position, and what chance added to a step.

use super::gain::Gain;
use crate::agent::planner::{self, RolloutModel, Searchable};
use crate::agent::{BotOptions, Without};
use crate::analysis::stats::Sample;
use crate::game::Game;
use crate::sim::{Seed, SeedDomain, View};

/// The planner's expected result is estimated from about this many steps, and at least one game.
const STEPS_OF_PLANNER: u32 = 80;
/// The most steps that the planner plays from a position, unless the player played more.
const MAX_STEPS: u32 = 100;
/// A sample of fewer steps is not extrapolated: it shows only how the planner plays an opening.
const MIN_STEPS_TO_EXTEND: u32 = 24;
/// The routine (the quick policy that rollouts follow) plays about this many steps from a position.
const STEPS_OF_ROUTINE: u32 = 300_000;
const MAX_ROUTINE_GAMES: u32 = 1000;
/// Two positions are compared on at least this many of the routine's games.
const GAMES_TO_COMPARE: u32 = 200;

/// How much better the actual view after an action is than the other views it could have led to.
/// Those are sampled by the real rules and valued in the same way, so the mean luck is exactly 0.
pub fn luck_of_step<S: Searchable>(
    before: &S::View,
    action: &S::Action,
    after: &S::View,
    futures: u32,
) -> f64 {
    let (rollouts, step) =
        (S::RolloutModel::new(before, Without::default()), before.current_step());
    let surprise = |index: u32| {
        let seed = Seed::imagined(SeedDomain::Alternative, step, index);
        let mut other = S::sample(before, seed);
        other.step(action, seed).expect("it was legal");
        let future = rollouts.imagine(Seed::imagined(SeedDomain::Check, step, index));
        rollouts.outcome(after, &[], &future) - rollouts.outcome(other.view(), &[], &future)
    };
    (0..if S::HAS_CHANCE { futures } else { 0 }).map(surprise).collect::<Sample>().mean()
}

/// The planner's mean result from a game's opening, and from its current position. The work is
/// bounded by the moves that were played, however long or large the rest of the game is. `on_progress` is
/// called with the fraction of the work that is done.
pub fn planner_expects<S: Searchable>(
    game: &Game<S>,
    budget: u32,
    on_progress: &mut dyn FnMut(f64),
) -> [f64; 2] {
    let (effort, moves) =
        (S::RolloutModel::effort(game.opening().view()), game.turns().len() as u32);
    let allowance = (MAX_STEPS / effort).max(moves);
    let mut estimator = Estimator::<S> {
        opening: game.opening().view(),
        budget,
        effort,
        allowance,
        later_gain: None,
        whole_routine: None,
    };
    let first_part = if game.view().is_over() || moves == 0 { 1.0 } else { 0.5 };
    let opening =
        estimator.estimate(game.opening().view(), &mut |done| on_progress(done * first_part));
    if moves == 0 {
        return [opening; 2];
    }
    [opening, estimator.estimate(game.view(), &mut |done| on_progress(0.5 + done / 2.0))]
}

struct Estimator<'a, S: Searchable> {
    opening: &'a S::View,
    budget: u32,
    effort: u32,
    /// The most steps that the planner may play from one position.
    allowance: u32,
    /// What the planner gains over its routine in an ordinary step. It is measured once, so that
    /// its error cancels when two positions of one game are compared.
    later_gain: Option<f64>,
    /// The routine's mean result from the opening, which is measured once for the same reason.
    whole_routine: Option<f64>,
}

impl<S: Searchable> Estimator<'_, S> {
    fn estimate(&mut self, view: &S::View, on_progress: &mut dyn FnMut(f64)) -> f64 {
        let status = view.status();
        let mean = if status.done {
            return status.result();
        } else if steps_left(view) <= self.allowance || !S::HAS_CHANCE {
            self.by_whole_games(view, on_progress)
        } else {
            self.routine_result(view) + self.gain_over_routine(view, on_progress)
        };
        // An estimate from a few games can fall outside the range of a score.
        if status.profit_target.is_some() { mean } else { mean.clamp(0.0, 1.0) }
    }

    /// Plays whole imagined games. Subtracting their luck makes a few games as precise as many.
    fn by_whole_games(&self, start: &S::View, on_progress: &mut dyn FnMut(f64)) -> f64 {
        let (steps, options) =
            (steps_left(start), BotOptions { budget: self.budget, ..BotOptions::default() });
        let games = if S::HAS_CHANCE { STEPS_OF_PLANNER.min(self.allowance) / steps } else { 1 };
        let games = games.max(1);
        let play = |game: u32| {
            let (mut state, mut luck) = (S::sample(start, imagined_game(game)), 0.0);
            while !state.view().is_over() {
                let before = state.view().clone();
                let action = S::planner(&before, options);
                play_imagined(&mut state, &action, game);
                luck += luck_of_step::<S>(&before, &action, state.view(), self.budget);
                let played = game * steps + state.view().current_step() - start.current_step();
                on_progress(f64::from(played) / f64::from(games * steps));
            }
            state.view().status().result() - luck
        };
        (0..games).map(play).collect::<Sample>().mean()
    }

    /// The mean result of the planner's routine, which needs no search and so plays quickly.
    fn routine_result(&mut self, view: &S::View) -> f64 {
        let (opening, last_step) = (self.opening, view.status().last_step);
        let whole = self.whole_routine.unwrap_or_else(|| self.routine_until(opening, last_step, 1));
        self.whole_routine = Some(whole);
        if view.current_step() == 0 {
            return whole;
        }
        // There may be time for only a few whole games, and their error would hide what the moves
        // did. So the position is compared with the opening on many games that stop sooner.
        let until = view.current_step() + STEPS_OF_ROUTINE / (GAMES_TO_COMPARE * self.effort);
        if until >= last_step {
            return self.routine_until(view, last_step, GAMES_TO_COMPARE);
        }
        let [here, there] =
            [view, opening].map(|it| self.routine_until(it, until, GAMES_TO_COMPARE));
        whole + here - there
    }

    fn routine_until(&self, view: &S::View, step: u32, fewest_games: u32) -> f64 {
        let rollouts = S::RolloutModel::until(view, step);
        let games = STEPS_OF_ROUTINE / ((step - view.current_step()) * self.effort);
        let play = |game: u32| {
            let future = rollouts.imagine(Seed::imagined(SeedDomain::WholeGame, 1, game));
            rollouts.outcome(view, &[], &future)
        };
        (0..games.clamp(fewest_games, MAX_ROUTINE_GAMES)).map(play).collect::<Sample>().mean()
    }

    /// The sum of what each of the planner's moves gains over the routine's. Only the first steps
    /// are played. The gain of the later steps is extrapolated from the second half of those.
    fn gain_over_routine(&mut self, start: &S::View, on_progress: &mut dyn FnMut(f64)) -> f64 {
        let mut state = S::sample(start, imagined_game(0));
        let (mut gains, steps) = (vec![], self.allowance.div_ceil(3));
        while !state.view().is_over() && gains.len() < steps as usize {
            let view = state.view();
            let rollouts = S::RolloutModel::new(view, Without::default());
            let plan = planner::best_of::<S>(&rollouts, view, rollouts.plans(view), self.budget);
            let action = plan[0].clone();
            let gain =
                Gain::<S>::measure(&rollouts, view, vec![action.clone()], vec![], self.budget);
            gains.push(gain.sample.mean());
            play_imagined(&mut state, &action, 0);
            on_progress(gains.len() as f64 / f64::from(steps));
        }
        let sampled: f64 = gains.iter().sum();
        if state.view().is_over() || steps < MIN_STEPS_TO_EXTEND {
            return sampled;
        }
        let second_half: Sample = gains[gains.len() / 2..].iter().copied().collect();
        let later_gain = *self.later_gain.get_or_insert(second_half.mean().max(0.0));
        sampled + later_gain * f64::from(steps_left(state.view()))
    }
}

fn steps_left(view: &impl View) -> u32 {
    let status = view.status();
    status.last_step.saturating_sub(status.step).max(1)
}

fn play_imagined<S: Searchable>(state: &mut S, action: &S::Action, game: u32) {
    state.step(action, imagined_game(game)).expect("the planner's moves are legal");
}

fn imagined_game(game: u32) -> Seed {
    Seed::imagined(SeedDomain::WholeGame, 0, game)
}
