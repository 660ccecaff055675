//! OpenEnv's own dialect, with one shortcut: an action needs no wrapper.

use std::marker::PhantomData;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

use super::common::{TaskList, task_list};
use crate::agent::Playable;
use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::messages::{Empty, Envelope};
use crate::server::session::{Attempt, Outcome, Session};

pub struct Plain<S>(PhantomData<S>);

#[derive(Serialize, JsonSchema)]
pub struct PlainState {
    task: &'static str,
    total_reward: f64,
    score: f64,
    done: bool,
}

impl<S: Playable> Dialect for Plain<S> {
    type Sim = S;
    type Opening = Envelope<Self>;
    type Stepped = Envelope<Self>;
    type Reward = f64;
    type State = PlainState;
    type Metadata = Empty;
    type Tasks = TaskList;

    fn opening(session: &Session<S>) -> Envelope<Self> {
        Envelope::for_http(session, &Outcome::default())
    }

    fn own_step(session: &mut Session<S>, attempt: Attempt<S>) -> Result<Envelope<Self>, Fault> {
        let outcome = session.step(attempt);
        Ok(Envelope::for_http(session, &outcome))
    }

    fn state(session: &Session<S>) -> PlainState {
        PlainState {
            task: session.task().id,
            total_reward: session.total_reward,
            score: session.score(),
            done: session.is_done(),
        }
    }

    fn metadata(_: &Session<S>, _: &Outcome) -> Empty {
        Empty {}
    }

    fn example_action() -> Value {
        json!(S::idle())
    }

    fn tasks() -> TaskList {
        task_list::<Self, _>(|_| Empty {})
    }
}
