//! The planner's move, with what it expects of it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::gain::Gain;
use crate::agent::planner::{self, RolloutModel};
use crate::agent::{Bot, BotOptions, Playable};
use crate::sim::Seed;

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
        let options = BotOptions::default();
        let rollouts = S::RolloutModel::new(state, options.without);
        let plan = planner::best_of(&rollouts, state, rollouts.plans(state), options.budget);
        let action = &plan[0];
        let mut reason = state.explain(action);
        if *action != S::idle() && S::HAS_CHANCE {
            let (status, idle) = (state.status(), [S::idle()]);
            let gain = Gain::measure(&rollouts, state, &plan, &idle, options.budget);
            reason += &if gain.amount() > gain.sample.standard_error() {
                let unit = if status.profit_target.is_some() { "profit" } else { "score" };
                let cause = gain.further_cause().map_or_else(String::new, |it| format!(" {it}"));
                format!(
                    " Expect about {} more {unit} than from doing nothing.{cause}",
                    status.amount(gain.amount())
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
        let action = bot.act(state, BotOptions::default(), seed);
        let has_reason = bot == Bot::Heuristic && action != S::idle();
        let reason = if has_reason { state.explain(&action) } else { String::new() };
        Self { action: json!(action), order: state.describe(&action), reason, plan: vec![] }
    }
}
