//! A game's current state, with no history. Only this type holds the state of a real game.

use std::borrow::Cow;

use crate::sim::{BotSeed, Fingerprint, Seed, Setup, Simulator, TaskInfo};

/// It exposes only the view, so that callers cannot read hidden state.
#[derive(Clone, Debug)]
pub struct Position<S> {
    task: &'static TaskInfo,
    seed: Seed,
    state: S,
}

impl<S: Simulator> Position<S> {
    pub fn new(setup: &Setup<S>, seed: Seed) -> Self {
        Self { task: setup.task, seed, state: S::reset(&setup.config, seed) }
    }

    pub fn task(&self) -> &'static TaskInfo {
        self.task
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn bot_seed(&self) -> BotSeed {
        self.seed.for_bots()
    }

    pub fn view(&self) -> &S::View {
        self.state.view()
    }

    /// For the oracle alone. See [`Simulator::disclosed`].
    pub fn disclosed(&self) -> Cow<'_, S::View> {
        self.state.disclosed()
    }

    /// Plays one step and returns its reward. A refusal leaves the position as it was.
    pub fn step(&mut self, action: &S::Action) -> Result<f64, S::Refusal> {
        self.state.step(action, self.seed)
    }

    /// [`Position::step`] without the reward, which may be quicker.
    pub fn advance(&mut self, action: &S::Action) -> Result<(), S::Refusal> {
        self.state.advance(action, self.seed)
    }

    pub(super) fn fingerprint(&self, hash: &mut Fingerprint) {
        self.state.fingerprint(hash);
    }
}
