//! A game of one simulator, with all that has happened in it.

use super::Position;
use crate::sim::{Fingerprint, GameStatus, Seed, Setup, Simulator, TaskInfo, View};

/// The number of steps between stored positions. The positions in between are replayed when needed,
/// so that a long game uses little memory.
pub(super) const CHECKPOINT_STEPS: usize = 32;

#[derive(Clone, Debug)]
pub struct Game<S: Simulator> {
    setup: Setup<S>,
    position: Position<S>,
    checkpoints: Vec<Position<S>>,
    actions: Vec<S::Action>,
    turns: Vec<Turn>,
}

/// The result of one step.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Turn {
    pub reward: f64,
    pub status: GameStatus,
    /// The hash of the whole game up to this step.
    hash: Fingerprint,
}

impl<S: Simulator> Game<S> {
    pub fn new(setup: Setup<S>, seed: Seed) -> Self {
        let position = Position::new(&setup, seed);
        let checkpoints = vec![position.clone()];
        Self { setup, position, checkpoints, actions: vec![], turns: vec![] }
    }

    pub fn view(&self) -> &S::View {
        self.position.view()
    }

    pub fn position(&self) -> &Position<S> {
        &self.position
    }

    /// The game before its first step.
    pub fn opening(&self) -> &Position<S> {
        &self.checkpoints[0]
    }

    pub fn task(&self) -> &'static TaskInfo {
        self.setup.task
    }

    pub fn seed(&self) -> Seed {
        self.position.seed()
    }

    pub(super) fn config(&self) -> &S::Config {
        &self.setup.config
    }

    pub fn actions(&self) -> &[S::Action] {
        &self.actions
    }

    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// Plays one step and returns its reward. A refusal leaves the game as it was.
    pub fn step(&mut self, action: S::Action) -> Result<f64, S::Refusal> {
        let reward = self.position.step(&action)?;
        let mut hash = self.hash();
        self.position.fingerprint(&mut hash);
        self.actions.push(action);
        self.turns.push(Turn { reward, status: self.view().status(), hash });
        if self.turns.len().is_multiple_of(CHECKPOINT_STEPS) {
            self.checkpoints.push(self.position.clone());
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
        let checkpoint = steps / CHECKPOINT_STEPS;
        self.position = self.checkpoints[checkpoint].clone();
        for action in &self.actions[checkpoint * CHECKPOINT_STEPS..steps] {
            play_again(&mut self.position, action);
        }
        self.actions.truncate(steps);
        self.turns.truncate(steps);
        self.checkpoints.truncate(checkpoint + 1);
    }

    /// Replays the game, and calls `visit` for each step with the view before, the action, and the
    /// view after.
    pub fn retrace(&self, mut visit: impl FnMut(&S::View, &S::Action, &S::View)) {
        let mut position = self.opening().clone();
        for action in &self.actions {
            let before = position.view().clone();
            play_again(&mut position, action);
            visit(&before, action, position.view());
        }
    }

    pub fn hash(&self) -> Fingerprint {
        self.turns.last().map_or_else(|| self.opening_hash(), |turn| turn.hash)
    }

    /// The hash before any step. Games of the same task or scenario on the same seed share it.
    pub fn opening_hash(&self) -> Fingerprint {
        let mut hash = Fingerprint::default();
        hash.text(self.task().id);
        hash.whole(self.task().version);
        hash.whole(self.seed().get());
        self.opening().fingerprint(&mut hash);
        hash
    }
}

fn play_again<S: Simulator>(position: &mut Position<S>, action: &S::Action) {
    position.step(action).expect("an action that was legal once is legal again");
}
