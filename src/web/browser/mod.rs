//! Thin wrappers around the browser's own services. Nothing here draws anything.

pub mod beside;
pub mod course_site;
pub mod dom;
pub mod download;
pub mod location;
pub mod random;
pub mod storage;
pub mod task;
pub mod workers;
