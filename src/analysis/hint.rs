//! A bot's suggested move, with the reason for it.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Coach, bot_move};
use crate::agent::{Bot, BotOptions, Playable};
use crate::game::Position;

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
    pub(super) fn of_plan<S: Playable>(view: &S::View, plan: &[S::Action], reason: String) -> Self {
        let (action, order) = (json!(plan[0]), S::describe(view, &plan[0]));
        Self { action, order, reason, plan: plan.iter().map(|action| json!(action)).collect() }
    }

    /// Any bot's move. Only the planner and the heuristic give a reason.
    pub fn of_bot<S: Coach>(position: &Position<S>, bot: Bot) -> Self {
        let view = position.view();
        if bot == Bot::Planner {
            return S::hint(view);
        }
        let action = bot_move(bot, position, BotOptions::default());
        let has_reason = bot == Bot::Heuristic && action != S::idle();
        let reason = if has_reason { S::explain(view, &action) } else { String::new() };
        Self { plan: vec![], ..Self::of_plan::<S>(view, &[action], reason) }
    }
}
