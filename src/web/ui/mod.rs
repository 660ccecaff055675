//! Components that know nothing of the game on screen. They show what they are given.

pub mod chart;
pub mod copyable;
pub mod dialog;
pub mod effects;
pub mod file_button;
pub mod lazy;
pub mod stepper;
pub mod theme;
pub mod widgets;
