//! The plain dialect, which a new simulator speaks, and those of the first five simulators, which
//! existing clients depend on. `router.rs` chooses among them.

mod common;
mod perishables;
mod plain;
mod store;
pub mod strategy;
pub mod supply;
mod warehouse;

pub use plain::Plain;
