//! The library's public way to ask a bot for its move.

use serde_json::{Value, json};

use crate::agent::{Bot, BotOptions, Playable};
use crate::game::{Episode, Position, Simulation, with_game};
use crate::sim::View;
use crate::sim::registry::with_setup;

impl Episode {
    /// The action that a bot would take now, or `None` if the game is over.
    pub fn bot_action(&self, bot: Bot) -> Option<Value> {
        with_game!(self, game => ask(bot, game.position()))
    }
}

impl Simulation {
    /// The action that a bot would take now, or `None` if the game is over.
    pub fn bot_action(&self, bot: Bot) -> Option<Value> {
        with_setup!(self.setup(), setup => ask(bot, self.position_of(setup)))
    }
}

fn ask<S: Playable>(bot: Bot, position: &Position<S>) -> Option<Value> {
    let (view, seed) = (position.view(), position.bot_seed());
    (!view.is_over()).then(|| json!(bot.act::<S>(view, BotOptions::default(), seed)))
}
