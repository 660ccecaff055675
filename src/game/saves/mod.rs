//! Keeping games across reloads, tabs and visits.

mod storage;

pub use storage::{Storage, WriteError};
