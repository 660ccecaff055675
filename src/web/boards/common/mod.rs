//! What every board implements, what it is given, and the components that boards share.

pub mod accounts;
mod board;
mod bot_games;
mod context;
pub mod floor;
pub mod pictures;

pub use board::{Board, Ending};
pub use bot_games::BotGames;
pub use context::BoardContext;
