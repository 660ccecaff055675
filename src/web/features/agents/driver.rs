//! A bot or a model, asked for one move at a time.

use std::sync::Arc;

use super::fetch::Fetch;
use super::moves::Move;
use super::recording::Recording;
use crate::agent::llm::{Memory, Model};
use crate::agent::{Agent, Bot, Playable};
use crate::analysis::eval::Settings;
use crate::analysis::job::BotMove;
use crate::analysis::log::Step;
use crate::game::{Episode, Game, with_game};
use crate::sim::registry::with_setup;
use crate::sim::{Setup, Simulator, View};
use crate::web::browser::workers;

#[derive(Clone)]
pub enum Driver {
    Bot(Bot),
    Model(Box<Model>),
    Log(Arc<Recording>),
}

impl Driver {
    pub fn name(&self) -> String {
        match self {
            Self::Bot(bot) => title(Agent::Bot(*bot)).into(),
            Self::Model(model) => {
                format!(
                    "{}{}{}",
                    model.client.model(),
                    model.style.suffix(),
                    model.client.tuning().suffix()
                )
            }
            Self::Log(log) => log.name.clone(),
        }
    }

    /// `notes` is a model's notebook so far.
    pub async fn next_move(
        &mut self,
        episode: &Episode,
        notes: String,
        fetch: Fetch,
    ) -> Result<Move, String> {
        match self {
            Self::Bot(bot) => {
                let job = BotMove { replay: episode.replay(), bot: *bot };
                Ok(Move::of_bot(episode.status().step + 1, workers::run(job, drop).await?))
            }
            Self::Model(model) => ask(model, episode, notes, fetch).await,
            Self::Log(log) => log.next_move(episode),
        }
    }
}

pub async fn ask(
    model: &mut Model,
    episode: &Episode,
    notes: String,
    fetch: Fetch,
) -> Result<Move, String> {
    async fn ask<S: Playable>(
        model: &mut Model,
        game: &Game<S>,
        mut memory: Memory,
        fetch: Fetch,
    ) -> Result<Move, String> {
        let (view, task) = (game.view(), game.task());
        let decision =
            model.decide::<S>(view, task, &mut memory, &fetch).await.map_err(|it| it.0)?;
        let action = decision.action.clone();
        let step = Step::of::<S>(view.current_step() + 1, decision, &memory.notes);
        Ok(Move::of_step::<S>(view, &action, step))
    }
    let memory = Memory { notes, pending: vec![] };
    let played = with_game!(episode, game => Box::pin(ask(model, game, memory, fetch)).await)?;
    let settings = Settings { scenario: None, ..Settings::of_model(episode.setup(), model) };
    Ok(Move { settings: Some(settings), ..played })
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
