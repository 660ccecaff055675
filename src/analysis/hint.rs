//! The planner's move, with what it expects of it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::stats::Sample;
use crate::agent::planner::{self, Foresight};
use crate::agent::{Bot, Playable, Terms};
use crate::sim::{Imagining, Seed};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub action: Value,
    /// The action in words.
    pub order: String,
    /// What it is expected to gain, and why.
    pub reason: String,
    /// The actions that are meant to follow, the first included.
    pub plan: Vec<Value>,
}

impl Hint {
    fn for_state<S: Playable>(state: &S) -> Self {
        let terms = Terms::default();
        let foresight = S::Foresight::new(state, terms.without);
        let plan = planner::best_of(&foresight, state, foresight.plans(state), terms.budget);
        let action = &plan[0];
        let mut reason = state.explain(action);
        if *action != S::idle() && S::HAS_CHANCE {
            let gain = advantage(&foresight, state, &plan, &[S::idle()], terms.budget);
            reason += &if gain.mean() > gain.standard_error() {
                let standing = state.standing();
                let unit = if standing.profit_target.is_some() { "profit" } else { "score" };
                format!(
                    " Expect about {} more {unit} than from doing nothing.",
                    standing.amount(gain.mean())
                )
            } else {
                " It is only a little better than doing nothing.".into()
            };
        }
        Self {
            action: json!(action),
            order: state.describe(action),
            reason,
            plan: plan.iter().map(|action| json!(action)).collect(),
        }
    }

    /// Any bot's move. Only those that have reasons give one.
    pub fn of_bot<S: Playable>(state: &S, bot: Bot, seed: Seed) -> Self {
        if bot == Bot::Planner {
            return Self::for_state(state);
        }
        let action = bot.act(state, Terms::default(), seed);
        let has_reason = bot == Bot::Heuristic && action != S::idle();
        let reason = if has_reason { state.explain(&action) } else { String::new() };
        Self { action: json!(action), order: state.describe(&action), reason, plan: vec![] }
    }
}

/// How much better `plan` does than `other`. It is measured on futures that the planner's search
/// did not see, since the winner of a search looks better than it is on the futures that chose it.
pub fn advantage<S: Playable>(
    foresight: &S::Foresight,
    state: &S,
    plan: &[S::Action],
    other: &[S::Action],
    futures: u32,
) -> Sample {
    let difference = |index: u32| {
        let future =
            foresight.imagine(Seed::imagined(Imagining::Check, state.current_step(), index));
        foresight.outcome(state, plan, &future) - foresight.outcome(state, other, &future)
    };
    (0..if S::HAS_CHANCE { futures } else { 1 }).map(difference).collect()
}
