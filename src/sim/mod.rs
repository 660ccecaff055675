//! The rules of each simulator: no I/O, clock, threads, DOM or global state.

pub mod fields;
mod fingerprint;
mod money;
pub mod ordering;
pub mod perishables;
mod random;
pub mod registry;
mod rounding;
mod seed;
pub mod store;
pub mod strategy;
pub mod supply;
mod task;
pub mod warehouse;
pub mod wording;

use std::error::Error;
use std::fmt::Debug;

use schemars::JsonSchema;
use serde::Serialize;
use serde_json::{Value, json};

pub use fields::InputError;
pub use fingerprint::Fingerprint;
pub use money::{Cents, Money};
pub use random::{BotRng, Purpose, Stream};
pub use seed::{Seed, SeedDomain, SeedError};
pub use task::{Setup, Task, TaskInfo};

/// No task or scenario is longer.
pub const MAX_STEPS: u32 = 10_000;

/// The state of one game, and the rules that move it on.
///
/// A state holds all that a player may know and nothing more. Chance comes in through the
/// `seed` argument and is never stored, so an agent that is handed a state cannot see the future.
pub trait Simulator: Clone + Debug + Send + Sync + 'static {
    /// All that, with a seed, decides the opening state.
    type Config: Clone + Debug + Send + Sync;
    type Action: Clone + Debug + PartialEq + Serialize + Send + Sync;
    /// Why the rules forbid an action.
    type Refusal: Error;

    /// The part of a task id before the slash.
    const NAME: &'static str;
    /// Every version of every task, in the order in which they are offered.
    const TASKS: &'static [Task<Self::Config>];

    /// Whether a step's outcome can depend on the seed.
    const HAS_CHANCE: bool = true;

    fn reset(config: &Self::Config, seed: Seed) -> Self;

    /// Plays one step and returns its reward. A refusal leaves the state as it was.
    fn step(&mut self, action: &Self::Action, seed: Seed) -> Result<f64, Self::Refusal>;

    /// [`Simulator::step`] for callers that have no use for the reward, where that is quicker.
    fn advance(&mut self, action: &Self::Action, seed: Seed) -> Result<(), Self::Refusal> {
        self.step(action, seed).map(drop)
    }

    /// The steps played.
    fn current_step(&self) -> u32;

    fn is_over(&self) -> bool;

    /// It holds the score, so it is too dear to ask for at every step of a rollout.
    fn status(&self) -> GameStatus;

    /// Feeds in what a replay must reproduce. Frozen with the rules: stored hashes rest on it.
    fn fingerprint(&self, hash: &mut Fingerprint);
}

/// How a simulator speaks JSON. Loose input is parsed here, once.
pub trait Wire: Simulator {
    type Observation: Serialize + JsonSchema;

    /// What a log of the game gives for each step: a name, and a JSON pointer into the observation.
    const LOGGED: &'static [(&'static str, &'static str)];

    fn read_action(json: &Value) -> Result<Self::Action, BadAction<Self::Refusal>>;

    /// An action as one or more small numbers, for links. Frozen with the link format.
    fn write_code(action: &Self::Action, put: &mut dyn FnMut(u64));

    fn read_code(take: &mut dyn FnMut() -> Option<u64>) -> Option<Self::Action>;

    /// A JSON Schema of an action.
    fn action_schema() -> Value;

    fn observe(&self, task: &TaskInfo, error: Option<&str>) -> Self::Observation;

    fn observation(&self, task: &TaskInfo, error: Option<&str>) -> Value {
        json!(self.observe(task, error))
    }

    /// Reads a game given outright. Whatever was ignored or adjusted is told in `notes`.
    fn read_scenario(_json: &Value, _notes: &mut Vec<String>) -> Result<Self::Config, InputError> {
        Err(InputError::new(format!("{} has no scenarios", Self::NAME)))
    }

    /// The scenario that `config` was read from, or `None` if the seed draws the game.
    fn write_scenario(_config: &Self::Config) -> Option<Value> {
        None
    }
}

/// How a simulator speaks to people.
pub trait Words: Simulator {
    /// What the simulator is called.
    const SUBJECT: &'static str;
    /// What [`GameStatus::profit`] is called.
    const PROFIT_NAME: &'static str = "Profit";

    /// The scenario's own name, if it has one.
    fn title(&self) -> Option<&str> {
        None
    }

    /// What the player is trying to do, in one line. The server sends it, so it never changes.
    fn goal(&self) -> String;

    /// The goal exactly as it is tested, where [`Words::goal`] leaves something out.
    fn goal_as_tested(&self) -> String {
        self.goal()
    }

    /// An action about to be taken in this state, as a short order: "Order 12 Milk".
    fn describe(&self, action: &Self::Action) -> String;

    /// What happened in the latest step.
    fn recap(&self) -> String;
}

/// One thing that a task's goal demands, and how the player did on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub demand: String,
    pub outcome: String,
    pub is_met: bool,
}

/// The one refusal that every simulator has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The episode is over; reset to play again")]
pub struct GameOver;

/// JSON that could not be turned into an action.
#[derive(Debug, PartialEq, thiserror::Error)]
pub enum BadAction<R> {
    /// It breaks the action's schema.
    #[error(transparent)]
    Malformed(#[from] InputError),
    /// It fits the schema, but no state would allow it.
    #[error(transparent)]
    Refused(R),
}

/// Where a game stands, in terms that every simulator shares.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameStatus {
    /// What a player calls a step: "day".
    pub step_name: &'static str,
    pub step: u32,
    /// The last step that can be reached, which may come before the task's `max_steps`.
    pub last_step: u32,
    pub max_steps: u32,
    pub done: bool,
    /// From 0 to 1.
    pub score: f64,
    /// The score that the task's goal demands, or 1 if it demands none.
    pub pass_mark: f64,
    /// Whether the task's own goal is met.
    pub success: bool,
    /// `None` where a task has no money.
    pub profit: Option<Money>,
    /// `None` where the score is not a matter of profit.
    pub profit_target: Option<Money>,
}

impl GameStatus {
    /// A game of days that is judged by its score, and ends at its last.
    pub fn scored(step: u32, max_steps: u32, score: f64) -> Self {
        let done = step >= max_steps;
        Self {
            step_name: "day",
            step,
            last_step: max_steps,
            max_steps,
            done,
            score,
            pass_mark: 1.0,
            success: false,
            profit: None,
            profit_target: None,
        }
    }

    /// "Day 3".
    pub fn name_step(self, number: impl std::fmt::Display) -> String {
        format!("{} {number}", wording::capitalised(self.step_name))
    }

    /// What a player is judged by: dollars where the task has a profit target, and else the score.
    pub fn result(self) -> f64 {
        self.judge(self.score, self.profit.map(Money::dollars))
    }

    /// The [`GameStatus::result`] of another game of this task.
    pub fn judge(self, score: f64, profit: Option<f64>) -> f64 {
        self.profit_target.and(profit).unwrap_or(score)
    }

    pub fn result_in_words(self) -> String {
        self.amount(self.printed_result())
    }

    /// A value in the unit of [`GameStatus::result`].
    pub fn amount(self, value: f64) -> String {
        if self.profit_target.is_some() {
            Money::nearest(value).to_string()
        } else {
            format!("{value:.3}")
        }
    }
}

/// Rounds to the six decimals that rewards, scores and chances are reported with.
pub fn six_decimals(value: f64) -> f64 {
    round(value * 1e6) / 1e6
}

/// `f64::round`, which is a slow call on most targets, but that it never gives -0.
pub fn round(value: f64) -> f64 {
    const ALL_WHOLE_FROM: f64 = (1_u64 << 52) as f64;
    if value.abs() < ALL_WHOLE_FROM {
        (value + 0.5_f64.next_down().copysign(value)) as i64 as f64
    } else {
        value
    }
}

#[cfg(test)]
mod tests {
    use super::round;

    #[test]
    fn round_is_the_standard_one_on_both_sides_of_every_kind_of_half() {
        for whole in (0..64).flat_map(|power| [(1_u64 << power) - 1, 1 << power]) {
            let half = whole as f64 + 0.5;
            for value in [half.next_down(), half, half.next_up(), half * 1e280] {
                let rounded = [value, -value].map(|value| round(value).to_bits());
                assert_eq!(rounded, [value, -value].map(|value| (value.round() + 0.0).to_bits()));
            }
        }
    }
}
