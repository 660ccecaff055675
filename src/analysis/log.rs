//! An agent's game, with all that it was asked and all that it answered.

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::bot_move;
use super::eval::{EpisodeResult, Settings};
use crate::agent::llm::{Decision, Exchange, Memory, Usage};
use crate::agent::{Bot, BotOptions, Playable};
use crate::game::{ActionError, Episode, Game, with_game};
use crate::sim::fields::Fields;
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed};

const FORMAT: u32 = 1;

#[derive(Clone, Debug)]
pub struct Log {
    /// As `--agent` names it.
    pub agent: String,
    pub settings: Settings,
    pub episode: Episode,
    /// In order. A move that someone else made has no entry.
    pub steps: Vec<Step>,
    /// What the agent needs to go on, if the game is not over.
    pub memory: Memory,
}

/// One move, and how it was chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Step {
    /// Counted from 1.
    pub step: u32,
    pub action: Value,
    /// Whether the agent was made to wait, because it gave no action that could be played.
    #[serde(default)]
    pub forced: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub guardrail: Option<Guardrail>,
    /// The notebook after this step.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub notes: String,
    /// Only where they are not the log's, because they were changed during the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub settings: Option<Settings>,
    #[serde(default)]
    pub exchanges: Vec<Exchange>,
}

/// The action that the guardrails replaced, and why.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Guardrail {
    pub asked: Value,
    pub cause: String,
}

#[derive(Deserialize)]
struct File {
    agent: String,
    #[serde(default)]
    settings: Settings,
    replay: Value,
    steps: Vec<Step>,
    #[serde(default)]
    memory: Memory,
}

impl Log {
    pub fn new(agent: &str, settings: Settings, episode: Episode) -> Self {
        Self { agent: agent.into(), settings, episode, steps: vec![], memory: Memory::default() }
    }

    pub fn of_bot(setup: &AnySetup, bot: Bot, options: BotOptions, seed: Seed) -> Self {
        let episode = Episode::new(setup.clone(), Some(seed));
        let mut log = Self::new(bot.name(), Settings::of_bot(setup, bot, options), episode);
        while !log.episode.is_done() {
            let step = with_game!(&log.episode, game => Step::of_bot(game, bot, options));
            log.play(step).expect("a bot's move is legal");
        }
        log
    }

    /// The log of an agent that goes on with this game. Another agent's steps are not its own.
    pub fn handed_to(self, agent: &str, settings: Settings) -> Self {
        let fresh = Self::new(agent, settings, self.episode.clone());
        if self.agent.is_empty() || self.player() == fresh.player() {
            let mut steps = self.steps;
            if self.settings != fresh.settings {
                steps
                    .iter_mut()
                    .for_each(|step| _ = step.settings.get_or_insert(self.settings.clone()));
            }
            Self { steps, memory: self.memory, ..fresh }
        } else {
            fresh
        }
    }

    /// The model's name, or else the agent's.
    pub fn player(&self) -> &str {
        self.settings.model.as_ref().unwrap_or(&self.agent)
    }

    /// A name for its file, without the ending: `grocery-month-7-some-model`.
    pub fn file_stem(&self) -> String {
        const LONGEST_NAME: usize = 60;
        let words = self.player().split(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c));
        let words =
            Vec::from_iter(words.map(|it| it.trim_matches('.')).filter(|it| !it.is_empty()));
        let player: String = words.join("-").chars().take(LONGEST_NAME).collect();
        format!("{}-{}-{player}", self.episode.task().id.replace('/', "-"), self.episode.seed())
    }

    /// Whether `text` is meant as a log, even a broken one, and not as a replay or a scenario.
    pub fn resembles(text: &str) -> bool {
        #[derive(Deserialize)]
        struct Outline {
            replay: Option<IgnoredAny>,
        }
        let has_replay = || match serde_json::from_str::<Outline>(text) {
            Ok(outline) => outline.replay.is_some(),
            Err(_) => text.contains("\"replay\""),
        };
        text.trim_start().starts_with('{') && has_replay()
    }

    /// Plays the replay again, and fails unless the steps are of that very game.
    pub fn read(text: &str) -> Result<Self, InputError> {
        #[derive(Serialize, Deserialize)]
        struct Versioned {
            format: Option<Value>,
        }
        let unreadable = |error: String| InputError::new(format!("not a log: {error}"));
        let versioned: Versioned =
            serde_json::from_str(text).map_err(|error| unreadable(error.to_string()))?;
        Fields::of(&json!(versioned), "a log")?.check_format(FORMAT)?;
        let File { agent, settings, replay, steps, memory } =
            serde_path_to_error::deserialize(&mut serde_json::Deserializer::from_str(text))
                .map_err(|error| unreadable(error.to_string()))?;
        let episode = Episode::load(&replay).map_err(|error| error.within("its replay"))?;
        let mut previous = 0;
        for Step { step, action, .. } in &steps {
            if *step <= previous || replay["actions"].get(*step as usize - 1) != Some(action) {
                return Err(InputError::new(format!(
                    "the log was altered or damaged: its step {step} is not that of its replay"
                )));
            }
            previous = *step;
        }
        Ok(Self { agent, settings, episode, steps, memory })
    }

    pub fn to_json(&self) -> Value {
        let mut json = json!({
            "format": FORMAT,
            "agent": self.agent,
            "settings": self.settings,
            "usage": self.usage(),
            "replay": self.episode.replay(),
            "steps": self.steps,
        });
        if !self.episode.is_done() && !self.memory.is_empty() {
            json["memory"] = json!(self.memory);
        }
        json
    }

    /// Makes the move, and returns its reward.
    pub fn play(&mut self, step: Step) -> Result<f64, ActionError> {
        let reward = self.episode.try_step(&step.action)?;
        self.memory = Memory { notes: step.notes.clone(), pending: vec![] };
        self.steps.push(step);
        Ok(reward)
    }

    pub fn result(&self) -> EpisodeResult {
        let faults = self.steps.iter().flat_map(Step::faults).count();
        let result = EpisodeResult::new(self.episode.seed(), self.episode.status(), faults as u32);
        let usage = self.usage().filter(|usage| *usage != Usage::default());
        EpisodeResult { usage: usage.map(Box::new), ..result }
    }

    /// `None` unless the agent is a model.
    pub fn usage(&self) -> Option<Usage> {
        let pending = self.memory.pending.iter().map(|exchange| exchange.usage);
        self.settings.llm.is_some().then(|| self.steps.iter().map(Step::usage).chain(pending).sum())
    }
}

/// A game whose player is not known.
impl From<Episode> for Log {
    fn from(episode: Episode) -> Self {
        Self::new("", Settings::default(), episode)
    }
}

impl Step {
    pub fn of_bot<S: Playable>(game: &Game<S>, bot: Bot, options: BotOptions) -> Self {
        let action = json!(bot_move(bot, game.position(), options));
        Self { step: game.turns().len() as u32 + 1, action, ..Self::default() }
    }

    pub fn of<S: Playable>(step: u32, decision: Decision<S::Action>, notes: &str) -> Self {
        let Decision { action, asked, guardrail, exchanges } = decision;
        Self {
            step,
            action: json!(action),
            forced: asked.is_none(),
            guardrail: guardrail.map(|cause| Guardrail { asked: json!(asked), cause }),
            notes: notes.into(),
            settings: None,
            exchanges,
        }
    }

    /// Why each answer that was not played could not be.
    pub fn faults(&self) -> impl Iterator<Item = &String> {
        self.exchanges.iter().flat_map(|exchange| &exchange.fault)
    }

    pub fn usage(&self) -> Usage {
        self.exchanges.iter().map(|exchange| exchange.usage).sum()
    }
}
