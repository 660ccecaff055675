//! A game of any simulator, driven by JSON.

use std::any::Any;
use std::fmt;

use serde_json::Value;

use super::outcome::read_and_step;
use super::rulebook::Everything;
use super::{ActionError, Game, Replay, StepResult, Turn, with_game};
use crate::sim::registry::AnySetup;
use crate::sim::{
    Fingerprint, GameStatus, InputError, Seed, Setup, Simulator, TaskInfo, View, Wire, Words,
};

/// A game in progress, which can be undone and replayed. A [`Simulation`](super::Simulation) keeps
/// no history, and is quicker.
///
/// Actions and observations are JSON. Each simulator's page in `docs/` describes them.
pub struct Episode {
    setup: AnySetup,
    game: Box<dyn AnyGame>,
}

impl Episode {
    /// Starts a task such as `store/easy` or `store/easy@1`, on its official seed unless another is
    /// given. An id with no version means version 1.
    pub fn start(task: &str, seed: Option<Seed>) -> Result<Self, InputError> {
        Self::try_new(AnySetup::find(task)?, seed)
    }

    /// Starts a scenario. The seed then decides only its customers.
    pub fn from_scenario(scenario: &Value, seed: Option<Seed>) -> Result<Self, InputError> {
        AnySetup::from_scenario(scenario, &mut vec![]).map(|setup| Self::new(setup, seed))
    }

    /// Plays a replay again. It fails if the result differs from the recorded game.
    pub fn load(replay: &Value) -> Result<Self, InputError> {
        Replay::read(replay)?.finish()
    }

    /// Takes an action. One that is unreadable or against the rules changes nothing.
    pub fn step(&mut self, action: &Value) -> StepResult {
        let outcome = self.try_step(action);
        self.result(outcome.map_err(|error| error.to_string()))
    }

    /// Takes an action and returns its reward. Unlike [`Episode::step`], it makes no observation.
    ///
    /// ```
    /// use serde_json::json;
    /// use store_manager::{ActionError, Episode};
    ///
    /// let mut episode = Episode::start("store/easy", None)?;
    /// let order = json!({"action_type": "restock", "product_id": 99, "restock_quantity": 5});
    /// assert!(matches!(episode.try_step(&order), Err(ActionError::Refused(_))));
    /// assert!(matches!(episode.try_step(&json!("wait")), Err(ActionError::Malformed(_))));
    /// # Ok::<(), store_manager::InputError>(())
    /// ```
    pub fn try_step(&mut self, action: &Value) -> Result<f64, ActionError> {
        self.game.step(action)
    }

    /// Takes back the last step. Returns `false` if there is none.
    pub fn undo(&mut self) -> bool {
        self.game.undo()
    }

    /// What the player can see now.
    pub fn observation(&self) -> Value {
        self.observe(None)
    }

    /// The score so far, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.status().score
    }

    /// Whether the game is over.
    pub fn is_done(&self) -> bool {
        self.status().done
    }

    /// The task that is being played. For a scenario, this is its simulator's `custom` task.
    pub fn task(&self) -> &'static TaskInfo {
        self.setup.task()
    }

    /// The seed that the game is played on.
    pub fn seed(&self) -> Seed {
        self.game.seed()
    }

    /// The game so far, in the form that [`Episode::load`] reads.
    pub fn replay(&self) -> Value {
        self.game.replay(self.scenario())
    }
}

impl Episode {
    /// For a setup whose rules are known to be loaded, as they always are outside the page.
    pub(crate) fn new(setup: AnySetup, seed: Option<Seed>) -> Self {
        Self::try_new(setup, seed).expect("its rules are loaded")
    }

    pub(super) fn try_new(setup: AnySetup, seed: Option<Seed>) -> Result<Self, InputError> {
        let game = setup.rulebook()?.start(seed.unwrap_or(setup.task().official_seed));
        Ok(Self { setup, game })
    }

    /// `None` if the game is generated from the seed.
    pub(crate) fn scenario(&self) -> Option<Value> {
        (Everything::get()?.write_scenario)(&self.setup)
    }

    /// A new game of the same task or scenario.
    pub(crate) fn opening_on(&self, seed: Seed) -> Self {
        Self::new(self.setup().clone(), Some(seed))
    }

    /// The first `moves` moves, as the numbers of a link.
    pub(super) fn write_code(&self, moves: usize, put: &mut dyn FnMut(u64)) {
        self.game.write_code(moves, put);
    }

    pub(crate) fn result(&self, outcome: Result<f64, String>) -> StepResult {
        StepResult {
            observation: self.observe(outcome.as_ref().err().map(String::as_str)),
            reward: outcome.unwrap_or(0.0),
            done: self.status().done,
        }
    }

    /// Kept out of [`AnyGame`], because all its methods are in the page's first load.
    fn observe(&self, error: Option<&str>) -> Value {
        fn observe<S: Wire>(game: &Game<S>, error: Option<&str>) -> Value {
            S::observation(game.view(), game.task(), error)
        }
        with_game!(self, game => observe(game, error))
    }

    pub(crate) fn setup(&self) -> &AnySetup {
        &self.setup
    }

    pub(crate) fn hash(&self) -> Fingerprint {
        self.game.hash()
    }

    pub(crate) fn opening_hash(&self) -> Fingerprint {
        self.game.opening_hash()
    }

    /// The game as it stood after `steps` steps.
    pub(crate) fn after(&self, steps: usize) -> Self {
        Self { setup: self.setup.clone(), game: self.game.after(steps) }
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

    /// The latest action and its result, in words.
    pub(crate) fn recap(&self) -> Option<String> {
        self.game.recap()
    }

    /// The typed game, or `None` if it belongs to another simulator.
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

/// Prints only what a player may know.
impl fmt::Debug for Episode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Episode")
            .field("task", &self.task().id)
            .field("step", &self.status().step)
            .field("score", &self.score())
            .finish_non_exhaustive()
    }
}

/// [`Game`] with its simulator's types erased.
pub trait AnyGame: Any + Send + Sync {
    fn after(&self, steps: usize) -> Box<dyn AnyGame>;
    fn write_code(&self, moves: usize, put: &mut dyn FnMut(u64));
    fn opening_hash(&self) -> Fingerprint;
    fn step(&mut self, action: &Value) -> Result<f64, ActionError>;
    fn undo(&mut self) -> bool;
    fn replay(&self, scenario: Option<Value>) -> Value;
    fn seed(&self) -> Seed;
    fn hash(&self) -> Fingerprint;
    fn status(&self) -> GameStatus;
    fn turns(&self) -> &[Turn];
    fn title(&self) -> Option<&str>;
    fn goal(&self) -> String;
    fn recap(&self) -> Option<String>;
}

impl<S: Wire + Words> AnyGame for Game<S> {
    fn after(&self, steps: usize) -> Box<dyn AnyGame> {
        let mut game = self.clone();
        game.rewind(steps);
        Box::new(game)
    }

    fn write_code(&self, moves: usize, put: &mut dyn FnMut(u64)) {
        self.actions().iter().take(moves).for_each(|action| S::write_code(action, put));
    }

    fn opening_hash(&self) -> Fingerprint {
        Game::opening_hash(self)
    }

    fn step(&mut self, action: &Value) -> Result<f64, ActionError> {
        read_and_step::<S>(action, |action| Game::step(self, action))
    }

    fn undo(&mut self) -> bool {
        Game::undo(self)
    }

    fn replay(&self, scenario: Option<Value>) -> Value {
        self.replay_with(scenario)
    }

    fn seed(&self) -> Seed {
        Game::seed(self)
    }

    fn hash(&self) -> Fingerprint {
        Game::hash(self)
    }

    fn status(&self) -> GameStatus {
        self.view().status()
    }

    fn turns(&self) -> &[Turn] {
        Game::turns(self)
    }

    fn title(&self) -> Option<&str> {
        S::title(self.view())
    }

    fn goal(&self) -> String {
        S::goal_as_tested(self.view())
    }

    fn recap(&self) -> Option<String> {
        let action = S::describe(self.view(), self.actions().last()?);
        let outcome = S::recap(self.view());
        // The page shows only two lines, and a long list of decisions must not hide the outcome.
        Some(if action.len() > 60 {
            format!("{outcome} {action}.")
        } else {
            format!("{action}. {outcome}")
        })
    }
}
