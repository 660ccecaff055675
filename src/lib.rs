//! A retail management simulator that plays the same in a browser, on a command line and here.
//!
//! ```
//! use serde_json::json;
//! use store_manager::Episode;
//!
//! let mut episode = Episode::start("store/easy", None)?;
//! let order = json!({"action_type": "restock", "product_id": 0, "restock_quantity": 10});
//! let result = episode.step(&order);
//! assert_eq!(result.observation["inventory"][0]["pending_restock_quantity"], 10);
//!
//! let copy = Episode::load(&episode.replay())?;
//! assert_eq!(copy.observation(), episode.observation());
//! # Ok::<(), store_manager::InputError>(())
//! ```
//!
//! The items at this root are the whole public interface. `ARCHITECTURE.md` maps the rest.

// Each front end uses its own part of the core; linting with all features finds what none uses.
#![cfg_attr(
    not(all(feature = "cli", feature = "web", feature = "worker")),
    allow(dead_code, unused_imports)
)]

mod agent;
mod analysis;
#[cfg(feature = "cli")]
mod cli;
#[cfg(all(feature = "cli", any(fuzzing, test)))]
#[doc(hidden)]
pub mod fuzz;
mod game;
#[cfg(feature = "cli")]
mod server;
mod sim;
#[cfg(feature = "web")]
mod web;
/// The page's decisions are plain Rust, so `cargo test` runs their tests without building the page.
#[cfg(all(test, not(feature = "web")))]
mod web {
    mod logic;
}
#[cfg(feature = "worker")]
mod worker;

pub use agent::Bot;
pub use analysis::eval::Evaluation;
pub use analysis::{Environment, Transition};
pub use game::{ActionError, Episode, Simulation, StepResult};
pub use sim::registry::tasks;
pub use sim::{InputError, Seed, SeedError, TaskInfo};

/// For this package's own binaries. It may change in any release.
#[doc(hidden)]
pub mod entry {
    #[cfg(feature = "cli")]
    pub use crate::cli::main as cli;
    #[cfg(feature = "web")]
    pub use crate::web::main as page;
    #[cfg(feature = "worker")]
    pub use crate::worker::main as worker;
}
