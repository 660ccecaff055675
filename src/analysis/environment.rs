//! A game in arrays of numbers, for reinforcement learning.

use std::fmt;
use std::mem::{replace, take};

use serde_json::{Value, json};

use crate::agent::{Encodable, Features};
use crate::game::Position;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{GameStatus, InputError, Seed, Setup, TaskInfo, View};

/// A task whose observations are `f32`s and whose actions are a few choices. The Python package's
/// Gymnasium environments are made of these, and `docs/researchers/python.md` describes the arrays.
///
/// ```
/// use store_manager::{Environment, Seed};
///
/// let mut game = Environment::start("grocery/month", Some(Seed::new(7)?))?;
/// let mut observation = vec![0.0; game.feature_names().len()];
/// let wait = vec![0; game.options().len()];
/// let mut total = 0.0;
/// while !game.is_done() {
///     game.observe(&mut observation);
///     total += game.step(&wait).reward;
/// }
/// assert!((total - game.profit().unwrap() / 4400.0).abs() < 1e-9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Environment {
    game: Box<dyn AnyEncoded>,
    options: Vec<u32>,
    has_native_rewards: bool,
    /// The sum of the usual rewards so far.
    rewarded: f64,
}

/// What a step of an [`Environment`] returns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transition {
    /// A game's rewards add up to its profit over its target, or to its score if it has no target.
    pub reward: f64,
    /// Whether the rules allowed the action. An action that they refuse is played as a wait.
    pub is_legal: bool,
    /// Whether the game is over.
    pub done: bool,
}

impl Environment {
    /// No feature is further from 0 than this.
    pub const FEATURE_LIMIT: f32 = 1000.0;

    /// Starts a task, as [`Episode::start`](crate::Episode::start) does.
    pub fn start(task: &str, seed: Option<Seed>) -> Result<Self, InputError> {
        let setup = AnySetup::find(task)?;
        let seed = seed.unwrap_or(setup.task().official_seed);
        let game: Box<dyn AnyEncoded> =
            with_setup!(setup, setup => Box::new(Encoded::new(setup, seed)));
        Ok(Self { options: game.options(), game, has_native_rewards: false, rewarded: 0.0 })
    }

    /// Gives the rewards that [`Episode::step`](crate::Episode::step) gives.
    #[must_use]
    pub fn with_native_rewards(self) -> Self {
        Self { has_native_rewards: true, ..self }
    }

    /// Starts the same task again.
    pub fn reset(&mut self, seed: Seed) {
        self.game.reset(seed);
        self.rewarded = 0.0;
    }

    /// Takes one choice for each of [`Environment::options`]. Any other action is illegal, as is one
    /// that the rules refuse. Once the game is over, a step does nothing.
    pub fn step(&mut self, choices: &[u32]) -> Transition {
        let choices = Some(choices).filter(|choices| self.is_in_range(choices));
        self.game.step(choices, (!self.has_native_rewards).then_some(&mut self.rewarded))
    }

    /// Writes one number for each of [`Environment::feature_names`].
    ///
    /// # Panics
    ///
    /// If `features` is too short.
    pub fn observe(&self, features: &mut [f32]) {
        self.game.observe(features);
    }

    /// What each number of an observation is, such as `products[0].stock`.
    pub fn feature_names(&self) -> Vec<String> {
        self.game.feature_names()
    }

    /// How many options each part of an action has. All zeros is to wait.
    pub fn options(&self) -> &[u32] {
        &self.options
    }

    /// Whether each option is legal now, part after part.
    pub fn mask(&self) -> impl Iterator<Item = bool> {
        let parts = self.options.iter().enumerate();
        parts.flat_map(move |(part, &count)| (0..count).map(move |it| self.game.allows(part, it)))
    }

    /// The JSON action that [`Environment::step`] would play, or `None` if it is illegal.
    pub fn action(&self, choices: &[u32]) -> Option<Value> {
        self.is_in_range(choices).then(|| self.game.action(choices))?
    }

    /// The task that is being played.
    pub fn task(&self) -> &'static TaskInfo {
        self.game.task()
    }

    /// The seed that the game is played on.
    pub fn seed(&self) -> Seed {
        self.game.seed()
    }

    /// Whether the game is over.
    pub fn is_done(&self) -> bool {
        self.game.status().done
    }

    /// The score so far, from 0 to 1.
    pub fn score(&self) -> f64 {
        self.game.status().score
    }

    /// The profit so far in dollars, or `None` if the task has no money.
    pub fn profit(&self) -> Option<f64> {
        self.game.status().profit.map(|profit| profit.dollars())
    }

    /// Whether the task's goal is met.
    pub fn is_success(&self) -> bool {
        self.game.status().success
    }

    fn is_in_range(&self, choices: &[u32]) -> bool {
        let is_option = |all: bool, (choice, count): (&u32, &u32)| all & (choice < count);
        choices.iter().zip(&self.options).fold(choices.len() == self.options.len(), is_option)
    }
}

impl Clone for Environment {
    fn clone(&self) -> Self {
        Self { game: self.game.boxed_clone(), options: self.options.clone(), ..*self }
    }
}

/// Prints only what a player may know.
impl fmt::Debug for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Environment").field("task", &self.task().id).finish_non_exhaustive()
    }
}

#[derive(Clone)]
struct Encoded<S: Encodable> {
    setup: Setup<S>,
    position: Position<S>,
    units: Vec<f64>,
}

impl<S: Encodable> Encoded<S> {
    fn new(setup: Setup<S>, seed: Seed) -> Self {
        let position = Position::new(&setup, seed);
        Self { units: S::units(position.view()), position, setup }
    }
}

/// [`Encoded`] with its simulator's types erased.
trait AnyEncoded: Send + Sync {
    fn reset(&mut self, seed: Seed);
    /// Without the sum of the rewards so far, it gives the simulator's own reward.
    fn step(&mut self, choices: Option<&[u32]>, rewarded: Option<&mut f64>) -> Transition;
    fn observe(&self, features: &mut [f32]);
    fn feature_names(&self) -> Vec<String>;
    fn options(&self) -> Vec<u32>;
    fn allows(&self, part: usize, option: u32) -> bool;
    fn action(&self, choices: &[u32]) -> Option<Value>;
    fn task(&self) -> &'static TaskInfo;
    fn seed(&self) -> Seed;
    fn status(&self) -> GameStatus;
    fn boxed_clone(&self) -> Box<dyn AnyEncoded>;
}

impl<S: Encodable> AnyEncoded for Encoded<S> {
    fn reset(&mut self, seed: Seed) {
        self.position = Position::new(&self.setup, seed);
        self.units = S::units(self.position.view());
    }

    fn step(&mut self, choices: Option<&[u32]>, rewarded: Option<&mut f64>) -> Transition {
        let action = choices.and_then(|it| S::decode(self.position.view(), &self.units, it));
        let mut play = |action: &S::Action| match rewarded {
            None => self.position.step(action).ok(),
            Some(_) => self.position.advance(action).ok().map(|()| 0.0),
        };
        let played = action.and_then(|action| play(&action));
        let native = played.or_else(|| play(&S::idle())).unwrap_or(0.0);
        let view = self.position.view();
        let reward = rewarded.map_or(native, |sum| {
            let result = S::result(view);
            result - replace(sum, result)
        });
        Transition { reward, is_legal: played.is_some(), done: view.is_over() }
    }

    fn observe(&self, features: &mut [f32]) {
        const LIMIT: f32 = Environment::FEATURE_LIMIT;
        S::encode(self.position.view(), &self.units, &mut Values(features));
        // A pass of its own takes several numbers at a time.
        features.iter_mut().for_each(|value| *value = value.clamp(-LIMIT, LIMIT));
    }

    fn feature_names(&self) -> Vec<String> {
        let mut names = Names(vec![]);
        S::encode(self.position.view(), &self.units, &mut names);
        names.0
    }

    fn options(&self) -> Vec<u32> {
        S::options(self.position.view())
    }

    fn allows(&self, part: usize, option: u32) -> bool {
        S::allows(self.position.view(), part, option)
    }

    fn action(&self, choices: &[u32]) -> Option<Value> {
        let action = S::decode(self.position.view(), &self.units, choices)?;
        self.position.clone().advance(&action).ok().map(|()| json!(action))
    }

    fn task(&self) -> &'static TaskInfo {
        self.setup.task
    }

    fn seed(&self) -> Seed {
        self.position.seed()
    }

    fn status(&self) -> GameStatus {
        self.position.view().status()
    }

    fn boxed_clone(&self) -> Box<dyn AnyEncoded> {
        Box::new(self.clone())
    }
}

/// The part of an observation that is still to be written.
struct Values<'a>(&'a mut [f32]);

impl Features for Values<'_> {
    #[inline(always)]
    fn put_item<const N: usize>(&mut self, _: &str, _: usize, features: [(&str, f64); N]) {
        let (places, rest) = take(&mut self.0).split_at_mut(N);
        for (place, (_, value)) in places.iter_mut().zip(features) {
            *place = value as f32;
        }
        self.0 = rest;
    }
}

struct Names(Vec<String>);

impl Features for Names {
    fn put_item<const N: usize>(&mut self, list: &str, index: usize, features: [(&str, f64); N]) {
        let prefix = if list.is_empty() { String::new() } else { format!("{list}[{index}].") };
        self.0.extend(features.map(|(name, _)| format!("{prefix}{name}")));
    }
}
