//! One random number for each product.

use crate::sim::{Purpose, Seed, Stream};

/// The words of [`Seed::stream`], as numbers strictly between 0 and 1. Most shops need only the
/// first few, which are much quicker to get.
pub struct Luck {
    key: (Seed, Purpose, u32),
    first: std::array::IntoIter<u32, { Seed::FIRST_WORDS }>,
    rest: Option<Box<Stream>>,
}

impl Luck {
    pub fn new(seed: Seed, purpose: Purpose, step: u32) -> Self {
        let first = seed.first_words(purpose, step).into_iter();
        Self { key: (seed, purpose, step), first, rest: None }
    }

    pub fn next(&mut self) -> f64 {
        let word = self.first.next().unwrap_or_else(|| {
            let (seed, purpose, step) = self.key;
            let after_the_first = || {
                let mut stream = seed.stream(purpose, step);
                (0..Seed::FIRST_WORDS).for_each(|_| _ = stream.word());
                Box::new(stream)
            };
            self.rest.get_or_insert_with(after_the_first).word()
        });
        (f64::from(word) + 0.5) / 4_294_967_296.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_the_stream_past_the_first_words() {
        let key = (Seed::small(7), Purpose::Customers, 3);
        let (mut luck, mut stream) = (Luck::new(key.0, key.1, key.2), key.0.stream(key.1, key.2));
        assert!((0..40).all(|_| (luck.next() - stream.unit()).abs() < 1e-9));
    }
}
