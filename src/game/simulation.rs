//! A game of any simulator that keeps no history, driven by JSON.

use std::any::Any;
use std::fmt;

use serde_json::Value;

use super::outcome::read_and_step;
use super::{ActionError, Position, StepResult};
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{GameStatus, InputError, Seed, Setup, Simulator, TaskInfo, View, Wire};

/// A game that keeps no history, for training and search. It plays exactly as an
/// [`Episode`](super::Episode) does, but it keeps no moves and is cheap to clone.
///
/// ```
/// use store_manager::{Bot, Seed, Simulation};
///
/// let mut game = Simulation::start("supply/easy@1", Some(Seed::new(7)?))?;
/// while let Some(action) = game.bot_action(Bot::Heuristic) {
///     game.try_step(&action)?;
/// }
/// assert!(game.is_done() && game.score() > 0.5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Simulation {
    setup: AnySetup,
    position: Box<dyn AnyPosition>,
}

impl Simulation {
    /// Starts a task, as [`Episode::start`](super::Episode::start) does.
    pub fn start(task: &str, seed: Option<Seed>) -> Result<Self, InputError> {
        AnySetup::find(task).map(|setup| Self::new(setup, seed))
    }

    /// Starts a scenario. The seed then decides only its customers.
    pub fn from_scenario(scenario: &Value, seed: Option<Seed>) -> Result<Self, InputError> {
        AnySetup::from_scenario(scenario, &mut vec![]).map(|setup| Self::new(setup, seed))
    }

    /// Takes an action. One that is unreadable or against the rules changes nothing.
    pub fn step(&mut self, action: &Value) -> StepResult {
        let outcome = self.try_step(action).map_err(|error| error.to_string());
        StepResult {
            observation: self.position.observation(outcome.as_ref().err().map(String::as_str)),
            reward: outcome.unwrap_or(0.0),
            done: self.is_done(),
        }
    }

    /// Like [`Simulation::step`], but returns only the reward and builds no observation.
    pub fn try_step(&mut self, action: &Value) -> Result<f64, ActionError> {
        self.position.step(action)
    }

    /// What the player can see now.
    pub fn observation(&self) -> Value {
        self.position.observation(None)
    }

    /// The score so far, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.position.status().score
    }

    /// Whether the game is over.
    pub fn is_done(&self) -> bool {
        self.position.is_over()
    }

    /// The task that is being played. For a scenario, this is its simulator's `custom` task.
    pub fn task(&self) -> &'static TaskInfo {
        self.setup.task()
    }

    /// The seed that the game is played on.
    pub fn seed(&self) -> Seed {
        self.position.seed()
    }
}

impl Simulation {
    fn new(setup: AnySetup, seed: Option<Seed>) -> Self {
        let seed = seed.unwrap_or(setup.task().official_seed);
        let position: Box<dyn AnyPosition> =
            with_setup!(&setup, typed => Box::new(Position::new(typed, seed)));
        Self { setup, position }
    }

    pub(crate) fn setup(&self) -> &AnySetup {
        &self.setup
    }

    /// The typed position. The argument is this simulation's own setup, which names the type.
    pub(crate) fn position_of<S: Simulator>(&self, _: &Setup<S>) -> &Position<S> {
        let position: &dyn Any = self.position.as_ref();
        position.downcast_ref().expect("a simulation's position is of its own setup")
    }
}

impl Clone for Simulation {
    fn clone(&self) -> Self {
        Self { setup: self.setup.clone(), position: self.position.boxed_clone() }
    }
}

/// Prints only what a player may know.
impl fmt::Debug for Simulation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Simulation")
            .field("task", &self.task().id)
            .field("step", &self.position.status().step)
            .field("score", &self.score())
            .finish_non_exhaustive()
    }
}

/// [`Position`] with its simulator's types erased.
trait AnyPosition: Any + Send + Sync {
    fn step(&mut self, action: &Value) -> Result<f64, ActionError>;
    fn observation(&self, error: Option<&str>) -> Value;
    fn status(&self) -> GameStatus;
    fn is_over(&self) -> bool;
    fn seed(&self) -> Seed;
    fn boxed_clone(&self) -> Box<dyn AnyPosition>;
}

impl<S: Wire> AnyPosition for Position<S> {
    fn step(&mut self, action: &Value) -> Result<f64, ActionError> {
        read_and_step::<S>(action, |action| Position::step(self, &action))
    }

    fn observation(&self, error: Option<&str>) -> Value {
        S::observation(self.view(), self.task(), error)
    }

    fn status(&self) -> GameStatus {
        self.view().status()
    }

    fn is_over(&self) -> bool {
        self.view().is_over()
    }

    fn seed(&self) -> Seed {
        Position::seed(self)
    }

    fn boxed_clone(&self) -> Box<dyn AnyPosition> {
        Box::new(self.clone())
    }
}
