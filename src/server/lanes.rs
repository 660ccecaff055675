//! Slow work, kept off the threads that serve connections.

use std::num::NonZero;
use std::thread::available_parallelism;

use tokio::sync::Semaphore;
use tokio::task::block_in_place;

/// A message longer than this takes noticeable time, and many times its size, to parse.
pub const BULKY_BYTES: usize = 8_000;
const MODEL_CALLS: usize = 8;

/// Each kind of work queues apart from the others, so a flood of one holds up no other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Lane {
    /// Microseconds of work, done on the spot.
    Quick,
    Search,
    /// Work whose size the caller chose.
    Bulk,
    Model,
}

pub struct Lanes {
    searches: Semaphore,
    bulk: Semaphore,
    model: Semaphore,
}

impl Lane {
    /// The lane for work of this kind that begins by parsing so many bytes.
    pub fn with_input(self, bytes: usize) -> Self {
        if bytes > BULKY_BYTES && self != Self::Model { Self::Bulk } else { self }
    }
}

impl Lanes {
    pub fn new() -> Self {
        let cores = available_parallelism().map_or(1, NonZero::get);
        Self {
            searches: Semaphore::new(cores),
            bulk: Semaphore::new(cores.div_ceil(2)),
            model: Semaphore::new(MODEL_CALLS),
        }
    }

    pub async fn run<T>(&self, lane: Lane, work: impl FnOnce() -> T) -> T {
        let queue = match lane {
            Lane::Quick => return work(),
            Lane::Search => &self.searches,
            Lane::Bulk => &self.bulk,
            Lane::Model => &self.model,
        };
        let _turn = queue.acquire().await;
        block_in_place(work)
    }
}
