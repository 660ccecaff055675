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
        self.latest.push(entry);
        if self.latest.len() == PAGE {
            self.pages.push(self.latest.drain(..).collect());
        }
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
    }
}
