//! The page's decisions, in plain Rust. Nothing here knows of the browser or of signals, so the
//! tests run natively.

pub mod address;
pub mod arrival;
pub mod glossary;
pub mod interface;
pub mod mode;
