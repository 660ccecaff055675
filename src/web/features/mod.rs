//! What the page offers beside the board, for every simulator.

pub mod agents;
pub mod classroom;
pub mod double_click;
pub mod editor;
pub mod embed;
pub mod explain;
pub mod export;
pub mod hint;
pub mod lessons;
pub mod menu;
pub mod progress_charts;
pub mod review;
pub mod rules;
pub mod script_api;
pub mod share;
pub mod teach;
pub mod turning;
