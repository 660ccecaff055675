//! Games of the simple bots, which are quick enough to play on the main thread.

use crate::agent::{Playable, Without};
use crate::game::Position;
use crate::sim::{GameStatus, Seed, Setup, View};

/// How a game ends if the heuristic plays it.
pub fn by_heuristic<S: Playable>(setup: &Setup<S>, seed: Seed) -> GameStatus {
    play(setup, seed, |view| S::heuristic(view, Without::default()))
}

/// How a game ends if nothing is done.
pub fn by_waiting<S: Playable>(setup: &Setup<S>, seed: Seed) -> GameStatus {
    play(setup, seed, |_| S::idle())
}

fn play<S: Playable>(
    setup: &Setup<S>,
    seed: Seed,
    choose: fn(&S::View) -> S::Action,
) -> GameStatus {
    let mut game = Position::new(setup, seed);
    while !game.view().is_over() && game.advance(&choose(game.view())).is_ok() {}
    game.view().status()
}
