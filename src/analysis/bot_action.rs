//! Asking a bot for its move.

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
    (!position.view().is_over()).then(|| json!(bot_move(bot, position, BotOptions::default())))
}

/// The one place in which a player is told more than the view: the oracle.
pub fn bot_move<S: Playable>(bot: Bot, position: &Position<S>, options: BotOptions) -> S::Action {
    match bot {
        Bot::Oracle => bot.act::<S>(&position.disclosed(), options, position.bot_seed()),
        _ => bot.act::<S>(position.view(), options, position.bot_seed()),
    }
}
