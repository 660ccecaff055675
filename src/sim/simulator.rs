//! The core traits: a simulator's state, its rules, and the view that a player sees.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::Debug;

use serde::Serialize;

use super::{Fingerprint, GameStatus, Seed, Task};

/// The most steps that any task or scenario may have.
pub const MAX_STEPS: u32 = 10_000;

/// The whole state of one game, including anything that is hidden from the player.
///
/// Only the methods of this trait take a state. Those of every other trait take its [`View`], so an
/// observation, a prompt, a bot or a board cannot read what is hidden. Nor are they given the seed,
/// from which the state could be made again. It is an argument of [`Simulator::step`] and is never
/// stored here, so no state holds the future.
pub trait Simulator: Clone + Debug + Send + Sync + 'static {
    /// With a seed, this decides the opening state.
    type Config: Clone + Debug + Send + Sync;
    /// What a player may know. Use `Self` if the simulator hides nothing.
    type View: View;
    type Action: Clone + Debug + PartialEq + Serialize + Send + Sync;
    /// Why the rules forbid an action. Whether an action is legal must depend only on the view.
    type Refusal: Error;

    /// The part of a task id before the slash.
    const NAME: &'static str;
    /// Every version of every task, in the order in which they are offered.
    const TASKS: &'static [Task<Self::Config>];

    /// Whether a step's outcome can depend on the seed, or on anything hidden.
    const HAS_CHANCE: bool = true;

    /// Whether [`Simulator::disclosed`] tells more than the view does.
    const HAS_SECRETS: bool = false;

    fn reset(config: &Self::Config, seed: Seed) -> Self;

    fn view(&self) -> &Self::View;

    /// The view of a player who is told the hidden values, but not the coming luck. Only the
    /// `oracle` bot gets it.
    fn disclosed(&self) -> Cow<'_, Self::View> {
        Cow::Borrowed(self.view())
    }

    /// Draws a full state that is consistent with `view`, weighted by how likely the view makes it.
    /// A planner plays on such states, since it cannot see the real one.
    fn sample(view: &Self::View, seed: Seed) -> Self;

    /// Plays one step and returns its reward. A refusal leaves the state as it was.
    fn step(&mut self, action: &Self::Action, seed: Seed) -> Result<f64, Self::Refusal>;

    /// [`Simulator::step`] without the reward, for simulators in which that is quicker.
    fn advance(&mut self, action: &Self::Action, seed: Seed) -> Result<(), Self::Refusal> {
        self.step(action, seed).map(drop)
    }

    /// Hashes the state that a replay must reproduce. Stored hashes depend on this, so it must
    /// never change.
    fn fingerprint(&self, hash: &mut Fingerprint);
}

/// All that a player may know of a game, and nothing more.
pub trait View: Clone + Debug + PartialEq + Send + Sync + 'static {
    /// How many steps have been played.
    fn current_step(&self) -> u32;

    fn is_over(&self) -> bool;

    /// This computes the score, so it is too slow to call at every step of a rollout.
    fn status(&self) -> GameStatus;
}

/// The one refusal that every simulator has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("The episode is over; reset to play again")]
pub struct GameOver;
