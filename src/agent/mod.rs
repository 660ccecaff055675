//! Computer players. Each gets a simulator's view and returns an action.

mod arrays;
mod bot;
pub mod llm;
pub mod planner;
mod playable;

// One for each simulator.
pub mod grocery;
mod perishables;
#[cfg(test)]
mod stall;
mod store;
mod strategy;
mod supply;
mod warehouse;

pub use arrays::{Encodable, Features};
pub use bot::{Agent, Bot, BotOptions, Without, read_agents};
pub use playable::{MistakeIdea, Playable};
