//! One client's episode. It keeps no history, so that thousands fit in a little memory.

use serde_json::Value;

use super::fault::Fault;
use crate::agent::Playable;
use crate::agent::llm::usual_prompt;
use crate::game::Position;
use crate::sim::{
    BadAction, GameOver, InputError, Seed, Setup, Simulator, TaskInfo, View, Wire, six_decimals,
};

#[derive(Clone)]
pub struct Session<S: Wire> {
    pub setup: Setup<S>,
    position: Position<S>,
    pub episode_id: String,
    pub total_reward: f64,
    pub last_reward: f64,
    /// Whether the server's model has been asked for the next move.
    pub awaits_model: bool,
    /// Whether each reply is to carry [`Session::prompt`].
    pub sends_prompt: bool,
}

/// The result of a step. A reset uses the default value.
#[derive(Default)]
pub struct Outcome {
    pub reward: f64,
    /// Why the rules refused the action.
    pub error: Option<String>,
}

/// An action that matches its schema, or the reason why the rules forbid it in every state.
pub type Attempt<S> = Result<<S as Simulator>::Action, String>;

pub fn read_attempt<S: Wire>(json: &Value) -> Result<Attempt<S>, InputError> {
    match S::read_action(json) {
        Ok(action) => Ok(Ok(action)),
        Err(BadAction::Refused(refusal)) => Ok(Err(refusal.to_string())),
        Err(BadAction::Malformed(error)) => Err(error),
    }
}

impl<S: Wire> Session<S> {
    pub fn start(setup: Setup<S>, seed: Option<Seed>, episode_id: Option<String>) -> Self {
        let seed = seed.unwrap_or(setup.task.official_seed);
        Self {
            position: Position::new(&setup, seed),
            episode_id: episode_id.unwrap_or_else(|| format!("{:032x}", fastrand::u128(..))),
            total_reward: 0.0,
            last_reward: 0.0,
            awaits_model: false,
            sends_prompt: false,
            setup,
        }
    }

    pub fn step(&mut self, attempt: Attempt<S>) -> Outcome {
        let play = |action| self.position.step(&action).map_err(|why| why.to_string());
        match attempt.and_then(play) {
            Ok(reward) => {
                self.total_reward = six_decimals(self.total_reward + reward);
                self.last_reward = reward;
                Outcome { reward, error: None }
            }
            Err(error) => Outcome { reward: 0.0, error: Some(error) },
        }
    }

    pub fn view(&self) -> &S::View {
        self.position.view()
    }

    pub fn task(&self) -> &'static TaskInfo {
        self.setup.task
    }

    pub fn observe(&self, outcome: &Outcome) -> S::Observation {
        S::observe(self.view(), self.task(), outcome.error.as_deref())
    }

    pub fn prompt(&self) -> String
    where
        S: Playable,
    {
        usual_prompt::<S>(self.view(), self.task())
    }

    pub fn is_done(&self) -> bool {
        self.view().is_over()
    }

    pub fn score(&self) -> f64 {
        self.view().status().score
    }

    pub fn ensure_not_over(&self) -> Result<(), Fault> {
        if self.is_done() { Err(Fault::Refused(GameOver.to_string())) } else { Ok(()) }
    }
}
