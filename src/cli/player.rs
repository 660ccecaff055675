//! Any agent, ready to be asked for moves.

use std::sync::Arc;

use super::entrant::Entrant;
use super::llm::{self, Http};
use super::program::Program;
use super::spending::Spending;
use crate::agent::llm::{Memory, Model, Stop};
use crate::agent::{Bot, BotOptions, Playable};
use crate::analysis::eval::Settings;
use crate::analysis::log::{Log, Step};
use crate::game::{Game, with_game};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, View};

pub enum Player {
    Bot(Bot),
    Model(Box<Model>, Http),
    Program(Program),
}

impl Player {
    pub fn new(
        entrant: &Entrant,
        options: &llm::Options,
        spending: &Arc<Spending>,
    ) -> Result<Self, InputError> {
        Ok(match entrant {
            Entrant::Bot(bot) => Self::Bot(*bot),
            Entrant::Model(name) => Self::of_model(options.model(name.as_deref())?, spending),
            Entrant::Program(command) => Self::Program(Program::new(command, options.timeout())),
        })
    }

    pub fn of_model(model: Model, spending: &Arc<Spending>) -> Self {
        let http = Http::new(model.client.endpoint(), spending.clone());
        Self::Model(Box::new(model), http)
    }

    pub fn settings(&self, setup: &AnySetup, options: BotOptions) -> Settings {
        match self {
            Self::Bot(bot) => Settings::of_bot(setup, *bot, options),
            Self::Model(model, _) => {
                Settings::of_model(setup, &Model { without: options.without, ..*model.clone() })
            }
            Self::Program(_) => Settings::of_game(setup, options.without),
        }
    }

    /// Makes one move, and returns its reward. After a stop, the log holds what was paid for.
    pub fn play(&mut self, log: &mut Log, options: BotOptions) -> Result<f64, Stop> {
        let step = with_game!(&log.episode, game => self.choose(game, &mut log.memory, options))?;
        if step.exchanges.iter().any(|exchange| !exchange.changes.is_empty()) {
            log.settings = self.settings(log.episode.setup(), options);
        }
        log.play(step).map_err(|refusal| Stop(refusal.to_string()))
    }

    /// Call this after the last game.
    pub fn finish(self) -> Result<(), Stop> {
        if let Self::Program(program) = self { program.finish() } else { Ok(()) }
    }

    fn choose<S: Playable>(
        &mut self,
        game: &Game<S>,
        memory: &mut Memory,
        options: BotOptions,
    ) -> Result<Step, Stop> {
        let decision = match self {
            Self::Bot(bot) => return Ok(Step::of_bot(game, *bot, options)),
            Self::Program(program) => program.decide(game, options.without)?,
            Self::Model(model, http) => {
                model.without = options.without;
                pollster::block_on(model.decide::<S>(game.view(), game.task(), memory, http))?
            }
        };
        Ok(Step::of::<S>(game.view().current_step() + 1, decision, &memory.notes))
    }
}
