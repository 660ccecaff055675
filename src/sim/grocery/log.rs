//! A list that only grows, and is cheap to copy.

use std::sync::Arc;

const PAGE: usize = 512;

/// Full pages are shared between copies, so keeping a view of each day of a long game does not
/// copy the whole past each time.
#[derive(Clone, Debug, PartialEq)]
pub struct Log<T> {
    pages: Vec<Arc<[T]>>,
    latest: Vec<T>,
}

impl<T: Copy> Log<T> {
    pub const EMPTY: Self = Self { pages: vec![], latest: vec![] };

    pub fn push(&mut self, entry: T) {
        // Growing from a few entries would copy the list several times in each short game.
        if self.latest.capacity() == 0 {
            self.latest.reserve(PAGE / 2);
        }
        self.latest.push(entry);
        if self.latest.len() == PAGE {
            self.pages.push(self.latest.drain(..).collect());
        }
    }

    /// The entries from `index` on, a page at a time.
    pub fn since(&self, index: usize) -> impl Iterator<Item = &[T]> {
        let pages = self.pages.iter().map(|page| &**page).chain([&*self.latest]);
        let start = move |number: usize| index.saturating_sub(number * PAGE);
        pages.enumerate().skip(index / PAGE).map(move |(number, page)| &page[start(number)..])
    }

    pub fn get(&self, index: usize) -> Option<T> {
        match self.pages.get(index / PAGE) {
            Some(page) => Some(page[index % PAGE]),
            None => self.latest.get(index - self.pages.len() * PAGE).copied(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn entries_keep_their_places_across_pages() {
        let mut log = Log::EMPTY;
        (0..2 * PAGE + 3).for_each(|entry| log.push(entry));
        assert!((0..).map_while(|index| log.get(index)).eq(0..2 * PAGE + 3));
        for first in [0, PAGE - 1, PAGE, 2 * PAGE + 3] {
            assert!(log.since(first).flatten().copied().eq(first..2 * PAGE + 3));
        }
    }
}
