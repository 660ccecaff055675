//! Eight draws of demand at once, in single precision.
//!
//! A draw is the first count at which the sum of a law's probabilities reaches its luck. Rough sums
//! give the very count that [`Law::draw`] gives, unless the luck is close to one of them. Such a draw
//! is left to the exact code, so no game depends on anything here.

use wide::f32x8;

use super::Law;

pub const LANES: usize = 8;
/// Within the three limits below, rounding moves a sum by less than half of this.
const MARGIN: f32 = 3e-4;
/// A mean is held below this too, since the exact law turns to a smooth curve not far above it.
const MAX_COUNT: usize = 256;
const MAX_DISPERSION: f64 = 100.0;
/// The logarithm of the smallest chance of no demand.
const RAREST_NONE: f32 = -60.0;

const BLOCK: usize = 8;

/// 1/1, 1/2, 1/3 and so on.
const RECIPROCALS: [f32; MAX_COUNT] = {
    let (mut all, mut index) = ([0.0; MAX_COUNT], 0);
    while index < MAX_COUNT {
        all[index] = 1.0 / (index + 1) as f32;
        index += 1;
    }
    all
};

#[derive(Default)]
pub struct QuickDraws {
    /// 0 in a lane that is not in use.
    dispersion: [f32; LANES],
    mean: [f32; LANES],
    price_exponent: [f32; LANES],
    luck: [f32; LANES],
}

impl QuickDraws {
    /// The mean at the price that is charged is `mean × exp(price_exponent)`.
    pub fn set(&mut self, lane: usize, law: Law, mean: f64, price_exponent: f64, luck: f64) {
        if let Law::NegativeBinomial { dispersion: dispersion @ ..=MAX_DISPERSION } = law
            && (1e-3..MAX_COUNT as f64).contains(&mean)
            && price_exponent.abs() < 8.0
        {
            self.dispersion[lane] = dispersion as f32;
            self.mean[lane] = mean as f32;
            self.price_exponent[lane] = price_exponent as f32;
            self.luck[lane] = luck as f32;
        }
    }

    /// Each lane's count, if it is certain.
    pub fn counts(&self) -> [Option<u32>; LANES] {
        if self.dispersion == [0.0; LANES] {
            return [None; LANES];
        }
        let (one, dispersion) = (f32x8::ONE, f32x8::from(self.dispersion));
        let mean = f32x8::from(self.mean) * f32x8::from(self.price_exponent).exp();
        let per_total = one / (mean + dispersion);
        let share = mean * per_total;
        let log_of_none = dispersion * (dispersion * per_total).ln();
        let is_usable = dispersion.simd_gt(f32x8::ZERO)
            & mean.simd_lt(MAX_COUNT as f32)
            & log_of_none.simd_gt(RAREST_NONE);
        let luck = f32x8::from(self.luck);
        // The chance of n is that of n − 1 times share + excess / n.
        let (goal, excess) = (luck + MARGIN, share * (dispersion - one));

        // Each lane first moves on by whole blocks, for as long as its sum stays short of its goal.
        let mut chance = is_usable & log_of_none.exp();
        let (mut total, mut count) = (chance, f32x8::ZERO);
        let mut is_moving = is_usable;
        for reciprocals in RECIPROCALS.as_chunks::<BLOCK>().0 {
            let (mut later_chance, mut later_total) = (is_moving & chance, total);
            for &reciprocal in reciprocals {
                later_chance *= share + excess * reciprocal;
                later_total += later_chance;
            }
            is_moving &= later_total.simd_lt(goal);
            if is_moving.none() {
                break;
            }
            chance = is_moving.select(later_chance, chance);
            total = is_moving.select(later_total, total);
            count += is_moving & f32x8::splat(BLOCK as f32);
        }
        // And then one count at a time. `before` is the last sum that was short of the goal.
        let (mut before, start) = (f32x8::ZERO, count);
        for step in 1..=BLOCK {
            let is_short = total.simd_lt(goal);
            before = before.fast_max(is_short & total);
            count += is_short & one;
            chance *= is_short & (share + excess / (start + step as f32));
            total += chance;
        }
        let is_clear = before.simd_lt(luck - MARGIN) & total.simd_ge(goal);
        let (is_certain, counts) = ((is_usable & is_clear).to_bitmask(), count.to_array());
        std::array::from_fn(|lane| (is_certain >> lane & 1 == 1).then_some(counts[lane] as u32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::{Purpose, Seed};

    /// The share of the draws that were certain. Each of those must be the exact one.
    fn certain_share(mut case: impl FnMut(&mut dyn FnMut() -> f64) -> (f64, f64, f64, f64)) -> f64 {
        const ROUNDS: usize = 5000;
        let (mut stream, mut certain) = (Seed::small(1).stream(Purpose::Customers, 0), 0);
        for _ in 0..ROUNDS {
            let mut draws = QuickDraws::default();
            let exact: [u32; LANES] = std::array::from_fn(|lane| {
                let (dispersion, mean, exponent, luck) = case(&mut || stream.unit());
                let law = Law::NegativeBinomial { dispersion };
                draws.set(lane, law, mean, exponent, luck);
                law.draw(mean * libm::exp(exponent), luck)
            });
            for (quick, exact) in draws.counts().into_iter().zip(exact) {
                assert_eq!(quick.unwrap_or(exact), exact);
                certain += usize::from(quick.is_some());
            }
        }
        certain as f64 / (ROUNDS * LANES) as f64
    }

    #[test]
    fn nearly_every_usual_draw_is_certain() {
        assert!(certain_share(|unit| (20.0, 3.0 + 60.0 * unit(), unit() - 0.7, unit())) > 0.95);
    }

    #[test]
    fn no_draw_differs_at_or_beyond_the_limits() {
        let wide = |unit: f64, low: f64, high: f64| low * libm::pow(high / low, unit);
        let share = certain_share(|unit| {
            (wide(unit(), 0.01, 300.0), wide(unit(), 1e-4, 600.0), 20.0 * unit() - 10.0, unit())
        });
        assert!(share > 0.3, "{share}");
    }

    /// Luck just beside a step of the exact law is where rough sums would go wrong first.
    #[test]
    fn no_draw_differs_just_beside_a_step() {
        let share = certain_share(|unit| {
            let (dispersion, mean) = (1.0 + 99.0 * unit(), 1.0 + 200.0 * unit());
            let (law, mut low, mut high) = (Law::NegativeBinomial { dispersion }, unit(), 1.0);
            let count = law.draw(mean, low);
            for _ in 0..18 {
                let middle = f64::midpoint(low, high);
                *if law.draw(mean, middle) == count { &mut low } else { &mut high } = middle;
            }
            let offset = f64::from(MARGIN) * (4.0 * unit() - 2.0);
            (dispersion, mean, 0.0, (low + offset).clamp(1e-9, 1.0 - 1e-9))
        });
        assert!(share > 0.2, "{share}");
    }
}
