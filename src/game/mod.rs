//! One play-through: its history, undo and replay.
//!
//! | | Typed | Any simulator, in JSON |
//! |---|---|---|
//! | With history | [`Game`] | [`Episode`] |
//! | Without | [`Position`] | [`Simulation`] |

pub mod assignment;
mod assistance;
mod challenge;
mod episode;
pub mod file;
mod history;
mod link;
mod outcome;
mod packing;
mod position;
mod replay;
pub mod rulebook;
pub mod saves;
mod simulation;
#[cfg(test)]
mod tests;

pub use assistance::{Assistance, Provenance};
pub use challenge::{Challenge, Part};
pub use episode::Episode;
pub use history::{Game, Turn};
#[cfg(any(fuzzing, test))]
pub use link::{Format, seal, unseal};
pub use link::{FoundLink, Link, LinkKind, MAX_NAME_CHARS, Suspended, find_links};
pub use outcome::{ActionError, StepResult};
pub use position::Position;
pub use replay::Replay;
pub use simulation::Simulation;

/// Evaluates `body` with `game` bound to the typed [`Game`] inside an [`Episode`].
macro_rules! with_game {
    ($episode:expr, $game:ident => $body:expr) => {{
        let episode: &$crate::game::Episode = $episode;
        $crate::sim::registry::with_setup!(episode.setup(), setup => {
            let $game = episode.game_of(setup);
            $body
        })
    }};
}
pub(crate) use with_game;
