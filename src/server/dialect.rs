//! The shapes of a simulator's HTTP requests and replies. The implementations are in `dialects`.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::fault::Fault;
use super::lanes::Lane;
use super::session::{Attempt, Outcome, Session, read_attempt};
use crate::agent::Playable;
use crate::sim::{Seed, Simulator, TaskInfo, Wire};

/// What a route may answer with.
pub trait Reply: Serialize + JsonSchema + 'static {}
impl<T: Serialize + JsonSchema + 'static> Reply for T {}

pub trait Dialect: Send + Sync + 'static {
    /// The simulator that speaks it.
    type Sim: Playable;

    /// The answer to `POST /reset`.
    type Opening: Reply;
    /// The answer to `POST /step`, and the reward in it.
    type Stepped: Reply;
    type Reward: Reply;
    /// What `GET /state` holds beside `episode_id` and `step_count`.
    type State: Reply;
    /// What OpenEnv's envelope carries as `metadata`, unless the observation has its own.
    type Metadata: Reply;
    /// The answer to `GET /tasks`.
    type Tasks: Reply;

    /// Other ids for tasks, each with the task's name.
    const ALIASES: &'static [(&'static str, &'static str)] = &[];
    /// Whether a caller has a separate episode for each task, and chooses one in each call.
    const HAS_EPISODE_PER_TASK: bool = false;
    const STEP_STARTS_EPISODE: bool = false;
    const RESET_LANE: Lane = Lane::Quick;

    /// Does slow work at the reset, so that no step has to.
    fn prepare(_view: &<Self::Sim as Simulator>::View) {}

    fn opening(session: &Session<Self::Sim>) -> Self::Opening;

    fn read_own_action(body: Value) -> Result<Attempt<Self::Sim>, Fault> {
        Ok(read_attempt::<Self::Sim>(&body)?)
    }

    fn own_step(
        session: &mut Session<Self::Sim>,
        attempt: Attempt<Self::Sim>,
    ) -> Result<Self::Stepped, Fault>;

    fn state(session: &Session<Self::Sim>) -> Self::State;

    fn metadata(session: &Session<Self::Sim>, outcome: &Outcome) -> Self::Metadata;

    fn example_action() -> Value;

    /// A JSON Schema of every accepted action. Models see the narrower [`Wire::action_schema`].
    fn accepted_actions() -> Value {
        Self::Sim::action_schema()
    }

    /// The id by which clients know a task.
    fn task_id(task: &TaskInfo) -> &'static str {
        task.short_id()
    }

    /// The seed for a reset that gives none. `None` means the task's official seed.
    fn default_seed() -> Option<Seed> {
        None
    }

    /// `easy`, `medium`, `hard` or `expert`.
    fn difficulty(task: &TaskInfo) -> &'static str {
        match task.name() {
            name @ ("easy" | "hard" | "expert") => name,
            _ => "medium",
        }
    }

    fn tasks() -> Self::Tasks;
}
