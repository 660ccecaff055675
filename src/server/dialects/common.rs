//! Replies and readers that several dialects share.

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::Value;

use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::messages::Empty;
use crate::server::session::{Attempt, read_attempt};
use crate::sim::fields::Flaw;
use crate::sim::{Setup, Wire};

/// A step's reply in the manner of Gym.
#[derive(Serialize, JsonSchema)]
pub struct Transition<Observation, Reward, Info> {
    pub observation: Observation,
    pub reward: Reward,
    pub done: bool,
    pub info: Info,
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

pub fn task_list<D: Dialect, More>(more: fn(&Setup<D::Sim>) -> More) -> TaskList<More> {
    let listed = |setup @ Setup { task, .. }: Setup<D::Sim>| Listed {
        id: D::task_id(task),
        version: task.version,
        name: task.title,
        difficulty: D::difficulty(task),
        description: task.description,
        max_steps: task.max_steps,
        more: more(&setup),
    };
    TaskList { tasks: Setup::listed().map(listed).collect(), action_schema: D::accepted_actions() }
}

/// Reads the `fields` of a body as an action and ignores the rest. The first field names the
/// action. An unknown name gives [`Fault::Refused`], and any other error gives [`Fault::Invalid`].
pub fn read_loosely<S: Wire>(mut body: Value, fields: &[&str]) -> Result<Attempt<S>, Fault> {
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
pub fn all_optional(mut schema: Value) -> Value {
    if let Some(schema) = schema.as_object_mut() {
        schema.shift_remove("required");
    }
    schema
}
