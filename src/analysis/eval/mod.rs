//! Evaluating agents over many seeds.

mod gain;
mod losses;
mod merge;
mod own_agent;
mod report;
mod request;
mod seeds;
mod settings;
mod tally;
#[cfg(test)]
mod tests;

pub use gain::{Gain, Measure};
pub use losses::Losses;
pub use merge::merge;
pub use own_agent::Evaluation;
pub use report::{AgentResult, EpisodeResult, Failure, Report};
pub use request::evaluate;
pub use seeds::Seeds;
pub use settings::Settings;
pub use tally::Tally;

use super::bot_move;
use crate::agent::{Bot, BotOptions, Playable};
use crate::game::Position;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{Seed, View};

/// Plays one whole game.
pub fn play(setup: &AnySetup, bot: Bot, options: BotOptions, seed: Seed) -> EpisodeResult {
    with_setup!(setup, setup => play_out(Position::new(setup, seed), bot, options))
}

/// Lets a bot play from a position to the end.
pub fn play_out<S: Playable>(
    mut game: Position<S>,
    bot: Bot,
    options: BotOptions,
) -> EpisodeResult {
    let mut invalid_actions = 0;
    while !game.view().is_over() {
        if game.advance(&bot_move(bot, &game, options)).is_err() {
            invalid_actions += 1;
            game.step(&S::idle()).expect("waiting is legal until the game ends");
        }
    }
    EpisodeResult::new(game.seed(), game.view().status(), invalid_actions)
}
