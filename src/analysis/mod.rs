//! Judging play: many games summed up, with their uncertainty.

pub mod eval;
mod stats;
