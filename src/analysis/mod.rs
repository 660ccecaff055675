//! Judging play: one move, one game, or agents over many.

mod bot_action;
pub mod class;
#[cfg(test)]
mod conformance;
pub mod csv;
pub mod eval;
mod expectation;
mod gain;
#[cfg(test)]
mod hidden_state_tests;
mod hint;
pub mod job;
pub mod mistakes;
pub mod review;
mod stats;
#[cfg(test)]
mod tests;

pub use hint::Hint;
