//! Slow work, queued by its cost and kept off the threads that serve connections.
//!
//! A cost is an estimate, in units of the time that one byte of JSON takes to parse.

use std::num::NonZero;
use std::thread::available_parallelism;

use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::block_in_place;

/// Work that costs no more than this is done at once, since queueing it would take longer.
pub const QUICK_COST: usize = 8_000;
/// Each class holds work of up to twice the cost of the class before. The last holds all the rest.
const CLASSES: usize = 8;
const MODEL_CALLS: usize = 8;

/// The queue for a piece of work. Work waits only behind work of the same kind and similar cost, so
/// a flood of expensive requests does not delay a cheap one, nor the other way around.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lane {
    Quick,
    Search,
    /// A move in a large game, with its cost.
    Play(usize),
    /// A long message to parse and answer, with the cost of both.
    Parse(usize),
    Model,
}

pub struct Lanes {
    searches: Semaphore,
    play: [Semaphore; CLASSES],
    parse: [Semaphore; CLASSES],
    model: Semaphore,
}

impl Lane {
    pub fn for_cost(cost: usize) -> Self {
        if cost > QUICK_COST { Self::Play(cost) } else { Self::Quick }
    }

    /// The lane for this work if it must first parse `bytes` bytes.
    pub fn with_input(self, bytes: usize) -> Self {
        match self {
            _ if bytes <= QUICK_COST => self,
            Self::Model => self,
            Self::Play(cost) | Self::Parse(cost) => Self::Parse(cost + bytes),
            Self::Quick | Self::Search => Self::Parse(bytes),
        }
    }
}

impl Lanes {
    pub fn new() -> Self {
        let cores = available_parallelism().map_or(1, NonZero::get);
        let classes = || std::array::from_fn(|_| Semaphore::new(cores.div_ceil(2)));
        Self {
            searches: Semaphore::new(cores),
            play: classes(),
            parse: classes(),
            model: Semaphore::new(MODEL_CALLS),
        }
    }

    pub async fn run<T>(&self, lane: Lane, work: impl FnOnce() -> T) -> T {
        match self.turn(lane).await {
            Some(_turn) => block_in_place(work),
            None => work(),
        }
    }

    /// Waits for a turn, if the lane has a queue.
    async fn turn(&self, lane: Lane) -> Option<SemaphorePermit<'_>> {
        let class = |cost: usize| ((cost / QUICK_COST).max(1).ilog2() as usize).min(CLASSES - 1);
        let queue = match lane {
            Lane::Quick => return None,
            Lane::Search => &self.searches,
            Lane::Play(cost) => &self.play[class(cost)],
            Lane::Parse(cost) => &self.parse[class(cost)],
            Lane::Model => &self.model,
        };
        queue.acquire().await.ok()
    }
}

#[cfg(test)]
mod tests {
    use futures::FutureExt;

    use super::*;
    use crate::sim::store::{self, Store};
    use crate::sim::{Seed, Wire};

    fn step_of(products: u32, customers: u32) -> Lane {
        let setup = store::custom(Some(products), None, Some(customers));
        Lane::for_cost(Store::step_cost(&setup.reset(Seed::small(1))))
    }

    /// Takes every turn that a lane has.
    fn fill(lanes: &Lanes, lane: Lane) -> Vec<SemaphorePermit<'_>> {
        std::iter::from_fn(|| lanes.turn(lane).now_or_never().flatten()).collect()
    }

    fn must_wait(lanes: &Lanes, lane: Lane) -> bool {
        lanes.turn(lane).now_or_never().is_none()
    }

    #[test]
    fn a_flood_of_costly_steps_holds_up_only_steps_that_cost_as_much() {
        let others = [
            step_of(4, 20),
            step_of(50, 500),
            step_of(8, 20_000),
            Lane::Quick.with_input(100_000),
            Lane::Search,
        ];
        let padded = step_of(8, 100_000).with_input(QUICK_COST + 1);
        for costly in [step_of(8, 100_000), step_of(500, 10), step_of(500, 100_000)] {
            let lanes = Lanes::new();
            let turns = fill(&lanes, costly);
            assert!(must_wait(&lanes, costly));
            assert!(others.iter().all(|other| !must_wait(&lanes, *other)), "{costly:?}");
            drop(turns);
            assert!(!must_wait(&lanes, costly));
        }
        let lanes = Lanes::new();
        let _turns = fill(&lanes, padded);
        assert!(!must_wait(&lanes, Lane::Quick.with_input(QUICK_COST + 1)));
    }

    #[test]
    fn a_flood_of_long_messages_does_not_hold_up_a_shorter_one() {
        let (lanes, message) = (Lanes::new(), |bytes| Lane::Quick.with_input(bytes));
        let _turns = fill(&lanes, message(990_000));
        assert!(must_wait(&lanes, message(1_000_000)) && !must_wait(&lanes, message(100_000)));
    }

    #[test]
    fn a_small_store_is_never_queued() {
        assert_eq!(step_of(12, 200).with_input(200), Lane::Quick);
    }
}
