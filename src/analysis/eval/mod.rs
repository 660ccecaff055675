//! Agents played over many seeds.

mod report;
mod seeds;
mod tally;
#[cfg(test)]
mod tests;

pub use report::{EpisodeResult, Report, Settings};
pub use seeds::Seeds;
pub use tally::Tally;

use crate::agent::{Bot, Playable};
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{Seed, Setup};

/// Plays one whole game.
pub fn play(setup: &AnySetup, bot: Bot, seed: Seed) -> EpisodeResult {
    with_setup!(setup, setup => play_typed(setup, bot, seed))
}

fn play_typed<S: Playable>(setup: &Setup<S>, bot: Bot, seed: Seed) -> EpisodeResult {
    let mut state = setup.reset(seed);
    let mut invalid_actions = 0;
    while !state.standing().done {
        if state.step(&bot.act(&state, seed), seed).is_err() {
            invalid_actions += 1;
            state.step(&S::idle(), seed).expect("waiting is legal until the game ends");
        }
    }
    EpisodeResult::new(seed, state.standing(), invalid_actions)
}
