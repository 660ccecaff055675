//! A game of any simulator, driven by JSON.

use std::any::Any;

use serde::Serialize;
use serde_json::Value;

use super::{Game, Replay, Turn, with_game};
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{
    Fingerprint, GameStatus, InputError, Seed, Setup, Simulator, TaskInfo, Wire, Words,
};

/// A game in progress. Actions and observations are the JSON of `docs/store.md`.
pub struct Episode {
    setup: AnySetup,
    game: Box<dyn AnyGame>,
}

/// What a reset or a step answers.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct StepResult {
    /// The state after the step. If the action was refused, its `error` says why.
    pub observation: Value,
    /// 0 after a reset or a refusal.
    pub reward: f64,
    /// Whether the game is over.
    pub done: bool,
}

impl Episode {
    /// Starts a task such as `store/easy`, on its official seed unless another is given.
    pub fn start(task: &str, seed: Option<Seed>) -> Result<Self, InputError> {
        AnySetup::find(task, None).map(|setup| Self::new(setup, seed))
    }

    /// Starts a scenario. The seed then decides only its customers.
    pub fn from_scenario(scenario: &Value, seed: Option<Seed>) -> Result<Self, InputError> {
        AnySetup::from_scenario(scenario, &mut vec![]).map(|setup| Self::new(setup, seed))
    }

    /// Plays a replay again. It is an error if that gives any game but the one recorded.
    pub fn load(replay: &Value) -> Result<Self, InputError> {
        Replay::read(replay)?.finish()
    }

    /// Takes an action. One that is unreadable or against the rules changes nothing.
    pub fn step(&mut self, action: &Value) -> StepResult {
        let outcome = self.try_step(action);
        self.result(outcome)
    }

    /// Takes back the last step. Returns `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// What the player can see now.
    pub fn observation(&self) -> Value {
        self.game.observation(None)
    }

    /// The game so far, in the form that [`Episode::load`] reads.
    pub fn replay(&self) -> Value {
        self.game.replay()
    }
}

impl Episode {
    pub(crate) fn new(setup: AnySetup, seed: Option<Seed>) -> Self {
        let seed = seed.unwrap_or(setup.task().official_seed);
        let game: Box<dyn AnyGame> =
            with_setup!(&setup, typed => Box::new(Game::new(typed.clone(), seed)));
        Self { setup, game }
    }

    /// The reward, or why the action was refused.
    pub(crate) fn try_step(&mut self, action: &Value) -> Result<f64, String> {
        self.game.step(action)
    }

    pub(crate) fn result(&self, outcome: Result<f64, String>) -> StepResult {
        StepResult {
            observation: self.game.observation(outcome.as_ref().err().map(String::as_str)),
            reward: outcome.unwrap_or(0.0),
            done: self.status().done,
        }
    }

    pub(crate) fn setup(&self) -> &AnySetup {
        &self.setup
    }

    pub(crate) fn task(&self) -> &'static TaskInfo {
        self.setup.task()
    }

    pub(crate) fn seed(&self) -> Seed {
        self.game.seed()
    }

    pub(crate) fn hash(&self) -> Fingerprint {
        self.game.hash()
    }

    pub(crate) fn opening_hash(&self) -> Fingerprint {
        with_game!(self, game => game.opening_hash())
    }

    /// The game as it stood after `steps` steps.
    pub(crate) fn after(&self, steps: usize) -> Self {
        let game: Box<dyn AnyGame> = with_game!(self, game => {
            let mut game = game.clone();
            game.rewind(steps);
            Box::new(game)
        });
        Self { setup: self.setup.clone(), game }
    }

    pub(crate) fn status(&self) -> GameStatus {
        self.game.status()
    }

    pub(crate) fn turns(&self) -> &[Turn] {
        self.game.turns()
    }

    pub(crate) fn title(&self) -> &str {
        self.game.title().unwrap_or(self.task().title)
    }

    pub(crate) fn goal(&self) -> String {
        self.game.goal()
    }

    /// The latest action and what came of it, in words.
    pub(crate) fn recap(&self) -> Option<String> {
        self.game.recap()
    }

    /// The typed game, if this is one of `S`.
    pub(crate) fn game<S: Simulator>(&self) -> Option<&Game<S>> {
        let game: &dyn Any = self.game.as_ref();
        game.downcast_ref()
    }

    /// For `with_game!`, which passes this episode's own setup to name the type.
    pub(crate) fn game_of<S: Simulator>(&self, _: &Setup<S>) -> &Game<S> {
        self.game().expect("an episode's game is of its own setup")
    }
}

impl Clone for Episode {
    fn clone(&self) -> Self {
        self.after(usize::MAX)
    }
}

/// [`Game`] with its simulator's types erased.
trait AnyGame: Any + Send + Sync {
    fn step(&mut self, action: &Value) -> Result<f64, String>;
    fn undo(&mut self) -> bool;
    fn observation(&self, error: Option<&str>) -> Value;
    fn replay(&self) -> Value;
    fn seed(&self) -> Seed;
    fn hash(&self) -> Fingerprint;
    fn status(&self) -> GameStatus;
    fn turns(&self) -> &[Turn];
    fn title(&self) -> Option<&str>;
    fn goal(&self) -> String;
    fn recap(&self) -> Option<String>;
}

impl<S: Wire + Words> AnyGame for Game<S> {
    fn step(&mut self, action: &Value) -> Result<f64, String> {
        let action = S::read_action(action).map_err(|error| error.to_string())?;
        Game::step(self, action).map_err(|refusal| refusal.to_string())
    }

    fn undo(&mut self) -> bool {
        Game::undo(self)
    }

    fn observation(&self, error: Option<&str>) -> Value {
        self.state.observation(self.setup.task, error)
    }

    fn replay(&self) -> Value {
        Game::replay(self)
    }

    fn seed(&self) -> Seed {
        self.seed
    }

    fn hash(&self) -> Fingerprint {
        Game::hash(self)
    }

    fn status(&self) -> GameStatus {
        self.state.status()
    }

    fn turns(&self) -> &[Turn] {
        &self.turns
    }

    fn title(&self) -> Option<&str> {
        self.state.title()
    }

    fn goal(&self) -> String {
        self.state.goal_as_tested()
    }

    fn recap(&self) -> Option<String> {
        let action = self.state.describe(self.actions.last()?);
        let outcome = self.state.recap();
        // The page shows only two lines, and a long list of decisions must not hide the outcome.
        Some(if action.len() > 60 {
            format!("{outcome} {action}.")
        } else {
            format!("{action}. {outcome}")
        })
    }
}
