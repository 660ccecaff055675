//! The supply chain's dialect. Its client refuses any key that it does not know.

use axum::http::StatusCode;
use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};
use tracing::warn;

use super::common::{TaskList, Transition, all_optional, task_list};
use crate::server::api::Api;
use crate::server::call::Call;
use crate::server::dialect::Dialect;
use crate::server::fault::Fault;
use crate::server::host::Host;
use crate::server::lanes::Lane;
use crate::server::messages::Empty;
use crate::server::session::{Attempt, Outcome, Session};
use crate::sim::supply::{Morning, Supply};
use crate::sim::{Seed, TaskInfo, Wire};

#[derive(Serialize, JsonSchema)]
pub struct Bare {
    #[serde(flatten)]
    morning: Morning,
    metadata: Empty,
}

#[derive(Serialize, JsonSchema)]
pub struct Reward {
    step_reward: f64,
    total_reward: f64,
    grader_score: f64,
}

/// Units of the latest order.
#[derive(Serialize, JsonSchema)]
pub struct Info {
    accepted: u32,
    rejected: u32,
}

#[derive(Serialize, JsonSchema)]
pub struct Metadata {
    #[serde(flatten)]
    reward: Reward,
    #[serde(flatten)]
    info: Info,
}

#[derive(Serialize, JsonSchema)]
pub struct SupplyState {
    current_task_id: &'static str,
    total_reward: f64,
    grader_score: f64,
}

#[derive(Serialize, JsonSchema)]
struct ModelDay {
    observation: Bare,
    reward: f64,
    done: bool,
    action_taken: Value,
    /// The analyst's answer.
    reasoning: String,
    /// Why the order is not what the model asked for, if it is not.
    guardrail: Option<String>,
}

impl Dialect for Supply {
    type Sim = Self;
    type Opening = Bare;
    type Stepped = Transition<Bare, Reward, Info>;
    type Reward = Reward;
    type State = SupplyState;
    type Metadata = Metadata;
    type Tasks = TaskList;

    const ALIASES: &'static [(&'static str, &'static str)] =
        &[("task_01_easy", "easy"), ("task_02_medium", "medium"), ("task_03_hard", "hard")];

    fn opening(session: &Session<Self>) -> Bare {
        bare(session)
    }

    fn own_step(
        session: &mut Session<Self>,
        attempt: Attempt<Self>,
    ) -> Result<Self::Stepped, Fault> {
        session.ensure_not_over()?;
        let outcome = session.step(attempt);
        let Metadata { reward, info } = Self::metadata(session, &outcome);
        Ok(Transition { observation: bare(session), reward, done: session.is_done(), info })
    }

    fn state(session: &Session<Self>) -> SupplyState {
        SupplyState {
            current_task_id: Self::task_id(session.task()),
            total_reward: session.total_reward,
            grader_score: session.score(),
        }
    }

    fn metadata(session: &Session<Self>, outcome: &Outcome) -> Metadata {
        let day = &session.view().last_day;
        Metadata {
            reward: Reward {
                step_reward: outcome.reward,
                total_reward: session.total_reward,
                grader_score: session.score(),
            },
            info: Info { accepted: day.accepted, rejected: day.rejected },
        }
    }

    fn example_action() -> Value {
        json!({"orders": [{"product_id": "SKU-LAPTOP", "quantity": 10, "expedite_shipping": false}]})
    }

    fn accepted_actions() -> Value {
        all_optional(Self::action_schema())
    }

    fn task_id(task: &TaskInfo) -> &'static str {
        Self::ALIASES
            .iter()
            .find(|(_, name)| *name == task.short_id())
            .map_or(task.short_id(), |(id, _)| id)
    }

    fn default_seed() -> Option<Seed> {
        Seed::new(fastrand::u64(..=Seed::MAX)).ok()
    }

    fn tasks() -> TaskList {
        task_list::<Self, _>(|_| Empty {})
    }
}

pub fn own_routes(api: &mut Api<Supply>) {
    api.post(
        "/demo/step_sim",
        "Let the server's language model play one day",
        Lane::Model,
        model_day,
    )
    .has_caller();
}

fn bare(session: &Session<Supply>) -> Bare {
    Bare { morning: session.observe(&Outcome::default()).morning, metadata: Empty {} }
}

/// Reads nothing from the body: the model and its endpoint are the server's alone.
fn model_day(host: &Host<Supply>, call: &Call) -> Result<ModelDay, Fault> {
    if !host.server.settings.may_call_model(&call.headers) {
        return Err(Fault::Http(
            StatusCode::FORBIDDEN,
            "Another site's page may not spend this server's tokens".into(),
        ));
    }

    let supply_model = host.server.settings.supply_model.as_ref().map_err(|error| {
        Fault::Http(StatusCode::SERVICE_UNAVAILABLE, format!("The server has no model: {error}"))
    })?;
    let conflict = |cause: &str| Fault::Http(StatusCode::CONFLICT, cause.into());
    let before = host.with_session(&call.caller, None, |kept| {
        let session = kept.ok_or(Fault::NoEpisode)?;
        session.ensure_not_over()?;
        if std::mem::replace(&mut session.awaits_model, true) {
            return Err(conflict("The model is already playing this day"));
        }
        Ok(session.clone())
    })?;
    let decision = supply_model(before.view(), before.task()).map_err(|stop| {
        warn!("the model failed: {stop}");
        // A provider's message can name the account, so only a local server passes it on.
        let is_private = host.server.settings.is_loopback();
        let cause =
            if is_private { stop.0 } else { "The model failed; see the server's log".into() };
        Fault::Http(StatusCode::BAD_GATEWAY, cause)
    });

    host.with_session(&call.caller, None, |kept| {
        let moved_on = || conflict("The episode moved on while the model was thinking");
        let session =
            kept.filter(|now| now.episode_id == before.episode_id).ok_or_else(moved_on)?;
        session.awaits_model = false;
        let decision = decision?;
        if session.view() != before.view() {
            return Err(moved_on());
        }
        let reward = session.step(Ok(decision.action)).reward;
        let forced = || decision.asked.is_none().then(|| "The model gave no usable order".into());
        Ok(ModelDay {
            observation: bare(session),
            reward,
            done: session.is_done(),
            action_taken: json!(decision.action),
            reasoning: decision
                .exchanges
                .first()
                .map(|first| first.reply.clone())
                .unwrap_or_default(),
            guardrail: decision.guardrail.clone().or_else(forced),
        })
    })
}
