//! The keyed random streams that are drawn from a seed.

use std::array::from_fn;
use std::ops::RangeInclusive;

use rand::rngs::Xoshiro128PlusPlus;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use wide::u32x4;

use super::Seed;

/// What a stream is used for. Changing these numbers would change every released game.
/// Simulators share them, and one that needs another stream may add a purpose.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    Opening = 1,
    Customers = 2,
    History = 3,
    Deliveries = 4,
    News = 5,
    Drift = 6,
}

/// A random stream.
///
/// Draws are made from raw 32-bit words, so that neither the width of `usize` nor a new
/// sampling method in `rand` can change a released game.
#[derive(Clone, Debug)]
pub struct Stream<R = ChaCha8Rng>(R);

/// The `random` bot's stream. No game's rules depend on it, so it uses a generator that is fast to
/// seed.
pub type BotRng = Stream<Xoshiro128PlusPlus>;

/// A game's seed as a bot gets it. The bot can draw random numbers from it, but cannot read it
/// or use it to play the game ahead.
#[derive(Clone, Copy)]
pub struct BotSeed(u64);

impl BotSeed {
    pub fn rng(self, step: u32) -> BotRng {
        // An odd multiplier spreads the step over all the bits, away from any nearby seed's.
        let key = self.0 ^ u64::from(step).wrapping_mul(0xd134_2543_de82_ef95);
        Stream(SeedableRng::seed_from_u64(key))
    }
}

impl Seed {
    pub(crate) const FIRST_WORDS: usize = 16;

    /// The stream for one purpose at one step. It does not depend on any other draw.
    pub(crate) fn stream(self, purpose: Purpose, step: u32) -> Stream {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.get().to_le_bytes());
        key[8] = purpose as u8;
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(step.into());
        Stream(stream)
    }

    /// The first [`Stream::word`]s of [`Seed::stream`], but faster: this computes one block of
    /// ChaCha8, while the library always computes four.
    pub(crate) fn first_words(self, purpose: Purpose, step: u32) -> [u32; Self::FIRST_WORDS] {
        let input = [
            [b"expa", b"nd 3", b"2-by", b"te k"].map(|word| u32::from_le_bytes(*word)),
            [self.get() as u32, (self.get() >> 32) as u32, purpose as u32, 0],
            [0; 4],
            [0, 0, step, 0],
        ]
        .map(u32x4::from_array);
        let mut rows = input;
        for _ in 0..4 {
            // The columns, and then the diagonals.
            let [a, b, c, d] = mix_columns(rows);
            let [a, b, c, d] =
                mix_columns([a, rotate_lanes::<1>(b), rotate_lanes::<2>(c), rotate_lanes::<3>(d)]);
            rows = [a, rotate_lanes::<3>(b), rotate_lanes::<2>(c), rotate_lanes::<1>(d)];
        }
        let rows: [_; 4] = from_fn(|row| (rows[row] + input[row]).to_array());
        from_fn(|index| rows[index / 4][index % 4])
    }

    pub(crate) fn for_bots(self) -> BotSeed {
        BotSeed(self.get())
    }
}

/// ChaCha's quarter round, on four columns at once.
#[inline(always)]
fn mix_columns([mut a, mut b, mut c, mut d]: [u32x4; 4]) -> [u32x4; 4] {
    let rotated = |row: u32x4, bits: u32| row << bits | row >> (32 - bits);
    for (first, second) in [(16, 12), (8, 7)] {
        a += b;
        d = rotated(d ^ a, first);
        c += d;
        b = rotated(b ^ c, second);
    }
    [a, b, c, d]
}

#[inline(always)]
fn rotate_lanes<const PLACES: usize>(row: u32x4) -> u32x4 {
    u32x4::from_array(from_fn(|column| row.to_array()[(column + PLACES) % 4]))
}

impl<R: Rng> Stream<R> {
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

    /// Uniform over the range, except for a bias of at most its length / 2^32.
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
                let mut rng = seed.stream(purpose, step);
                assert_eq!(seed.first_words(purpose, step), from_fn(|_| rng.word()));
            }
        }
    }

    #[test]
    fn streams_differ_by_seed_purpose_and_step() {
        let first = |seed, purpose, step| Seed::small(seed).stream(purpose, step).unit();
        let base = first(1, Purpose::Customers, 0);
        assert_eq!(base, first(1, Purpose::Customers, 0));
        assert_ne!(base, first(2, Purpose::Customers, 0));
        assert_ne!(base, first(1, Purpose::Opening, 0));
        assert_ne!(base, first(1, Purpose::Customers, 1));
    }

    #[test]
    fn whole_numbers_cover_both_ends() {
        let mut rng = Seed::small(0).stream(Purpose::Opening, 0);
        let seen: std::collections::BTreeSet<_> = (0..200).map(|_| rng.whole(&(3..=6))).collect();
        assert_eq!(Vec::from_iter(seen), [3, 4, 5, 6]);
    }
}
