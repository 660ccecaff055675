//! `window.storeManager`: the game on screen, for scripts. It takes and returns plain objects.

use futures::FutureExt;
use futures::future::{LocalBoxFuture, ready};
use js_sys::{JSON, Object, Promise, Reflect};
use leptos::prelude::window;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::future_to_promise;

use super::{double_click, export};
use crate::analysis::job::{Evaluate, ReviewGame};
use crate::game::{Episode, file};
use crate::sim::fields::{Fields, quoted};
use crate::sim::{InputError, registry};
use crate::web::browser::workers;
use crate::web::state::{Hints, Play};

type Call = fn(Play, &JsValue) -> Result<Value, InputError>;
type SlowCall = fn(Play, &JsValue) -> LocalBoxFuture<'static, Result<Value, String>>;

const CALLS: [(&str, Call); 8] = [
    ("tasks", |_, _| Ok(json!(registry::tasks().collect::<Vec<_>>()))),
    ("reset", reset),
    ("step", step),
    ("undo", |play, _| {
        play.undo();
        Ok(result(play, Ok(0.0)))
    }),
    ("observation", |play, _| Ok(play.game.peek(Episode::observation))),
    ("replay", |play, _| Ok(play.game.peek(Episode::replay))),
    ("load", |play, replay| {
        play.begin(file::read_game(as_file(&from_js(replay)?).as_bytes())?);
        Ok(result(play, Ok(0.0)))
    }),
    ("link", |play, _| Ok(export::link(play).into())),
];

/// The calls that return promises.
const SLOW_CALLS: [(&str, SlowCall); 3] = [
    ("hint", |play, _| {
        let hint = Hints::compute(play);
        Box::pin(async { hint.await.map(|hint| hint.action) })
    }),
    ("evaluate", |_, options| {
        let job = from_js(options).map(Evaluate).map_err(|error| error.to_string());
        Box::pin(async { workers::run_for_json(job?).await })
    }),
    ("review", |play, _| {
        Box::pin(workers::run_for_json(ReviewGame { replay: play.game.peek(Episode::replay) }))
    }),
];

pub fn install(play: Play) {
    let api = Object::new();
    for (name, _) in CALLS {
        let function =
            Closure::<dyn Fn(JsValue) -> Result<JsValue, JsError>>::new(move |argument| {
                call(play, name, &argument).now_or_never().map_or(Ok(JsValue::UNDEFINED), answer)
            });
        _ = Reflect::set(&api, &name.into(), &function.into_js_value());
    }
    for (name, _) in SLOW_CALLS {
        let function = Closure::<dyn Fn(JsValue) -> Promise>::new(move |argument| {
            future_to_promise(call(play, name, &argument).map(|outcome| Ok(answer(outcome)?)))
        });
        _ = Reflect::set(&api, &name.into(), &function.into_js_value());
    }
    _ = Reflect::set(&window(), &"storeManager".into(), &api);
}

/// Makes a call by name. If a call fails to open a game, the page shows why and keeps its game.
pub fn call(
    play: Play,
    name: &str,
    argument: &JsValue,
) -> LocalBoxFuture<'static, Result<Value, String>> {
    double_click::forget_last_press();
    if !["tasks", "reset", "load", "evaluate"].contains(&name) {
        play.loader.finish_now();
    }
    if let Some((_, call)) = SLOW_CALLS.iter().find(|(known, _)| *known == name) {
        return call(play, argument);
    }
    let outcome = match CALLS.iter().find(|(known, _)| *known == name) {
        Some((_, call)) => call(play, argument)
            .inspect_err(|error| play.interface.fail(format!("Not opened: {error}."))),
        None => Err(InputError::new(format!("there is no call named {}", quoted(name)))),
    };
    Box::pin(ready(outcome.map_err(|error| error.to_string())))
}

fn answer(outcome: Result<Value, String>) -> Result<JsValue, JsError> {
    outcome.map(|json| to_js(&json)).map_err(|cause| JsError::new(&cause))
}

fn reset(play: Play, options: &JsValue) -> Result<Value, InputError> {
    let options = Some(from_js(options)?).filter(|options| !options.is_null()).unwrap_or(json!({}));
    let fields = Fields::of(&options, "the argument of reset")?;
    fields.deny_unknown(&["task", "scenario", "seed"])?;
    let seed = fields.get("seed").seed()?;
    match (fields.get("task").text()?, fields.get("scenario").value) {
        (Some(_), Some(_)) => return Err(InputError::new("give a task or a scenario, not both")),
        (Some(task), None) => play.begin(Episode::start(task, seed)?),
        (None, Some(scenario)) => {
            play.open(&as_file(scenario).into(), seed)?;
            play.loader.finish_now();
        }
        (None, None) => {
            play.restart(seed.unwrap_or(play.game.peek(|episode| episode.task().official_seed)))
        }
    }
    Ok(result(play, Ok(0.0)))
}

fn step(play: Play, action: &JsValue) -> Result<Value, InputError> {
    let action = from_js(action).map_err(|error| format!("Unreadable action: {error}"));
    let outcome = action
        .inspect_err(|message| play.interface.fail(message.clone()))
        .and_then(|action| play.step(&action));
    Ok(result(play, outcome))
}

fn result(play: Play, outcome: Result<f64, String>) -> Value {
    json!(play.game.peek(|episode| episode.result(outcome)))
}

/// A document may be given as an object or as the text of its file.
fn as_file(json: &Value) -> String {
    json.as_str().map_or_else(|| json.to_string(), String::from)
}

pub fn to_js(json: &Value) -> JsValue {
    JSON::parse(&json.to_string()).unwrap_or(JsValue::NULL)
}

/// Converts through JSON text, which rejects circular objects and has a size that can be checked.
fn from_js(value: &JsValue) -> Result<Value, InputError> {
    // `JSON.stringify` would turn NaN into null, which would look like a missing field.
    let spell_out = Closure::<dyn Fn(JsValue, JsValue) -> JsValue>::new(|_, value: JsValue| {
        match value.as_f64() {
            Some(number) if !number.is_finite() => number.to_string().into(),
            _ if value.is_bigint() => value.unchecked_into::<Object>().to_string().into(),
            _ => value,
        }
    });
    let text = JSON::stringify_with_replacer(value, spell_out.as_ref())
        .map_err(|_| InputError::new("it cannot be written as JSON"))?;
    text.as_string().map_or(Ok(Value::Null), |text| file::read_json(text.as_bytes()))
}
