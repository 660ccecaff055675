//! Business strategy's dialect, in which every reply is a bare observation.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::common::{TaskList, read_loosely, task_list};
use crate::agent::{Bot, BotOptions};
use crate::analysis::eval;
use crate::game::Position;
use crate::server::api::Api;
use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::messages::Empty;
use crate::server::session::{Attempt, Outcome, Session};
use crate::sim::registry::AnySetup;
use crate::sim::strategy::Strategy;
use crate::sim::{Setup, TaskInfo, Wire, Words};

type Observation = <Strategy as Wire>::Observation;

#[derive(Serialize, JsonSchema)]
pub struct Aim {
    max_quarters: u32,
    success_metric: String,
}

#[derive(Serialize, JsonSchema)]
struct Baseline {
    /// By task, each on its official seed.
    baseline_scores: BTreeMap<&'static str, f64>,
    agent: &'static str,
}

impl Dialect for Strategy {
    type Sim = Self;
    type Opening = Observation;
    type Stepped = Observation;
    type Reward = f64;
    type State = Observation;
    type Metadata = Empty;
    type Tasks = TaskList<Aim>;

    const HAS_EPISODE_PER_TASK: bool = true;
    const STEP_STARTS_EPISODE: bool = true;

    fn opening(session: &Session<Self>) -> Observation {
        session.observe(&Outcome::default())
    }

    fn read_own_action(body: Value) -> Result<Attempt<Self>, Fault> {
        read_loosely::<Self>(body, &["action", "amount"])
    }

    fn own_step(session: &mut Session<Self>, attempt: Attempt<Self>) -> Result<Observation, Fault> {
        let refusal = session.step(attempt).error;
        let mut observation = Self::state(session);
        observation.message = refusal.unwrap_or(observation.message);
        Ok(observation)
    }

    fn state(session: &Session<Self>) -> Observation {
        session.observe(&Outcome::default())
    }

    fn metadata(_: &Session<Self>, _: &Outcome) -> Empty {
        Empty {}
    }

    fn example_action() -> Value {
        json!({"action": "increase_marketing", "amount": 5000})
    }

    fn difficulty(task: &TaskInfo) -> &'static str {
        match task.name() {
            "survive" => "easy",
            "grow_market_share" => "medium",
            _ => "hard",
        }
    }

    fn tasks() -> TaskList<Aim> {
        task_list::<Self, _>(|setup| Aim {
            max_quarters: setup.task.max_steps,
            success_metric: Self::goal(Position::new(setup, setup.task.official_seed).view()),
        })
    }
}

pub fn own_routes(api: &mut Api<Strategy>) {
    api.get("/baseline", "What the rule-based agent scores", |_, _| Ok(baseline()));
}

fn baseline() -> Baseline {
    let bot = Bot::Heuristic;
    let score = |setup: Setup<Strategy>| {
        let task = setup.task;
        let game =
            eval::play(&AnySetup::Strategy(setup), bot, BotOptions::default(), task.official_seed);
        (task.short_id(), game.score)
    };
    Baseline { baseline_scores: Setup::listed().map(score).collect(), agent: bot.name() }
}
