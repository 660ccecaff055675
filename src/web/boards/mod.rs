//! Each simulator's scene and controls. A board sees its game only through a [`BoardContext`].

mod common;

// One for each simulator.
mod grocery;
mod perishables;
#[cfg(test)]
mod stall;
mod store;
mod strategy;
mod supply;
mod warehouse;

pub use common::accounts;
pub use common::pictures::{add_other_pictures, picture_for};
pub use common::{Board, BoardContext, BotGames, Ending};
pub use grocery::{load_controls as load_grocery_controls, week_button};
pub use store::load_controls as load_store_controls;
