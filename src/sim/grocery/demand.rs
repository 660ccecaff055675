//! How many units customers want in a day.

use std::ops::RangeInclusive;

use crate::sim::round;

/// Above this mean, summing the probabilities is slow and a smooth curve is as good.
const LARGEST_SUMMED_MEAN: f64 = 400.0;
/// Keeps every draw inside a `u32`, whatever the prices and the news.
const LARGEST_MEAN: f64 = 1e8;

/// What the player is told about a product's demand.
#[derive(Clone, Debug, PartialEq)]
pub enum Outlook {
    Known(Demand),
    Hidden(Prior),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Demand {
    pub law: Law,
    /// Units a day at the list price, in the aisle, on an ordinary day.
    pub mean: f64,
    pub elasticity: f64,
}

/// What is public about a hidden demand.
#[derive(Clone, Debug, PartialEq)]
pub struct Prior {
    pub law: Law,
    pub mean: RangeInclusive<f64>,
    pub elasticity: RangeInclusive<f64>,
    /// The standard deviation of a day's change in the logarithm of the mean.
    pub drift: f64,
}

/// How a day's demand is spread around its mean.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    Poisson,
    /// The variance is mean + mean² / dispersion.
    NegativeBinomial {
        dispersion: f64,
    },
    /// Whole numbers from `low` to `high`, stretched to fit any other mean.
    Uniform {
        low: u32,
        high: u32,
    },
    /// The mean itself. A fraction is the chance of one more.
    Fixed,
}

impl Outlook {
    pub fn law(&self) -> Law {
        match self {
            Self::Known(Demand { law, .. }) | Self::Hidden(Prior { law, .. }) => *law,
        }
    }

    pub fn drift(&self) -> f64 {
        match self {
            Self::Known(_) => 0.0,
            Self::Hidden(prior) => prior.drift,
        }
    }
}

impl Demand {
    /// What a price does to demand. `rise` is its share above the list price.
    pub fn price_effect(elasticity: f64, rise: f64) -> f64 {
        if rise == 0.0 { 1.0 } else { libm::exp(-elasticity * rise) }
    }
}

impl Law {
    pub const NAMES: [&str; 4] = ["poisson", "negative_binomial", "uniform", "fixed"];

    pub fn name(self) -> &'static str {
        Self::NAMES[match self {
            Self::Poisson => 0,
            Self::NegativeBinomial { .. } => 1,
            Self::Uniform { .. } => 2,
            Self::Fixed => 3,
        }]
    }

    /// The demand that `luck`, between 0 and 1, stands for. More luck never gives less demand, and
    /// nor does a higher mean, so players with different prices still meet the same luck.
    pub fn draw(self, mean: f64, luck: f64) -> u32 {
        self.rising_draws(mean)(luck)
    }

    /// [`Law::draw`] for many values of luck, which must come from the least to the most.
    pub fn rising_draws(self, mean: f64) -> impl FnMut(f64) -> u32 {
        let (mean, mut tally) = (mean.min(LARGEST_MEAN), None);
        move |luck| match self {
            _ if mean <= 0.0 => 0,
            Self::Fixed => (mean + luck) as u32,
            Self::Uniform { low, high } => {
                let plain = f64::from(low) + (luck * f64::from(high - low + 1)).floor();
                round(plain * stretch(mean, low, high)) as u32
            }
            _ if mean > LARGEST_SUMMED_MEAN => {
                // Wilson and Hilferty's cube, for a gamma curve with this mean and variance.
                let spread = self.variance(mean) / (9.0 * mean * mean);
                let root = 1.0 - spread + normal_quantile(luck) * spread.sqrt();
                round(mean * root * root * root) as u32
            }
            Self::Poisson => {
                tally.get_or_insert_with(|| Tally::new(libm::exp(-mean))).reach(luck, mean, 0.0)
            }
            Self::NegativeBinomial { dispersion } => {
                let share = mean / (mean + dispersion);
                let start = || Tally::new(libm::exp(dispersion * libm::log1p(-share)));
                tally.get_or_insert_with(start).reach(luck, dispersion * share, share)
            }
        }
    }

    pub fn variance(self, mean: f64) -> f64 {
        match self {
            Self::Poisson => mean,
            Self::NegativeBinomial { dispersion } => mean + mean * mean / dispersion,
            Self::Uniform { low, high } => {
                let (values, stretch) = (f64::from(high - low + 1), stretch(mean, low, high));
                (values * values - 1.0) / 12.0 * stretch * stretch
            }
            Self::Fixed => mean.fract() * (1.0 - mean.fract()),
        }
    }
}

fn stretch(mean: f64, low: u32, high: u32) -> f64 {
    2.0 * mean / f64::from((low + high).max(1))
}

/// A law's probabilities, added up from a demand of 0 to one of `count`.
struct Tally {
    count: f64,
    chance: f64,
    total: f64,
}

impl Tally {
    fn new(chance_of_none: f64) -> Self {
        Self { count: 0.0, chance: chance_of_none, total: chance_of_none }
    }

    /// The first count at which the total is `luck`, where the chance of `n + 1` is the chance of
    /// `n` times `(first + slope × n) / (n + 1)`.
    fn reach(&mut self, luck: f64, first: f64, slope: f64) -> u32 {
        while self.total < luck && self.chance > f64::MIN_POSITIVE {
            self.chance *= (first + slope * self.count) / (self.count + 1.0);
            self.total += self.chance;
            self.count += 1.0;
        }
        self.count as u32
    }
}

/// The standard normal value below which lies `share`, to within 0.0005 (Abramowitz and Stegun,
/// formula 26.2.23).
pub fn normal_quantile(share: f64) -> f64 {
    let t = (-2.0 * libm::log(share.min(1.0 - share).max(1e-300))).sqrt();
    let above = 2.515_517 + t * (0.802_853 + t * 0.010_328);
    let below = 1.0 + t * (1.432_788 + t * (0.189_269 + t * 0.001_308));
    (t - above / below).copysign(share - 0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    const LAWS: [Law; 5] = [
        Law::Poisson,
        Law::NegativeBinomial { dispersion: 20.0 },
        Law::NegativeBinomial { dispersion: 2.0 },
        Law::Uniform { low: 1, high: 300 },
        Law::Fixed,
    ];

    fn draws(law: Law, mean: f64) -> Vec<f64> {
        let luck = |index| (f64::from(index) + 0.5) / 6000.0;
        (0..6000).map(|index| law.draw(mean, luck(index)).into()).collect()
    }

    #[test]
    fn each_law_has_the_mean_and_variance_that_it_states() {
        for law in LAWS {
            for mean in [7.5, 150.5, 399.5, 401.5, 25_000.5] {
                let draws = draws(law, mean);
                let average = draws.iter().sum::<f64>() / 6000.0;
                let variance =
                    draws.iter().map(|it| (it - mean) * (it - mean)).sum::<f64>() / 6000.0;
                assert!((average / mean - 1.0).abs() < 0.005, "{law:?} {mean}: {average}");
                assert!((variance / law.variance(mean) - 1.0).abs() < 0.03, "{law:?} {mean}");
                assert!(draws.is_sorted(), "{law:?} {mean}");
            }
        }
    }

    #[test]
    fn poisson_matches_its_table() {
        // With a mean of 5, the chance of 3 or fewer is 0.26503.
        assert_eq!([0.2650, 0.2651].map(|luck| Law::Poisson.draw(5.0, luck)), [3, 4]);
    }

    #[test]
    fn uniform_gives_each_whole_number_equally_often_with_both_ends() {
        let draws = draws(Law::Uniform { low: 1, high: 300 }, 150.5);
        for (index, same) in draws.chunks(20).enumerate() {
            assert_eq!(same, [index as f64 + 1.0; 20]);
        }
    }

    #[test]
    fn the_most_extreme_luck_and_means_give_a_number() {
        for law in LAWS.into_iter().chain([Law::NegativeBinomial { dispersion: 0.5 }]) {
            for mean in [0.0, 1e-300, 400.0, 1e30, f64::INFINITY] {
                assert!(law.draw(mean, 1e-10) <= law.draw(mean, 1.0 - 1e-10));
            }
        }
    }
}
