//! The built-in agents, and their options.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Playable;
use crate::sim::fields::quoted;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{BotSeed, InputError, Setup, View};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Agent {
    Bot(Bot),
    Llm,
}

/// A built-in player. All but the oracle see what any player sees, and no more.
///
/// ```
/// use store_manager::Bot;
///
/// assert_eq!("planner".parse(), Ok(Bot::Planner));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bot {
    /// Does nothing.
    Wait,
    /// Takes a random legal action.
    Random,
    /// Follows a few simple rules.
    Heuristic,
    /// Tries its moves on many simulated futures. Hints and reviews come from it.
    Planner,
    /// The planner, told a game's hidden values but not its coming luck. It marks what learning
    /// could reach, and never gives hints or reviews. Where nothing is hidden, it is the planner.
    Oracle,
}

/// The bot settings that an evaluation can change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BotOptions {
    pub without: Without,
    /// The number of futures on which the planner tries its best plans.
    pub budget: u32,
}

/// The kinds of action (the "levers") that an agent may not use. An evaluation forbids at most one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Without([Option<&'static str>; MAX_LEVERS]);

const MAX_LEVERS: usize = 3;

impl Bot {
    pub(crate) const ALL: [Self; 5] =
        [Self::Wait, Self::Random, Self::Heuristic, Self::Planner, Self::Oracle];

    /// What the command line calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Random => "random",
            Self::Heuristic => "heuristic",
            Self::Planner => "planner",
            Self::Oracle => "oracle",
        }
    }

    /// The oracle differs from the planner only in the view that it is given.
    pub(crate) fn act<S: Playable>(
        self,
        view: &S::View,
        options: BotOptions,
        seed: BotSeed,
    ) -> S::Action {
        match self {
            Self::Wait => S::idle(),
            Self::Random => S::random(view, options.without, &mut seed.rng(view.current_step())),
            Self::Heuristic => S::heuristic(view, options.without),
            Self::Planner | Self::Oracle => S::planner(view, options),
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
}

impl fmt::Display for Agent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Reads the names of agents, none of which may come twice.
pub fn read_agents<A>(names: impl Iterator<Item: AsRef<str>>) -> Result<Vec<A>, InputError>
where
    A: FromStr<Err = InputError> + PartialEq + fmt::Display,
{
    let mut agents = vec![];
    for name in names {
        let agent: A = name.as_ref().parse()?;
        if agents.contains(&agent) {
            return Err(InputError::new(format!("agent {agent} is given twice")));
        }
        agents.push(agent);
    }
    Ok(agents)
}

impl FromStr for Bot {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::ALL.into_iter().find(|bot| bot.name() == name.trim()).ok_or_else(|| {
            let choices = Self::ALL.map(Self::name).join(", ");
            InputError::new(format!("unknown bot {}; the bots are {choices}", quoted(name)))
        })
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

    /// Fails if `without` is not a lever of this simulator.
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
            without: Without::one(without.map(find).transpose()?),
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
    pub const fn one(lever: Option<&'static str>) -> Self {
        Self([lever, None, None])
    }

    /// Those of `names` that are levers of this simulator.
    pub fn named<S: Playable>(names: &[String]) -> Self {
        const { assert!(S::LEVERS.len() <= MAX_LEVERS) };
        let mut levers = S::LEVERS.iter().copied().filter(|it| names.iter().any(|name| name == it));
        Self(std::array::from_fn(|_| levers.next()))
    }

    pub fn first(self) -> Option<&'static str> {
        self.0[0]
    }

    pub fn forbids(self, lever: &str) -> bool {
        self.0.contains(&Some(lever))
    }

    pub fn allows<S: Playable>(self, action: &S::Action) -> bool {
        self.0.iter().flatten().all(|lever| !S::uses(action, lever))
    }
}
