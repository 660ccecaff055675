//! Judging play: one move, one game, or agents over many.

pub mod eval;
mod hint;
pub mod job;
pub mod sheet;
mod stats;

pub use hint::Hint;
