//! Agents played over many seeds.

mod merge;
mod report;
mod seeds;
mod tally;
#[cfg(test)]
mod tests;

pub use merge::merge;
pub use report::{AgentResult, EpisodeResult, Report, Settings};
pub use seeds::Seeds;
pub use tally::Tally;

use crate::agent::llm::{Model, Stop, Transport};
use crate::agent::{Bot, BotOptions, Playable};
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{Seed, Setup};

/// Plays one whole game.
pub fn play(setup: &AnySetup, bot: Bot, options: BotOptions, seed: Seed) -> EpisodeResult {
    fn play<S: Playable>(
        setup: &Setup<S>,
        bot: Bot,
        options: BotOptions,
        seed: Seed,
    ) -> EpisodeResult {
        let mut state = setup.reset(seed);
        let mut invalid_actions = 0;
        while !state.is_over() {
            if state.advance(&bot.act(&state, options, seed), seed).is_err() {
                invalid_actions += 1;
                state.step(&S::idle(), seed).expect("waiting is legal until the game ends");
            }
        }
        EpisodeResult::new(seed, state.status(), invalid_actions)
    }
    with_setup!(setup, setup => play(setup, bot, options, seed))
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
        let mut state = setup.reset(seed);
        let mut invalid_actions = 0;
        while !state.is_over() {
            let decision = model.decide(&state, setup.task, transport).await?;
            invalid_actions += decision.invalid_actions();
            state.step(&decision.action, seed).expect("a decision is legal");
        }
        Ok(EpisodeResult::new(seed, state.status(), invalid_actions))
    }
    with_setup!(setup, setup => play(setup, model, seed, transport).await)
}
