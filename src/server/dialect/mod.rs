//! What each simulator says over HTTP in its own way, for the programs that were written to it.

mod perishables;
mod store;
mod strategy;
mod supply;
mod warehouse;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use super::api::{Api, Reply};
use super::fault::Fault;
use super::lanes::Lane;
use super::messages::Empty;
use super::session::{Attempt, Outcome, Session, read_attempt};
use crate::agent::Playable;
use crate::sim::fields::Flaw;
use crate::sim::{Seed, Setup, TaskInfo, Wire};

pub trait Dialect: Playable {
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
    /// Whether a caller has an episode of each task at once, and says which it means in each call.
    const HAS_EPISODE_PER_TASK: bool = false;
    const STEP_STARTS_EPISODE: bool = false;
    const RESET_LANE: Lane = Lane::Quick;

    /// Does at reset the slow work that would otherwise fall to some step.
    fn prepare(_view: &Self::View) {}

    fn opening(session: &Session<Self>) -> Self::Opening;

    fn read_own_action(body: Value) -> Result<Attempt<Self>, Fault> {
        Ok(read_attempt::<Self>(&body)?)
    }

    fn own_step(
        session: &mut Session<Self>,
        attempt: Attempt<Self>,
    ) -> Result<Self::Stepped, Fault>;

    fn state(session: &Session<Self>) -> Self::State;

    fn metadata(session: &Session<Self>, outcome: &Outcome) -> Self::Metadata;

    fn example_action() -> Value;

    /// A JSON Schema of every form of action. Models are shown the narrower [`Wire::action_schema`].
    fn accepted_actions() -> Value {
        Self::action_schema()
    }

    /// What clients call a task.
    fn task_id(task: &TaskInfo) -> &'static str {
        task.name()
    }

    /// In place of the official seed, for a reset that gives none.
    fn unasked_seed() -> Option<Seed> {
        None
    }

    /// `easy`, `medium`, `hard` or `expert`.
    fn difficulty(task: &TaskInfo) -> &'static str {
        task.name()
    }

    fn tasks() -> Self::Tasks;

    /// Declares the routes that only this simulator has.
    fn declare(_api: &mut Api<Self>) {}
}

/// A step's reply in the manner of Gym.
#[derive(Serialize, JsonSchema)]
pub struct Transition<Observation, Reward, Info> {
    observation: Observation,
    reward: Reward,
    done: bool,
    info: Info,
}

#[derive(Serialize, JsonSchema)]
pub struct TaskList<More = Empty> {
    tasks: Vec<Listed<More>>,
    action_schema: Value,
}

#[derive(Serialize, JsonSchema)]
struct Listed<More> {
    id: &'static str,
    version: u32,
    name: &'static str,
    difficulty: &'static str,
    description: &'static str,
    max_steps: u32,
    #[serde(flatten)]
    more: More,
}

fn task_list<S: Dialect, More>(more: fn(&Setup<S>) -> More) -> TaskList<More> {
    let listed = |setup @ Setup { task, .. }: Setup<S>| Listed {
        id: S::task_id(task),
        version: task.version,
        name: task.title,
        difficulty: S::difficulty(task),
        description: task.description,
        max_steps: task.max_steps,
        more: more(&setup),
    };
    TaskList { tasks: Setup::listed().map(listed).collect(), action_schema: S::accepted_actions() }
}

/// Reads the `fields` of a body as an action and ignores the rest. The first field names the
/// action, and an unknown name there is a refusal where any other fault breaks the schema.
fn read_loosely<S: Wire>(mut body: Value, fields: &[&str]) -> Result<Attempt<S>, Fault> {
    if let Some(object) = body.as_object_mut() {
        object.retain(|key, _| fields.contains(&key.as_str()));
    }
    read_attempt::<S>(&body).map_err(|error| {
        let is_unknown_name =
            error.flaw == Flaw::Invalid && error.path == fields[..1] && body[fields[0]].is_string();
        if is_unknown_name { Fault::Refused(error.to_string()) } else { error.into() }
    })
}

/// A schema in which every field may be left out.
fn all_optional(mut schema: Value) -> Value {
    if let Some(schema) = schema.as_object_mut() {
        schema.shift_remove("required");
    }
    schema
}
