//! Who is calling over HTTP, and a table of limited size that holds each caller's data.

use std::net::IpAddr;
use std::num::NonZero;
use std::time::{Duration, Instant};

use lru::LruCache;

/// The most callers that each queue holds.
const CAPACITY: NonZero<usize> = NonZero::new(4096).unwrap();
const IDLE_LIMIT: Duration = Duration::from_secs(6 * 3600);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    Named(String),
    At(IpAddr),
}

/// How far a caller has played, ordered by how much it would lose if it were evicted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Finished,
    Unplayed,
    Playing,
}

/// Ids are free to make up, and some clients use a new one for each episode. So there is a queue
/// for each stage, and one for callers with no id. A caller evicts others only from its own queue.
pub struct Callers<T>([LruCache<Caller, (Instant, T)>; 4]);

impl<T> Default for Callers<T> {
    fn default() -> Self {
        Self(std::array::from_fn(|_| LruCache::sparse(CAPACITY)))
    }
}

impl<T> Callers<T> {
    pub fn take(&mut self, caller: &Caller, now: Instant) -> Option<T> {
        for queue in &mut self.0 {
            while queue.peek_lru().is_some_and(|(_, (seen, _))| now - *seen > IDLE_LIMIT) {
                queue.pop_lru();
            }
        }
        self.0.iter_mut().find_map(|queue| queue.pop(caller)).map(|(_, value)| value)
    }

    /// Inserts a caller, which must not be in the table already.
    pub fn put(&mut self, caller: Caller, value: T, stage: Stage, now: Instant) {
        let [by_stage @ .., unnamed] = &mut self.0;
        let queue =
            if matches!(caller, Caller::At(_)) { unnamed } else { &mut by_stage[stage as usize] };
        queue.put(caller, (now, value));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const STAGES: [Stage; 3] = [Stage::Finished, Stage::Unplayed, Stage::Playing];

    fn named(id: impl ToString) -> Caller {
        Caller::Named(id.to_string())
    }

    #[test]
    fn a_flood_of_new_ids_pushes_out_only_the_oldest_at_its_own_stage() {
        for flooded in STAGES {
            let (mut table, now) = (Callers::default(), Instant::now());
            let unnamed = Caller::At([10, 0, 0, 1].into());
            table.put(unnamed.clone(), (), flooded, now);
            STAGES
                .into_iter()
                .for_each(|stage| table.put(named(format!("at {}", stage as u8)), (), stage, now));
            (0..2 * CAPACITY.get()).for_each(|id| table.put(named(id), (), flooded, now));

            assert_eq!(table.0.iter().map(LruCache::len).sum::<usize>(), CAPACITY.get() + 3);
            let mut is_kept = |caller| table.take(&caller, now).is_some();
            assert!(
                is_kept(unnamed) && is_kept(named(CAPACITY)) && !is_kept(named(CAPACITY.get() - 1))
            );
            assert!(
                STAGES.into_iter().all(
                    |stage| is_kept(named(format!("at {}", stage as u8))) == (stage != flooded)
                )
            );
        }
    }

    #[test]
    fn a_caller_is_dropped_once_it_has_been_idle_too_long() {
        let (mut table, start) = (Callers::default(), Instant::now());
        ["a", "b"].into_iter().for_each(|id| table.put(named(id), (), Stage::Playing, start));
        assert!(table.take(&named("a"), start + IDLE_LIMIT).is_some());
        assert!(table.take(&named("b"), start + 2 * IDLE_LIMIT).is_none());
    }
}
