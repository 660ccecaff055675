//! The messages that OpenEnv itself defines, which are the same for every simulator.

use std::borrow::Cow;
use std::marker::PhantomData;

use schemars::{JsonSchema, Schema, SchemaGenerator};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::dialect::Dialect;
use super::session::{Attempt, Outcome, Session, read_attempt};
use crate::sim::fields::{Fields, quoted};
use crate::sim::{InputError, Seed, TaskInfo, View, Wire, split_version};

const MAX_EPISODE_ID_CHARS: usize = 255;
/// These go beside an observation, never in it.
const ENVELOPE_KEYS: [&str; 2] = ["reward", "done"];
const RESET_KEYS: [&str; 6] = ["task", "task_id", "seed", "episode_id", "scenario", "prompt"];
const MAX_KEYS_NAMED: usize = 10;

/// Any other key is ignored, and named in the reply's `metadata.notes`.
#[derive(JsonSchema)]
pub struct Reset<'a> {
    /// Also read as `task_id`.
    pub task: Option<&'a str>,
    #[schemars(with = "Option<u64>", range(max = Seed::MAX))]
    pub seed: Option<Seed>,
    /// Comes back in the state. One is made up if none is given.
    #[schemars(length(max = MAX_EPISODE_ID_CHARS))]
    pub episode_id: Option<&'a str>,
    /// Puts the text that the built-in model agent would get in each `metadata.prompt` of OpenEnv's envelope.
    pub prompt: Option<bool>,
    #[schemars(skip)]
    pub scenario: Option<&'a Value>,
}

/// OpenEnv's reply to a reset or a step.
#[derive(Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "")]
pub struct Envelope<D: Dialect> {
    observation: Observed<D>,
    reward: f64,
    done: bool,
    /// The observation's own, unless that is empty.
    #[serde(skip_serializing_if = "Option::is_none")]
    metadata: Option<Value>,
}

/// A simulator's observation with `metadata`, and without what the envelope carries.
#[derive(Serialize)]
#[serde(transparent)]
pub struct Observed<D>(Value, #[serde(skip)] PhantomData<D>);

#[derive(Serialize, JsonSchema)]
#[serde(bound = "")]
#[schemars(bound = "")]
pub struct State<D: Dialect> {
    /// Null before the first reset, when the simulator's own fields are absent too.
    episode_id: Option<String>,
    step_count: u32,
    #[serde(flatten)]
    own: Option<D::State>,
}

/// The reply to a reset, with `metadata.notes` if anything in the request was ignored or adjusted.
pub struct WithNotes<R>(pub R, pub Vec<String>);

/// An object with no fields.
#[derive(Serialize, JsonSchema)]
pub struct Empty {}

/// The task that a request names, under either key.
pub fn named_task(fields: Fields<'_>) -> Result<Option<&str>, InputError> {
    Ok(fields.get("task").text()?.or(fields.get("task_id").text()?))
}

/// Reads an action, ignoring the `task` field that some simulators' clients put in it.
pub fn read_action<D: Dialect>(mut json: Value) -> Result<Attempt<D::Sim>, InputError> {
    if let Some(fields) = json.as_object_mut().filter(|_| D::HAS_EPISODE_PER_TASK) {
        fields.swap_remove("task");
    }
    read_attempt::<D::Sim>(&json)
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
            prompt: fields.get("prompt").read("true or false", Value::as_bool)?,
            scenario: fields.get("scenario").value,
        })
    }

    /// Lists the parts of a reset that are ignored, since a misspelled key starts the wrong game.
    pub fn notes(json: &Value) -> Result<Vec<String>, InputError> {
        let (fields, mut notes) = (Fields::of(json, "a reset")?, vec![]);
        let mut unknown = fields.unknown(&RESET_KEYS);
        let mut named: Vec<String> = unknown.by_ref().take(MAX_KEYS_NAMED).map(quoted).collect();
        named.extend(Some(unknown.count()).filter(|n| *n > 0).map(|n| format!("and {n} more")));
        if !named.is_empty() {
            let (named, known) = (named.join(", "), RESET_KEYS.join(", "));
            notes.push(format!("Ignored: {named}. The fields of a reset are {known}."));
        }
        let [task, task_id, scenario] =
            ["task", "task_id", "scenario"].map(|key| fields.get(key).value);
        // The `run` command sends the custom task with a scenario, and that needs no note.
        let is_other_task = |id: &str| {
            id.rsplit('/').next().is_some_and(|name| split_version(name).0 != TaskInfo::CUSTOM)
        };
        if scenario.is_some() && named_task(fields)?.is_some_and(is_other_task) {
            notes.push("The task was ignored, because a scenario was given.".into());
        } else if task.zip(task_id).is_some_and(|(task, task_id)| task != task_id) {
            notes.push("Ignored: \"task_id\", because \"task\" was given too.".into());
        }
        Ok(notes)
    }
}

impl<D: Dialect> Envelope<D> {
    pub fn of(session: &Session<D::Sim>, outcome: &Outcome) -> Self {
        let mut observation = json!(session.observe(outcome));
        if let Some(fields) = observation.as_object_mut() {
            fields.retain(|key, _| !ENVELOPE_KEYS.contains(&key.as_str()));
            fields.entry("metadata").or_insert_with(|| json!(D::metadata(session, outcome)));
        }
        if session.sends_prompt {
            observation["metadata"]["prompt"] = session.prompt().into();
        }
        Self {
            metadata: Some(observation["metadata"].clone()).filter(|found| *found != json!({})),
            observation: Observed(observation, PhantomData),
            reward: outcome.reward,
            done: session.is_done(),
        }
    }

    /// Over HTTP, empty metadata is sent as null. Over a socket it is left out.
    pub fn for_http(session: &Session<D::Sim>, outcome: &Outcome) -> Self {
        let mut envelope = Self::of(session, outcome);
        envelope.metadata.get_or_insert(Value::Null);
        envelope
    }
}

impl<D: Dialect> JsonSchema for Observed<D> {
    fn schema_name() -> Cow<'static, str> {
        "OpenEnvObservation".into()
    }

    /// It allows the envelope's keys, since clients merge them in before they validate.
    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let mut schema = <D::Sim as Wire>::Observation::json_schema(generator);
        if let Some(Value::Array(required)) = schema.get_mut("required") {
            required.retain(|key| ENVELOPE_KEYS.iter().all(|outside| key != outside));
        }
        if let Some(Value::Object(fields)) = schema.get_mut("properties") {
            fields
                .entry("metadata")
                .or_insert_with(|| generator.subschema_for::<D::Metadata>().into());
            fields.insert("reward".into(), json!({"type": "number"}));
            fields.insert("done".into(), json!({"type": "boolean"}));
        }
        schema
    }
}

impl<R: Serialize> Serialize for WithNotes<R> {
    fn serialize<T: Serializer>(&self, serializer: T) -> Result<T::Ok, T::Error> {
        let Self(reply, notes) = self;
        if notes.is_empty() {
            return reply.serialize(serializer);
        }
        let mut reply = json!(reply);
        reply["metadata"]["notes"] = json!(notes);
        // An envelope has its metadata in two places, and a bare observation in one.
        if let Some(observation) = reply.get_mut("observation") {
            observation["metadata"]["notes"] = json!(notes);
        }
        reply.serialize(serializer)
    }
}

impl<R: JsonSchema> JsonSchema for WithNotes<R> {
    fn inline_schema() -> bool {
        R::inline_schema()
    }

    fn schema_name() -> Cow<'static, str> {
        R::schema_name()
    }

    fn schema_id() -> Cow<'static, str> {
        R::schema_id()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        R::json_schema(generator)
    }
}

impl<D: Dialect> State<D> {
    pub fn of(session: Option<&Session<D::Sim>>) -> Self {
        Self {
            episode_id: session.map(|session| session.episode_id.clone()),
            step_count: session.map_or(0, |session| session.view().current_step()),
            own: session.map(D::state),
        }
    }
}
