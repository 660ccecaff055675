//! Who is calling over HTTP, and a bounded table of what each has.

use std::net::IpAddr;
use std::num::NonZero;
use std::time::{Duration, Instant};

use lru::LruCache;

/// In each half of the table.
const CAPACITY: NonZero<usize> = NonZero::new(4096).unwrap();
const IDLE_LIMIT: Duration = Duration::from_secs(6 * 3600);

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Caller {
    Named(String),
    At(IpAddr),
}

/// An id costs nothing to make up. So a named caller counts as a newcomer until it comes back to
/// its episode, and newcomers push out only each other.
pub struct Callers<T> {
    newcomers: LruCache<Caller, Seen<T>>,
    regulars: LruCache<Caller, Seen<T>>,
}

struct Seen<T> {
    at: Instant,
    value: T,
}

impl<T> Default for Callers<T> {
    fn default() -> Self {
        Self { newcomers: LruCache::sparse(CAPACITY), regulars: LruCache::sparse(CAPACITY) }
    }
}

impl<T: Default> Callers<T> {
    /// What the caller has, after making room for it if it is new.
    pub fn admit(&mut self, caller: &Caller, now: Instant) -> &mut T {
        self.drop_idle(now);
        let is_regular = matches!(caller, Caller::At(_)) || self.regulars.contains(caller);
        let half = if is_regular { &mut self.regulars } else { &mut self.newcomers };
        half.get_or_insert_mut(caller.clone(), || Seen { at: now, value: T::default() }).touch(now)
    }

    pub fn get(&mut self, caller: &Caller, now: Instant) -> Option<&mut T> {
        self.drop_idle(now);
        if let Some((caller, seen)) = self.newcomers.pop_entry(caller) {
            self.regulars.put(caller, seen);
        }
        self.regulars.get_mut(caller).map(|seen| seen.touch(now))
    }

    fn drop_idle(&mut self, now: Instant) {
        for half in [&mut self.newcomers, &mut self.regulars] {
            while half.peek_lru().is_some_and(|(_, seen)| now - seen.at > IDLE_LIMIT) {
                half.pop_lru();
            }
        }
    }
}

impl<T> Seen<T> {
    fn touch(&mut self, now: Instant) -> &mut T {
        self.at = now;
        &mut self.value
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn named(id: impl ToString) -> Caller {
        Caller::Named(id.to_string())
    }

    #[test]
    fn a_flood_of_new_ids_pushes_out_only_newcomers() {
        let (mut table, now) = (Callers::<u8>::default(), Instant::now());
        let unnamed = Caller::At([10, 0, 0, 1].into());
        for caller in [&named("player"), &named("idler"), &unnamed] {
            *table.admit(caller, now) = 7;
        }
        table.get(&named("player"), now);
        (0..3 * CAPACITY.get()).for_each(|id| _ = table.admit(&named(id), now));

        assert_eq!(table.newcomers.len(), CAPACITY.get());
        let kept =
            [named("player"), unnamed, named("idler")].map(|id| table.get(&id, now).copied());
        assert_eq!(kept, [Some(7), Some(7), None]);
    }

    #[test]
    fn regulars_are_bounded_too_and_the_least_recent_goes_first() {
        let (mut table, now) = (Callers::<u8>::default(), Instant::now());
        for id in 0..2 * CAPACITY.get() {
            table.admit(&named(id), now);
            table.get(&named(id), now);
            table.get(&named(0), now);
        }
        assert_eq!(table.regulars.len(), CAPACITY.get());
        assert!(table.get(&named(0), now).is_some() && table.get(&named(1), now).is_none());
    }

    #[test]
    fn a_caller_is_dropped_once_idle_and_each_call_puts_that_off() {
        let (mut table, start) = (Callers::<u8>::default(), Instant::now());
        table.admit(&named("a"), start);
        assert!(table.get(&named("a"), start + IDLE_LIMIT).is_some());
        assert!(table.get(&named("a"), start + 2 * IDLE_LIMIT).is_some());
        assert!(table.get(&named("a"), start + 4 * IDLE_LIMIT).is_none());
    }
}
