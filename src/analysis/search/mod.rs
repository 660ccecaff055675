//! Hints and reviews for the simulators whose planner is the shared search.

mod assessment;
mod expectation;
mod gain;
mod words;

use super::Hint;
use super::coach::{Coach, Fortune};
use super::review::Judgement;
use crate::agent::Without;
use crate::agent::planner::{RolloutModel, Searchable};
use crate::game::Game;
use assessment::Assessment;
pub use expectation::{luck_of_step, planner_expects};

impl<S: Searchable> Coach for S {
    fn hint(view: &S::View) -> Hint {
        words::hint::<S>(view)
    }

    fn judge(view: &S::View, action: &S::Action, budget: u32) -> Judgement {
        words::judge::<S>(view, action, budget)
    }

    fn losses(view: &S::View, action: &S::Action, budget: u32) -> Vec<(S::Mistake, f64)> {
        let rollouts = S::RolloutModel::new(view, Without::default());
        let loss = Assessment::<S>::of(&rollouts, view, action, budget).loss;
        loss.map(|loss| (loss.mistake, loss.amount)).into_iter().collect()
    }

    fn fortune(game: &Game<S>, budget: u32, on_progress: &mut dyn FnMut(f64)) -> Fortune {
        let mut luck = 0.0;
        game.retrace(|before, action, after| {
            luck += luck_of_step::<S>(before, action, after, budget)
        });
        let [expected, result] = planner_expects(game, budget, on_progress);
        Fortune { expected, luck, result }
    }
}
