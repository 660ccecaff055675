//! The built-in agents, and the terms that they play on.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::{Playable, planner};
use crate::sim::fields::quoted;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{InputError, Seed, Setup};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Bot(Bot),
    Llm,
}

/// An agent that needs no network.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Bot {
    Wait,
    Random,
    Heuristic,
    Planner,
}

/// What an evaluation may vary.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotOptions {
    pub without: Without,
    /// The futures on which the planner tries its best plans.
    pub budget: u32,
}

/// The lever that is forbidden, if one is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Without(pub Option<&'static str>);

impl Bot {
    pub const ALL: [Self; 4] = [Self::Wait, Self::Random, Self::Heuristic, Self::Planner];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Random => "random",
            Self::Heuristic => "heuristic",
            Self::Planner => "planner",
        }
    }

    /// `seed` serves only `random`, as a stream of its own that says nothing of the customers.
    pub fn act<S: Playable>(self, state: &S, options: BotOptions, seed: Seed) -> S::Action {
        match self {
            Self::Wait => S::idle(),
            Self::Random => state.random(options.without, &mut seed.bot_rng(state.current_step())),
            Self::Heuristic => state.heuristic(options.without),
            Self::Planner => planner::best_plan(state, options).swap_remove(0),
        }
    }
}

impl Agent {
    pub fn all() -> impl Iterator<Item = Self> {
        Bot::ALL.map(Self::Bot).into_iter().chain([Self::Llm])
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bot(bot) => bot.name(),
            Self::Llm => "llm",
        }
    }

    /// Reads a list such as `planner,wait`.
    pub fn list(text: &str) -> Result<Vec<Self>, InputError> {
        let mut agents = vec![];
        for name in text.split(',') {
            let agent: Self = name.parse()?;
            if agents.contains(&agent) {
                return Err(InputError::new(format!("agent {} is given twice", agent.name())));
            }
            agents.push(agent);
        }
        Ok(agents)
    }
}

impl FromStr for Agent {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::all().find(|agent| agent.name() == name.trim()).ok_or_else(|| {
            let choices = Self::all().map(Self::name).collect::<Vec<_>>().join(", ");
            InputError::new(format!("unknown agent {}; the agents are {choices}", quoted(name)))
        })
    }
}

impl BotOptions {
    pub const DEFAULT_BUDGET: u32 = 192;
    pub const MAX_BUDGET: u32 = 100_000;

    /// Fails if `without` is no lever of this simulator.
    pub fn new(
        setup: &AnySetup,
        without: Option<&str>,
        budget: Option<u32>,
    ) -> Result<Self, InputError> {
        fn levers<S: Playable>(_: &Setup<S>) -> &'static [&'static str] {
            S::LEVERS
        }
        let levers = with_setup!(setup, setup => levers(setup));
        let find = |lever: &str| {
            levers.iter().copied().find(|name| *name == lever).ok_or_else(|| {
                let choices = if levers.is_empty() { "none".into() } else { levers.join(", ") };
                InputError::new(format!(
                    "{} has no lever {}; it has {choices}",
                    setup.task().id,
                    quoted(lever)
                ))
            })
        };
        Ok(Self {
            without: Without(without.map(find).transpose()?),
            budget: budget.unwrap_or(Self::DEFAULT_BUDGET),
        })
    }
}

impl Default for BotOptions {
    fn default() -> Self {
        Self { without: Without::default(), budget: Self::DEFAULT_BUDGET }
    }
}

impl Without {
    pub fn allows<S: Playable>(self, action: &S::Action) -> bool {
        self.0.is_none() || self.0 != S::lever(action)
    }
}
