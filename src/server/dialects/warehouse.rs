//! The warehouse's dialect.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::common::{TaskList, Transition, read_loosely, task_list};
use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::lanes::Lane;
use crate::server::messages::{Empty, Envelope};
use crate::server::session::{Attempt, Outcome, Session};
use crate::sim::warehouse::Warehouse;
use crate::sim::{TaskInfo, Wire};

type Observation = <Warehouse as Wire>::Observation;

#[derive(Serialize, JsonSchema)]
pub struct Info {
    score: f64,
}

#[derive(Serialize, JsonSchema)]
pub struct WarehouseState {
    #[serde(flatten)]
    observation: Observation,
    total_reward: f64,
    done: bool,
}

impl Dialect for Warehouse {
    type Sim = Self;
    type Opening = Envelope<Self>;
    type Stepped = Transition<Observation, f64, Info>;
    type Reward = f64;
    type State = WarehouseState;
    type Metadata = Info;
    type Tasks = TaskList;

    const RESET_LANE: Lane = Lane::Search;

    /// Finds par (the fewest steps possible) early. The score needs it, and it takes milliseconds.
    fn prepare(game: &Self) {
        game.floor.par();
    }

    fn opening(session: &Session<Self>) -> Envelope<Self> {
        Envelope::for_http(session, &Outcome::default())
    }

    fn read_own_action(body: Value) -> Result<Attempt<Self>, Fault> {
        read_loosely::<Self>(body, &["action"])
    }

    fn own_step(
        session: &mut Session<Self>,
        attempt: Attempt<Self>,
    ) -> Result<Self::Stepped, Fault> {
        session.ensure_not_over()?;
        let outcome = session.step(attempt);
        Ok(Transition {
            observation: session.observe(&outcome),
            reward: outcome.reward,
            done: session.is_done(),
            info: Self::metadata(session, &outcome),
        })
    }

    fn state(session: &Session<Self>) -> WarehouseState {
        WarehouseState {
            observation: session.observe(&Outcome::default()),
            total_reward: session.total_reward,
            done: session.is_done(),
        }
    }

    fn metadata(session: &Session<Self>, _: &Outcome) -> Info {
        Info { score: session.score() }
    }

    fn example_action() -> Value {
        json!({"action": "move_forward"})
    }

    fn difficulty(task: &TaskInfo) -> &'static str {
        match task.name() {
            "easy_single_pick" => "easy",
            "medium_multi_item" | "obstacle_course" => "medium",
            "budget_run" | "gauntlet" => "expert",
            _ => "hard",
        }
    }

    fn tasks() -> TaskList {
        task_list::<Self, _>(|_| Empty {})
    }
}
