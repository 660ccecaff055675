//! A bot's suggested move, with the reason for it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::gain::Gain;
use crate::agent::planner::{self, RolloutModel};
use crate::agent::{Bot, BotOptions, Playable};
use crate::sim::{BotSeed, View};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hint {
    pub action: Value,
    /// The action in words.
    pub order: String,
    /// What it is expected to gain, and why.
    pub reason: String,
    /// The whole plan, starting with `action`. It is empty for bots other than the planner.
    pub plan: Vec<Value>,
}

impl Hint {
    fn of_planner<S: Playable>(view: &S::View) -> Self {
        let options = BotOptions::default();
        let rollouts = S::RolloutModel::new(view, options.without);
        let plan = planner::best_of::<S>(&rollouts, view, rollouts.plans(view), options.budget);
        let action = &plan[0];
        let mut reason = S::explain(view, action);
        if *action != S::idle() && S::HAS_CHANCE {
            let (status, idle) = (view.status(), vec![S::idle()]);
            let gain = Gain::<S>::measure(&rollouts, view, plan.clone(), idle, options.budget);
            reason += &if gain.amount() > gain.sample.standard_error() {
                let unit = if status.profit_target.is_some() { "profit" } else { "score" };
                let cause = gain
                    .further_cause(&rollouts, view)
                    .map_or_else(String::new, |it| format!(" {it}"));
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
            order: S::describe(view, action),
            reason,
            plan: plan.iter().map(|action| json!(action)).collect(),
        }
    }

    /// Any bot's move. Only the planner and the heuristic give a reason.
    pub fn of_bot<S: Playable>(view: &S::View, bot: Bot, seed: BotSeed) -> Self {
        if bot == Bot::Planner {
            return Self::of_planner::<S>(view);
        }
        let action = bot.act::<S>(view, BotOptions::default(), seed);
        let has_reason = bot == Bot::Heuristic && action != S::idle();
        let reason = if has_reason { S::explain(view, &action) } else { String::new() };
        Self { action: json!(action), order: S::describe(view, &action), reason, plan: vec![] }
    }
}
