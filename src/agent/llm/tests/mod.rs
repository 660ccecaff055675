mod adapting;
mod replies;
mod requests;
mod turns;

use std::cell::RefCell;
use std::collections::VecDeque;

use serde_json::{Value, json};

use super::*;
use crate::agent::Playable;
use crate::sim::store::{Action, Store};
use crate::sim::{Seed, Setup, TaskInfo};

const KEY: &str = "sk-secret-0123456789";
const WAIT: &str = r#"{"action_type":"wait"}"#;

/// A fake transport. It returns its responses in order, and then always a valid one.
#[derive(Default)]
struct Script {
    responses: RefCell<VecDeque<Result<Response, TransportError>>>,
    bodies: RefCell<Vec<Value>>,
    pauses: RefCell<Vec<f64>>,
    announced: RefCell<Vec<Change>>,
}

impl Transport for Script {
    const IS_BROWSER: bool = false;

    async fn post(&self, request: &Request) -> Result<Response, TransportError> {
        self.bodies.borrow_mut().push(serde_json::from_str(&request.body).unwrap());
        self.responses.borrow_mut().pop_front().unwrap_or_else(|| says(WAIT))
    }

    async fn pause(&self, seconds: f64, _: &str) {
        self.pauses.borrow_mut().push(seconds);
    }

    fn announce(&self, change: Change) {
        self.announced.borrow_mut().push(change);
    }

    /// 9 September 2001, 01:46:40.
    fn now(&self) -> f64 {
        1e9
    }
}

fn script(responses: impl IntoIterator<Item = Result<Response, TransportError>>) -> Script {
    Script { responses: RefCell::new(responses.into_iter().collect()), ..Script::default() }
}

fn status(status: u16, body: &Value) -> Result<Response, TransportError> {
    Ok(Response {
        status,
        body: body.as_str().map_or_else(|| body.to_string(), String::from),
        retry_after: None,
    })
}

fn says(content: &str) -> Result<Response, TransportError> {
    status(
        200,
        &json!({"choices": [{"message": {"content": content}}], "usage": {"prompt_tokens": 10, "completion_tokens": 2}}),
    )
}

fn model_at(url: &str, limits: Limits) -> Model {
    let client = Client::new(Endpoint::parse(url).unwrap(), Key::parse(KEY).unwrap(), "m", limits);
    Model::new(client.unwrap(), Style::default())
}

fn model() -> Model {
    model_at("https://models.test", Limits::default())
}

impl<A> Decision<A> {
    fn invalid_actions(&self) -> usize {
        self.exchanges.iter().filter(|exchange| exchange.fault.is_some()).count()
    }

    fn usage(&self) -> Usage {
        self.exchanges.iter().map(|exchange| exchange.usage).sum()
    }
}

fn decide(model: &mut Model, script: &Script) -> Result<Decision<Action>, Stop> {
    let setup = Setup::<Store>::find("easy").unwrap();
    decide_in::<Store>(model, &setup.reset(Seed::small(42)), setup.task, script)
}

/// One decision in any game, by a model that remembers nothing.
fn decide_in<S: Playable>(
    model: &mut Model,
    view: &S::View,
    task: &TaskInfo,
    script: &Script,
) -> Result<Decision<S::Action>, Stop> {
    pollster::block_on(model.decide::<S>(view, task, &mut Memory::default(), script))
}
