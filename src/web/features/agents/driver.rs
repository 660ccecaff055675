//! A bot or a model, asked for one move at a time.

use futures::future::LocalBoxFuture;
use serde::{Deserialize, Serialize};
use serde_json::json;
use wasm_split_helpers::wasm_split;

use super::fetch::Fetch;
use crate::agent::llm::{Exchange, Model};
use crate::agent::{Agent, Bot, Playable};
use crate::analysis::Hint;
use crate::analysis::job::BotMove;
use crate::game::{Episode, Game, with_game};
use crate::sim::View;
use crate::sim::registry::with_setup;
use crate::sim::{Setup, Simulator};
use crate::web::browser::workers;
use crate::web::ui::lazy::NotLoaded;

#[derive(Clone)]
pub enum Driver {
    Bot(Bot),
    Model(Box<Model>),
}

/// A move, and all that is known of how it was chosen.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub day: u32,
    pub chosen: Hint,
    /// What a model asked for, in words.
    pub asked: Option<String>,
    /// What the guardrails changed, in words.
    pub correction: Option<String>,
    pub exchanges: Vec<Exchange>,
}

impl Driver {
    pub fn name(&self) -> String {
        match self {
            Self::Bot(bot) => title(Agent::Bot(*bot)).into(),
            Self::Model(model) => model.client.model().to_owned() + &model.style.suffix(),
        }
    }

    pub async fn next_move(&mut self, episode: &Episode, fetch: Fetch) -> Result<Move, String> {
        match self {
            Self::Bot(bot) => {
                let chosen =
                    workers::run(BotMove { replay: episode.replay(), bot: *bot }, drop).await?;
                Ok(Move {
                    day: episode.status().step + 1,
                    chosen,
                    asked: None,
                    correction: None,
                    exchanges: vec![],
                })
            }
            Self::Model(model) => {
                let ask = load_asker().await.map_err(|error| error.to_string())?;
                ask(model, episode, fetch).await
            }
        }
    }
}

type Asker =
    for<'a> fn(&'a mut Model, &'a Episode, Fetch) -> LocalBoxFuture<'a, Result<Move, String>>;

#[wasm_split(extras, fallible)]
fn load_asker() -> Result<Asker, NotLoaded> {
    Ok(|model, episode, fetch| with_game!(episode, game => Box::pin(ask(model, game, fetch))))
}

pub async fn ask<S: Playable>(
    model: &mut Model,
    game: &Game<S>,
    fetch: Fetch,
) -> Result<Move, String> {
    let view = game.view();
    let decision = model.decide::<S>(view, game.task(), &fetch).await.map_err(|stop| stop.0)?;
    let reason = match (&decision.asked, &decision.guardrail) {
        (None, _) => "Forced: the model gave three answers that could not be played.".into(),
        (_, Some(cause)) => format!("The guardrails changed it: {cause}."),
        _ => String::new(),
    };
    Ok(Move {
        day: view.current_step() + 1,
        chosen: Hint {
            action: json!(decision.action),
            order: S::describe(view, &decision.action),
            reason,
            plan: vec![],
        },
        correction: decision.correction::<S>(view),
        asked: decision.asked.map(|action| S::describe(view, &action)),
        exchanges: decision.exchanges,
    })
}

/// The agents worth offering for a game. Where nothing is hidden, the oracle is only the planner.
pub fn agents_for(episode: &Episode) -> impl Iterator<Item = Agent> + use<> {
    fn has_secrets<S: Simulator>(_: &Setup<S>) -> bool {
        S::HAS_SECRETS
    }
    let has_secrets = with_setup!(episode.setup(), setup => has_secrets(setup));
    Agent::all().filter(move |agent| has_secrets || *agent != Agent::Bot(Bot::Oracle))
}

pub fn title(agent: Agent) -> &'static str {
    match agent {
        Agent::Bot(Bot::Wait) => "Idle",
        Agent::Bot(Bot::Random) => "Random",
        Agent::Bot(Bot::Heuristic) => "Heuristic",
        Agent::Bot(Bot::Planner) => "Planner",
        Agent::Bot(Bot::Oracle) => "Oracle (knows the demand)",
        Agent::Llm => "Language model",
    }
}
