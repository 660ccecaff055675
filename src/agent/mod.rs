//! Players that are programs. Each is shown a state, which holds no seed, and gives an action.

mod store;

use std::fmt;
use std::str::FromStr;

use crate::sim::fields::excerpt;
use crate::sim::{Dice, InputError, Purpose, Seed, Simulator};

/// What the bots need to know of a simulator.
pub trait Playable: Simulator {
    /// The action that does nothing.
    fn idle() -> Self::Action;

    /// Some legal action.
    fn random(&self, dice: &mut Dice) -> Self::Action;
}

/// A built-in agent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bot {
    Wait,
    Random,
}

impl Bot {
    pub const ALL: [Self; 2] = [Self::Wait, Self::Random];

    pub fn name(self) -> &'static str {
        match self {
            Self::Wait => "wait",
            Self::Random => "random",
        }
    }

    /// `seed` serves only `random`, as a stream of its own that says nothing of the customers.
    pub fn act<S: Playable>(self, state: &S, seed: Seed) -> S::Action {
        match self {
            Self::Wait => S::idle(),
            Self::Random => state.random(&mut seed.dice(Purpose::Agent, state.standing().step)),
        }
    }
}

impl FromStr for Bot {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        Self::ALL.into_iter().find(|bot| bot.name() == name.trim()).ok_or_else(|| {
            let (name, choices) = (excerpt(&name.into()), Self::ALL.map(Self::name).join(", "));
            InputError(format!("unknown agent {name}; the agents are {choices}"))
        })
    }
}

impl fmt::Display for Bot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
