//! Evaluating agents over many seeds.

mod merge;
mod report;
mod request;
mod seeds;
mod tally;
#[cfg(test)]
mod tests;

pub use merge::merge;
pub use report::{AgentResult, EpisodeResult, Report, Settings};
pub use request::evaluate;
pub use seeds::Seeds;
pub use tally::Tally;

use super::bot_move;
use crate::agent::llm::{Model, Stop, Transport};
use crate::agent::{Bot, BotOptions, Playable};
use crate::game::Position;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{Seed, Setup, View};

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

/// Lets a model play one whole game. A game that is stopped has no result.
pub async fn play_model(
    setup: &AnySetup,
    model: &mut Model,
    seed: Seed,
    transport: &impl Transport,
) -> Result<EpisodeResult, Stop> {
    async fn play<S: Playable>(
        setup: &Setup<S>,
        model: &mut Model,
        seed: Seed,
        transport: &impl Transport,
    ) -> Result<EpisodeResult, Stop> {
        let mut game = Position::new(setup, seed);
        let mut invalid_actions = 0;
        while !game.view().is_over() {
            let decision = model.decide::<S>(game.view(), setup.task, transport).await?;
            invalid_actions += decision.invalid_actions();
            game.step(&decision.action).expect("a decision is legal");
        }
        Ok(EpisodeResult::new(seed, game.view().status(), invalid_actions))
    }
    with_setup!(setup, setup => play(setup, model, seed, transport).await)
}
