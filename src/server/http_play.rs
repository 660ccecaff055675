//! Playing over HTTP, in OpenEnv's dialect or the simulator's own.

use schemars::JsonSchema;
use schemars::generate::SchemaSettings;
use serde::Serialize;
use serde_json::{Value, json};

use super::api::Api;
use super::call::Call;
use super::dialect::Dialect;
use super::fault::Fault;
use super::host::Host;
use super::lanes::Lane;
use super::messages::{self, Envelope, Reset, State, WithNotes};
use super::session::{Outcome, Session};
use crate::agent::llm::PromptVersion;
use crate::sim::fields::quoted;
use crate::sim::{Setup, View, Words};

const PLAIN_DIALECT: &str = "openenv";

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
#[schemars(inline)]
enum Either<Own, Plain> {
    Own(Own),
    Plain(Plain),
}

type Opening<D> = WithNotes<Either<<D as Dialect>::Opening, Envelope<D>>>;

#[derive(Serialize, JsonSchema)]
struct Grade {
    /// Of the episode so far.
    #[schemars(range(min = 0, max = 1))]
    score: f64,
    reason: String,
}

#[derive(Serialize, JsonSchema)]
struct Prompt {
    prompt: String,
    prompt_version: u32,
}

pub fn declare<D: Dialect>(api: &mut Api<D>) {
    let settings = SchemaSettings::draft2020_12().with(|settings| settings.meta_schema = None);
    let reset_schema = settings.into_generator().into_root_schema_for::<Reset<'_>>();
    let task = Setup::<D::Sim>::listed().next().map(|first| first.task.name());
    let (action, text) = (D::accepted_actions(), json!({"type": "string"}));
    let wrapped =
        json!({"type": "object", "properties": {"action": action}, "required": ["action"]});
    let names_task = json!({"type": "object", "properties": {"task": text}});
    let which = "Where each task has an episode of its own; the latest reset if left out";

    api.post("/reset", "Start an episode", D::RESET_LANE, reset)
        .takes(reset_schema.into(), json!({"task": task, "seed": 42}))
        .has_caller()
        .parameter(
            "query",
            "dialect",
            "Asks for OpenEnv's envelope",
            &json!({"enum": [PLAIN_DIALECT]}),
        );
    api.post(
        "/step",
        "Play one action; wrap it in \"action\" for OpenEnv's envelope",
        Lane::Quick,
        step,
    )
    .takes(json!({"anyOf": [action, wrapped]}), D::example_action())
    .has_caller();
    api.get("/state", "Where the episode stands", state)
        .has_caller()
        .parameter("query", "task", which, &text);
    api.get("/prompt", "What the built-in model agent would be sent now", prompt)
        .has_caller()
        .parameter("query", "task", which, &text);
    api.get("/grader", "The score so far", grade)
        .has_caller()
        .parameter("query", "task", which, &text);
    api.post("/grader", "The score so far", Lane::Quick, grade)
        .takes(names_task, json!({"task": task}))
        .has_caller();
}

fn reset<D: Dialect>(host: &Host<D>, call: &Call) -> Result<Opening<D>, Fault> {
    let is_plain = match call.parameters.dialect.as_deref() {
        None => false,
        Some(PLAIN_DIALECT) => true,
        Some(other) => Err(Fault::Refused(format!(
            "dialect must be {PLAIN_DIALECT} or left out, not {}",
            quoted(other)
        )))?,
    };
    let body = call.json()?;
    let mut request = Reset { task: call.task(&body)?, ..Reset::read(&body)? };
    // A scenario can be large, and the table of callers limits only their number, not their size.
    if request.scenario.is_some() {
        return Err(Fault::Refused("a scenario can be played only over /ws".into()));
    }
    request.seed = request.seed.or(call.parameters.seed);
    if !is_plain {
        request.seed = request.seed.or_else(D::default_seed);
    }
    let mut notes = Reset::notes(&body)?;
    let session = host.start(&request, &host.default, &mut notes)?;
    let reply = if is_plain {
        Either::Plain(Envelope::for_http(&session, &Outcome::default()))
    } else {
        Either::Own(D::opening(&session))
    };
    host.keep(&call.caller, session);
    Ok(WithNotes(reply, notes))
}

fn step<D: Dialect>(host: &Host<D>, call: &Call) -> Result<Either<D::Stepped, Envelope<D>>, Fault> {
    let mut body = call.json()?;
    let task = call.task(&body)?.map(String::from);
    if body["action"].is_object() {
        plain_step(host, call, task.as_deref(), body["action"].take()).map(Either::Plain)
    } else {
        own_step(host, call, task.as_deref(), body).map(Either::Own)
    }
}

fn plain_step<D: Dialect>(
    host: &Host<D>,
    call: &Call,
    task: Option<&str>,
    action: Value,
) -> Result<Envelope<D>, Fault> {
    let task = action["task"].as_str().or(task).map(String::from);
    let attempt = messages::read_action::<D>(action).map_err(|error| error.under("action"))?;
    host.with_session(&call.caller, task.as_deref(), |session| {
        let session = session.ok_or(Fault::NoEpisode)?;
        let outcome = session.step(attempt);
        Ok(Envelope::for_http(session, &outcome))
    })
}

fn own_step<D: Dialect>(
    host: &Host<D>,
    call: &Call,
    task: Option<&str>,
    body: Value,
) -> Result<D::Stepped, Fault> {
    let attempt = D::read_own_action(body)?;
    if D::STEP_STARTS_EPISODE && host.with_session(&call.caller, task, |kept| Ok(kept.is_none()))? {
        let setup = task.map_or_else(|| Ok(host.default.clone()), |name| host.find(name))?;
        host.keep(&call.caller, Session::start(setup, None, None));
    }
    host.with_session(&call.caller, task, |session| {
        D::own_step(session.ok_or(Fault::NoEpisode)?, attempt)
    })
}

fn state<D: Dialect>(host: &Host<D>, call: &Call) -> Result<State<D>, Fault> {
    let task = call.parameters.task.as_deref();
    host.with_session(&call.caller, task, |session| Ok(State::of(session.as_deref())))
}

fn prompt<D: Dialect>(host: &Host<D>, call: &Call) -> Result<Prompt, Fault> {
    let task = call.parameters.task.as_deref();
    host.with_session(&call.caller, task, |session| {
        let prompt = session.ok_or(Fault::NoEpisode)?.prompt();
        Ok(Prompt { prompt, prompt_version: PromptVersion::LATEST.0 })
    })
}

fn grade<D: Dialect>(host: &Host<D>, call: &Call) -> Result<Grade, Fault> {
    host.with_session(&call.caller, call.task(&call.json()?)?, |session| {
        let Some(session) = session else {
            return Ok(Grade { score: 0.0, reason: Fault::NoEpisode.to_string() });
        };
        let now = session.view().status();
        let verdict = match (now.done, now.success) {
            (true, true) => "Met".into(),
            (true, false) => "Missed".into(),
            _ => format!("{} of {} played", now.name_step(now.step), now.max_steps),
        };
        Ok(Grade {
            score: now.score,
            reason: format!("{} {verdict}.", D::Sim::goal(session.view())),
        })
    })
}
