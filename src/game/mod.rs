//! One play-through: its history, undo and replay.

mod episode;
pub mod file;
mod link;
mod replay;
pub mod saves;
#[cfg(test)]
mod tests;

pub use episode::{Episode, StepResult};
pub use link::{FoundLink, Link, LinkKind, MAX_NAME_CHARS, find_links};
#[cfg(any(fuzzing, test))]
pub use link::{seal, unseal};
pub use replay::Replay;

use crate::sim::{Fingerprint, GameStatus, Seed, Setup, Simulator, TaskInfo};

/// Evaluates `body` with `game` bound to the typed [`Game`] inside an [`Episode`].
macro_rules! with_game {
    ($episode:expr, $game:ident => $body:expr) => {{
        let episode: &$crate::game::Episode = $episode;
        $crate::sim::registry::with_setup!(episode.setup(), setup => {
            let $game = episode.game_of(setup);
            $body
        })
    }};
}
pub(crate) use with_game;

/// A state is kept every so many steps. Those between are played again when they are needed,
/// which keeps the memory of a long game small.
const CHECKPOINT_STEPS: usize = 32;

/// A game of one simulator, with all that has happened in it.
#[derive(Clone, Debug)]
pub struct Game<S: Simulator> {
    setup: Setup<S>,
    seed: Seed,
    state: S,
    checkpoints: Vec<S>,
    actions: Vec<S::Action>,
    turns: Vec<Turn>,
}

/// How one step came out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub reward: f64,
    pub status: GameStatus,
    /// Of the whole game up to here.
    hash: Fingerprint,
}

impl<S: Simulator> Game<S> {
    pub fn new(setup: Setup<S>, seed: Seed) -> Self {
        let state = setup.reset(seed);
        Self {
            setup,
            seed,
            checkpoints: vec![state.clone()],
            state,
            actions: vec![],
            turns: vec![],
        }
    }

    pub fn state(&self) -> &S {
        &self.state
    }

    pub fn task(&self) -> &'static TaskInfo {
        self.setup.task
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Plays one step and returns its reward. A refusal leaves the game as it was.
    pub fn step(&mut self, action: S::Action) -> Result<f64, S::Refusal> {
        let reward = self.state.step(&action, self.seed)?;
        let mut hash = self.hash();
        self.state.fingerprint(&mut hash);
        self.actions.push(action);
        self.turns.push(Turn { reward, status: self.state.status(), hash });
        if self.turns.len().is_multiple_of(CHECKPOINT_STEPS) {
            self.checkpoints.push(self.state.clone());
        }
        Ok(reward)
    }

    /// Takes back the last step, if there is one.
    pub fn undo(&mut self) -> bool {
        self.turns.len().checked_sub(1).map(|steps| self.rewind(steps)).is_some()
    }

    /// Takes back all but the first `steps` steps.
    pub fn rewind(&mut self, steps: usize) {
        if steps >= self.turns.len() {
            return;
        }
        self.state = self.state_after(steps);
        self.actions.truncate(steps);
        self.turns.truncate(steps);
        self.checkpoints.truncate(steps / CHECKPOINT_STEPS + 1);
    }

    pub fn actions(&self) -> &[S::Action] {
        &self.actions
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    pub fn opening(&self) -> &S {
        &self.checkpoints[0]
    }

    /// Shows `visit` each step again: the state before it, the action, and the state after.
    pub fn retrace(&self, mut visit: impl FnMut(&S, &S::Action, &S)) {
        let mut state = self.opening().clone();
        for action in &self.actions {
            let before = state.clone();
            state.step(action, self.seed).expect("an action that was legal once is legal again");
            visit(&before, action, &state);
        }
    }

    /// The state after the first `steps` steps, of which there must have been that many.
    fn state_after(&self, steps: usize) -> S {
        let checkpoint = steps / CHECKPOINT_STEPS;
        let mut state = self.checkpoints[checkpoint].clone();
        for action in &self.actions[checkpoint * CHECKPOINT_STEPS..steps] {
            state.step(action, self.seed).expect("an action that was legal once is legal again");
        }
        state
    }

    pub fn hash(&self) -> Fingerprint {
        self.turns.last().map_or_else(|| self.opening_hash(), |turn| turn.hash)
    }

    /// Equal for two games of the same task or scenario on the same seed.
    fn opening_hash(&self) -> Fingerprint {
        let mut hash = Fingerprint::default();
        hash.text(self.setup.task.id);
        hash.whole(self.setup.task.version);
        hash.whole(self.seed.get());
        self.opening().fingerprint(&mut hash);
        hash
    }
}
