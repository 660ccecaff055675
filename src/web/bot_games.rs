//! Games of the simple bots, which are quick enough to play on the main thread.

use crate::agent::{Playable, Without};
use crate::sim::{GameStatus, Seed};

/// How a game ends if the heuristic plays it.
pub fn by_heuristic<S: Playable>(config: &S::Config, seed: Seed) -> GameStatus {
    play(config, seed, |state: &S| state.heuristic(Without::default()))
}

/// How a game ends if nothing is done.
pub fn by_waiting<S: Playable>(config: &S::Config, seed: Seed) -> GameStatus {
    play(config, seed, |_: &S| S::idle())
}

fn play<S: Playable>(config: &S::Config, seed: Seed, choose: fn(&S) -> S::Action) -> GameStatus {
    let mut state = S::reset(config, seed);
    while !state.is_over() && state.advance(&choose(&state), seed).is_ok() {}
    state.status()
}
