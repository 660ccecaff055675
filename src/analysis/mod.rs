//! Judging play: one move, one game, or agents over many.

mod bot_action;
pub mod cells;
pub mod class;
mod coach;
#[cfg(test)]
mod conformance;
pub mod csv;
mod environment;
pub mod eval;
pub mod gradebook;
mod grocery;
#[cfg(test)]
mod hidden_state_tests;
mod hint;
pub mod job;
pub mod lesson;
pub mod log;
pub mod marking;
pub mod mistakes;
mod prompting;
pub mod review;
mod search;
pub mod sketch;
mod stats;
#[cfg(test)]
mod students;
#[cfg(test)]
mod tests;

pub use bot_action::bot_move;
pub use coach::Coach;
pub use environment::{Environment, Transition};
pub use hint::Hint;
