//! The keyed random streams that are drawn from a seed.

use std::ops::RangeInclusive;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::Seed;

/// What a stream is drawn for. The numbers are part of every released game.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Opening = 1,
    Customers = 2,
}

/// A random stream.
///
/// Draws are made from raw 32-bit words, so that neither the width of `usize` nor a new
/// sampling method in `rand` can change a released game.
#[derive(Clone, Debug)]
pub struct Dice<R = ChaCha8Rng>(R);

/// The `random` agent's stream. No game rests on it, so it is the cheapest to start.
pub type Whim = Dice<Xoshiro128PlusPlus>;

impl Seed {
    pub(crate) const FIRST_WORDS: usize = 16;

    /// The stream for one purpose at one step. It does not depend on any other draw.
    pub(crate) fn dice(self, purpose: Purpose, step: u32) -> Dice {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.get().to_le_bytes());
        key[8] = purpose as u8;
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(step.into());
        Dice(stream)
    }

    /// The first [`Dice::word`]s of that stream, in a third of the time: this is one block of
    /// ChaCha8, where the library always works out four.
    pub(crate) fn first_words(self, purpose: Purpose, step: u32) -> [u32; Self::FIRST_WORDS] {
        let mut input = [0; 16];
        input[..4].copy_from_slice(
            &[b"expa", b"nd 3", b"2-by", b"te k"].map(|word| u32::from_le_bytes(*word)),
        );
        input[4..7].copy_from_slice(&[
            self.get() as u32,
            (self.get() >> 32) as u32,
            purpose as u32,
        ]);
        input[14] = step;
        let mut words = input;
        for _ in 0..4 {
            // The columns, and then the diagonals.
            for slant in [0, 1] {
                for column in 0..4 {
                    quarter_round(
                        &mut words,
                        [0, 1, 2, 3].map(|row| 4 * row + (column + slant * row) % 4),
                    );
                }
            }
        }
        std::array::from_fn(|index| words[index].wrapping_add(input[index]))
    }

    pub(crate) fn whim(self, step: u32) -> Whim {
        // An odd multiplier spreads the step over all the bits, clear of any neighbouring seed's.
        Dice(SeedableRng::seed_from_u64(
            self.get() ^ u64::from(step).wrapping_mul(0xd134_2543_de82_ef95),
        ))
    }
}

#[inline(always)]
fn quarter_round(words: &mut [u32; 16], [a, b, c, d]: [usize; 4]) {
    for (sum, addend, mixed, bits) in [(a, b, d, 16), (c, d, b, 12), (a, b, d, 8), (c, d, b, 7)] {
        words[sum] = words[sum].wrapping_add(words[addend]);
        words[mixed] = (words[mixed] ^ words[sum]).rotate_left(bits);
    }
}

impl<R: Rng> Dice<R> {
    pub fn word(&mut self) -> u32 {
        self.0.next_u32()
    }

    /// Uniform in `[0, 1)`.
    pub fn unit(&mut self) -> f64 {
        f64::from(self.word()) / 4_294_967_296.0
    }

    pub fn between(&mut self, range: &RangeInclusive<f64>) -> f64 {
        range.start() + (range.end() - range.start()) * self.unit()
    }

    /// Uniform over the range, but for a bias of at most its length in 2^32.
    pub fn whole(&mut self, range: &RangeInclusive<u32>) -> u32 {
        let length = u64::from(range.end() - range.start()) + 1;
        range.start() + ((u64::from(self.word()) * length) >> 32) as u32
    }

    /// A position in a list of `length` items, which must not be empty.
    pub fn index(&mut self, length: usize) -> usize {
        self.whole(&(0..=length as u32 - 1)) as usize
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.index(last + 1));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_words_are_the_streams_own() {
        for seed in [Seed::small(0), Seed::new(Seed::MAX).unwrap(), Seed::new(1 << 40 | 7).unwrap()]
        {
            for (purpose, step) in
                [(Purpose::Opening, 0), (Purpose::Customers, 1), (Purpose::Customers, u32::MAX)]
            {
                let mut dice = seed.dice(purpose, step);
                assert_eq!(seed.first_words(purpose, step), std::array::from_fn(|_| dice.word()));
            }
        }
    }

    #[test]
    fn streams_differ_by_seed_purpose_and_step() {
        let first = |seed, purpose, step| Seed::small(seed).dice(purpose, step).unit();
        let base = first(1, Purpose::Customers, 0);
        assert_eq!(base, first(1, Purpose::Customers, 0));
        assert_ne!(base, first(2, Purpose::Customers, 0));
        assert_ne!(base, first(1, Purpose::Opening, 0));
        assert_ne!(base, first(1, Purpose::Customers, 1));
    }

    #[test]
    fn whole_numbers_cover_both_ends() {
        let mut dice = Seed::small(0).dice(Purpose::Opening, 0);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| dice.whole(&(3..=6))).collect();
        assert_eq!(Vec::from_iter(seen), [3, 4, 5, 6]);
    }
}
