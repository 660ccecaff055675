//! An agent's move as the page shows it, and as a step of a log.

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::agent::llm::{Decision, Exchange, check};
use crate::agent::{Playable, Without};
use crate::analysis::Hint;
use crate::analysis::eval::Settings;
use crate::analysis::log::{Guardrail, Log, Step};
use crate::game::Episode;
use crate::sim::View;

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
    #[serde(default)]
    pub notes: String,
    #[serde(default)]
    pub guardrail: Option<Guardrail>,
    /// Those of the model that made the move in this page, without the scenario.
    #[serde(default)]
    pub settings: Option<Settings>,
}

impl Move {
    pub fn of_bot(day: u32, chosen: Hint) -> Self {
        let (asked, correction, exchanges, notes, guardrail, settings) = Default::default();
        Self { day, chosen, asked, correction, exchanges, notes, guardrail, settings }
    }

    /// The words come from the actions, so a log cannot say that it did what it did not.
    pub fn of_step<S: Playable>(view: &S::View, action: &S::Action, step: Step) -> Self {
        let Step { forced, guardrail, notes, exchanges, .. } = step;
        let asked = match &guardrail {
            Some(guardrail) => S::read_action(&guardrail.asked).ok(),
            None => (!forced).then(|| action.clone()),
        };
        let asked = asked.and_then(|asked| check::<S>(view, Without::default(), asked).ok());
        let cause = guardrail.as_ref().map(|guardrail| guardrail.cause.clone());
        let reason = match &cause {
            _ if forced => "Forced: the model gave three answers that could not be played.".into(),
            Some(cause) => format!("The guardrails changed it: {cause}."),
            None => String::new(),
        };
        let order = S::describe(view, action);
        let decision = Decision { action: action.clone(), asked, guardrail: cause, exchanges };
        Self {
            day: view.current_step() + 1,
            chosen: Hint { action: json!(action), order, reason, plan: vec![] },
            correction: decision.correction::<S>(view),
            asked: decision.asked.map(|action| S::describe(view, &action)),
            exchanges: decision.exchanges,
            notes,
            guardrail,
            settings: None,
        }
    }
}

/// The log of a model's moves in this game, if it has made any.
pub fn log_of(episode: &Episode, moves: &[Move]) -> Option<Log> {
    let latest = moves.iter().rev().find_map(|played| played.settings.as_ref())?;
    let step = |played: &Move| {
        let settings = played.settings.as_ref()?;
        Some(Step {
            step: played.day,
            action: played.chosen.action.clone(),
            forced: played.asked.is_none(),
            guardrail: played.guardrail.clone(),
            notes: played.notes.clone(),
            settings: (settings != latest).then(|| settings.clone()),
            exchanges: played.exchanges.clone(),
        })
    };
    let settings = Settings { scenario: episode.scenario(), ..latest.clone() };
    let mut log = Log::new(&format!("llm:{}", latest.model.as_ref()?), settings, episode.clone());
    log.steps = moves.iter().filter_map(step).collect();
    log.memory.notes = latest_notes(moves);
    Some(log)
}

/// The notebook as the model last left it. A move that is undone takes its notes with it.
pub fn latest_notes(moves: &[Move]) -> String {
    let by_model = moves.iter().rfind(|played| played.settings.is_some());
    by_model.map(|played| played.notes.clone()).unwrap_or_default()
}
