//! The messages that OpenEnv itself defines, which are alike for every simulator.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::Serialize;
use serde_json::{Value, json};

use super::dialect::Dialect;
use super::session::{Attempt, Outcome, Session, read_attempt};
use crate::sim::fields::Fields;
use crate::sim::{InputError, Seed};

const MAX_EPISODE_ID_CHARS: usize = 255;
/// These go beside an observation, never in it.
const ENVELOPE_KEYS: [&str; 2] = ["reward", "done"];

/// Any other key is ignored.
#[derive(JsonSchema)]
pub struct Reset<'a> {
    /// Also read as `task_id`.
    pub task: Option<&'a str>,
    #[schemars(with = "Option<u64>", range(max = Seed::MAX))]
    pub seed: Option<Seed>,
    /// Comes back in the state. One is made up if none is given.
    #[schemars(length(max = MAX_EPISODE_ID_CHARS))]
    pub episode_id: Option<&'a str>,
    #[schemars(skip)]
    pub scenario: Option<&'a Value>,
}

/// OpenEnv's reply to a reset or a step.
#[derive(Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "")]
pub struct Envelope<S: Dialect> {
    observation: Observed<S>,
    reward: f64,
    done: bool,
    /// The observation's own, unless that is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Value>,
}

/// A simulator's observation with `metadata`, and without what the envelope carries.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Observed<S>(Value, #[serde(skip)] PhantomData<S>);

#[derive(Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "")]
pub struct State<S: Dialect> {
    /// Null before the first reset, when the simulator's own fields are absent too.
    episode_id: Option<String>,
    step_count: u32,
    #[serde(flatten)]
    own: Option<S::State>,
}

/// An object with no fields.
#[derive(Serialize, JsonSchema)]
pub struct Empty {}

/// The task that a request names, under either key.
pub fn named_task(fields: Fields<'_>) -> Result<Option<&str>, InputError> {
    Ok(fields.get("task").text()?.or(fields.get("task_id").text()?))
}

/// Reads an action, past the `task` that some simulators' clients put in it.
pub fn read_action<S: Dialect>(mut json: Value) -> Result<Attempt<S>, InputError> {
    if let Some(fields) = json.as_object_mut().filter(|_| S::HAS_EPISODE_PER_TASK) {
        fields.swap_remove("task");
    }
    read_attempt::<S>(&json)
}

impl<'a> Reset<'a> {
    pub fn read(json: &'a Value) -> Result<Self, InputError> {
        let fields = Fields::of(json, "a reset")?;
        let wanted = format_args!("text of at most {MAX_EPISODE_ID_CHARS} characters");
        let episode_id = fields.get("episode_id").read(wanted, |id| {
            id.as_str().filter(|id| id.chars().count() <= MAX_EPISODE_ID_CHARS)
        })?;
        Ok(Self {
            task: named_task(fields)?,
            seed: fields.get("seed").seed()?,
            episode_id,
            scenario: fields.get("scenario").value,
        })
    }
}

impl<S: Dialect> Envelope<S> {
    pub fn of(session: &Session<S>, outcome: &Outcome) -> Self {
        let mut observation = json!(session.observe(outcome));
        if let Some(fields) = observation.as_object_mut() {
            fields.retain(|key, _| !ENVELOPE_KEYS.contains(&key.as_str()));
            fields.entry("metadata").or_insert_with(|| json!(S::metadata(session, outcome)));
        }
        Self {
            metadata: Some(observation["metadata"].clone()).filter(|found| *found != json!({})),
            observation: Observed(observation, PhantomData),
            reward: outcome.reward,
            done: session.is_done(),
        }
    }

    /// Tells what was ignored or rounded in a scenario.
    pub fn with_notes(mut self, notes: Vec<String>) -> Self {
        if !notes.is_empty() {
            self.observation.0["metadata"]["notes"] = notes.into();
            self.metadata = Some(self.observation.0["metadata"].clone());
        }
        self
    }

    /// Over HTTP, empty metadata is null where a socket leaves it out.
    pub fn for_http(session: &Session<S>, outcome: &Outcome) -> Self {
        let mut envelope = Self::of(session, outcome);
        envelope.metadata.get_or_insert(Value::Null);
        envelope
    }
}

impl<S: Dialect> JsonSchema for Observed<S> {
    fn schema_name() -> Cow<'static, str> {
        "OpenEnvObservation".into()
    }

    /// It allows the envelope's keys, since clients merge them in before they validate.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = S::Observation::json_schema(generator);
        if let Some(Value::Array(required)) = schema.get_mut("required") {
            required.retain(|key| ENVELOPE_KEYS.iter().all(|outside| key != outside));
        }
        if let Some(Value::Object(fields)) = schema.get_mut("properties") {
            fields
                .entry("metadata")
                .or_insert_with(|| generator.subschema_for::<S::Metadata>().into());
            fields.insert("reward".into(), json!({"type": "number"}));
            fields.insert("done".into(), json!({"type": "boolean"}));
        }
        schema
    }
}

impl<S: Dialect> State<S> {
    pub fn of(session: Option<&Session<S>>) -> Self {
        Self {
            episode_id: session.map(|session| session.episode_id.clone()),
            step_count: session.map_or(0, |session| session.state.current_step()),
            own: session.map(S::state),
        }
    }
}
