//! A language model as a player, over any OpenAI-compatible endpoint.
//!
//! Nothing here does I/O. The page and the command line each supply a [`Transport`] that moves
//! bytes and sleeps; every decision about what to send and what a reply means is made in this
//! module.

mod body;
mod client;
mod decision;
mod dialect;
mod endpoint;
mod extract;
mod failure;
mod loose_json;
mod notes;
mod player;
mod prompt;
mod reply;
mod request;
#[cfg(test)]
mod tests;
mod thinking;
mod tuning;
mod usage;

use serde_json::Value;

pub use client::{Client, Response, Stop, Transport, TransportError};
pub use decision::{Decision, Exchange, Memory};
pub use dialect::{Change, Changes};
pub use endpoint::{Endpoint, Key};
pub use extract::tidy;
pub use player::{MAX_ATTEMPTS, Model, Style, check};
pub use prompt::{DEFAULT_TEMPLATE, PromptVersion, usual_prompt};
pub use reply::action_in;
pub use request::{Limits, Request};
pub use tuning::Tuning;
pub use usage::Usage;

use crate::sim::Wire;

/// What a simulator tells a model, and how it reads the answer.
pub trait Promptable: Wire {
    /// An object that has one of these keys is meant as an action. A tool call named after one of
    /// the first key's values in the action schema supplies that key.
    const ACTION_KEYS: &'static [&'static str];

    /// Fields of the observation that would cost tokens and tell a model nothing new.
    const UNPROMPTED: &'static [&'static str] = &[];

    /// What the result really is, and what anything that is left at the end is worth.
    const OBJECTIVE: &'static str;

    /// The rules of this game, in a paragraph or two.
    fn rules_in_words(view: &Self::View) -> String;

    /// Where the prompt would otherwise have no sales: the observation's list of products, and how
    /// many of each were sold in the latest step.
    fn latest_sales(_view: &Self::View) -> Option<(&'static str, Vec<u32>)> {
        None
    }

    /// Reads an action as models write it. It accepts loose formatting, but never guesses a value.
    fn read_model_action(object: &Value) -> Result<Self::Action, String>;

    /// The pipeline's last stage. It may replace a legal but risky action with a safer one, and
    /// gives the reason.
    fn guard(_view: &Self::View, _action: &Self::Action) -> Option<(Self::Action, String)> {
        None
    }
}
