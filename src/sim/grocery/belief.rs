//! What a product's sales say about its demand.
//!
//! The logarithm of a day's mean is linear in the two unknowns, the logarithm of the level and the
//! elasticity. So a Kalman filter can follow both, with each day weighted by what its law makes it
//! worth. A day that sold out says only "at least this many".

use std::f64::consts::{SQRT_2, TAU};

use super::{Demand, Item, Law, Outlook, Prior, Record, Shop, normal_quantile};

/// Older days are not read, so that a move costs no more late in a long game.
const MEMORY_DAYS: u32 = 400;
/// How many elasticities stand for the whole range.
const GUESSES: usize = 24;
/// Even fixed demand is given this much variance, since it is rounded to whole units.
const LEAST_VARIANCE: f64 = 0.1;

/// A number that is not known for sure.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Estimate {
    pub mean: f64,
    pub variance: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Belief {
    pub law: Law,
    /// From the lowest elasticity to the highest. The weights add up to 1.
    pub guesses: Vec<Guess>,
    /// The variance of the logarithm of the level, around that of any one guess.
    pub doubt: f64,
}

/// One elasticity, and the level that goes with it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Guess {
    pub weight: f64,
    pub elasticity: f64,
    pub level: f64,
}

impl Estimate {
    pub fn exactly(mean: f64) -> Self {
        Self { mean, variance: 0.0 }
    }

    /// The product of two numbers that have nothing to do with each other.
    pub fn times(self, other: Self) -> Self {
        let cross =
            self.variance * other.mean * other.mean + other.variance * self.mean * self.mean;
        Self { mean: self.mean * other.mean, variance: self.variance * other.variance + cross }
    }

    /// The variance as a share of the squared mean.
    pub fn relative_variance(self) -> f64 {
        if self.mean > 0.0 { self.variance / self.mean / self.mean } else { 0.0 }
    }

    /// The value that `share` of the outcomes stay below, if their logarithm is normal.
    pub fn quantile(self, share: f64) -> f64 {
        let spread = libm::log1p(self.relative_variance());
        self.mean * libm::exp(normal_quantile(share) * spread.sqrt() - spread / 2.0)
    }
}

impl Guess {
    /// Units a day in the aisle on an ordinary day, at a price that is `rise` above the list price.
    pub fn rate(self, rise: f64) -> f64 {
        self.level * Demand::price_effect(self.elasticity, rise)
    }
}

impl Belief {
    pub fn of(shop: &Shop, item: Item<'_>) -> Self {
        let prior = match &item.product.demand {
            Outlook::Hidden(prior) => prior,
            &Outlook::Known(Demand { law, mean, elasticity }) => {
                let guesses = vec![Guess { weight: 1.0, elasticity, level: mean }];
                return Self { law, guesses, doubt: 0.0 };
            }
        };
        let mut filter = Filter::before_any_sales(prior);
        for day in shop.past_days(MEMORY_DAYS) {
            let record = shop.record(item, day);
            let exposure =
                shop.calendar(item, day).times(Estimate::exactly(record.zone.multiplier()));
            if exposure.mean > 0.0 {
                filter.read(record, item.product.price_rise(record.price), exposure, prior.law);
            }
            if day > 0 {
                filter.level.variance += prior.drift * prior.drift;
            }
        }
        filter.belief(prior)
    }

    /// [`Guess::rate`], over all the guesses.
    pub fn rate(&self, rise: f64) -> Estimate {
        let (mut mean, mut square) = (0.0, 0.0);
        for guess in &self.guesses {
            let rate = guess.rate(rise);
            mean += guess.weight * rate;
            square += guess.weight * rate * rate;
        }
        Estimate { mean, variance: (square * libm::exp(self.doubt) - mean * mean).max(0.0) }
    }

    pub fn elasticity(&self) -> Estimate {
        let average = |of: &dyn Fn(f64) -> f64| -> f64 {
            self.guesses.iter().map(|guess| guess.weight * of(guess.elasticity)).sum()
        };
        let mean = average(&|elasticity| elasticity);
        Estimate { mean, variance: average(&|it| (it - mean) * (it - mean)) }
    }

    /// The guess that `luck`, between 0 and 1, stands for.
    pub fn guess_at(&self, mut luck: f64) -> Guess {
        let is_reached = |guess: &&Guess| {
            luck -= guess.weight;
            luck < 0.0
        };
        *self.guesses.iter().find(is_reached).unwrap_or(&self.guesses[self.guesses.len() - 1])
    }

    /// A demand, as likely as the sales make it.
    pub fn draw(&self, elasticity_luck: f64, level_luck: f64) -> Demand {
        let Guess { elasticity, level, .. } = self.guess_at(elasticity_luck);
        let error = normal_quantile(level_luck) * self.doubt.sqrt() - self.doubt / 2.0;
        Demand { law: self.law, mean: level * libm::exp(error), elasticity }
    }
}

/// A normal belief about the logarithm of the level, and the elasticity.
struct Filter {
    level: Estimate,
    elasticity: Estimate,
    covariance: f64,
}

impl Filter {
    /// More doubt about the level than this would make its average absurd.
    const MOST_DOUBT: f64 = 0.5;
    /// With more than this, one sell-out would suggest a vast demand.
    const MOST_FIRST_DOUBT: f64 = 1.0;
    /// Where nothing else is known, a shop is taken to be small.
    const USUAL_LEVEL: f64 = 20.0;

    fn before_any_sales(prior: &Prior) -> Self {
        let (low, high) = (libm::log(*prior.mean.start()), libm::log(*prior.mean.end()));
        let middle = (low + high) / 2.0;
        let level = Estimate {
            mean: libm::log(Self::USUAL_LEVEL).clamp(low.midpoint(middle), high.midpoint(middle)),
            variance: ((high - low) * (high - low) / 12.0).min(Self::MOST_FIRST_DOUBT),
        };
        let (low, high) = (*prior.elasticity.start(), *prior.elasticity.end());
        let spread = (high - low) / 3.0;
        let elasticity = Estimate { mean: low + spread, variance: spread * spread };
        Self { level, elasticity, covariance: 0.0 }
    }

    fn read(&mut self, record: Record, rise: f64, exposure: Estimate, law: Law) {
        // How the logarithm of this day's mean varies with each unknown, and in all.
        let with_level = self.level.variance - rise * self.covariance;
        let with_elasticity = self.covariance - rise * self.elasticity.variance;
        let before = Estimate {
            mean: self.level.mean - rise * self.elasticity.mean + libm::log(exposure.mean),
            variance: with_level - rise * with_elasticity,
        };
        let sold = f64::from(record.sold);
        // The variance of the logarithm of a day's demand.
        let noise = |mean: f64| {
            law.variance(mean).max(LEAST_VARIANCE.min(mean)) / (mean * mean)
                + exposure.relative_variance()
        };
        let (pull, firmness) = match record.is_sold_out() {
            true if record.sold == 0 => return,
            true => at_least(sold - 0.5, before, noise(sold)),
            false => exactly(sold, before, &noise),
        };
        self.level.mean += with_level * pull;
        self.elasticity.mean += with_elasticity * pull;
        self.level.variance -= with_level * with_level * firmness;
        self.elasticity.variance -= with_elasticity * with_elasticity * firmness;
        self.covariance -= with_level * with_elasticity * firmness;
    }

    /// Swaps the filter's normal prior on the elasticity for the real one, which has ends and makes
    /// low values more likely.
    fn belief(&self, prior: &Prior) -> Belief {
        let (Estimate { mean, variance }, first) = (self.elasticity, Self::before_any_sales(prior));
        let variance = variance.max(1e-9);
        let inside = |value: f64| value.clamp(*prior.elasticity.start(), *prior.elasticity.end());
        let [low, high] = [-4.0, 4.0].map(|steps| inside(inside(mean) + steps * variance.sqrt()));
        let slope = self.covariance / variance;
        let doubt = (self.level.variance - slope * self.covariance).clamp(0.0, Self::MOST_DOUBT);
        let surprise = |value: f64, mean: f64, variance: f64| {
            (value - mean) * (value - mean) / (2.0 * variance.max(1e-9))
        };
        let guess = |index| {
            let elasticity = low + (high - low) * (index as f64 + 0.5) / GUESSES as f64;
            let level = self.level.mean + slope * (elasticity - mean) + doubt / 2.0;
            Guess {
                // A logarithm, until all of them are known.
                weight: surprise(elasticity, first.elasticity.mean, first.elasticity.variance)
                    - surprise(elasticity, mean, variance)
                    - libm::log(elasticity.max(0.5)),
                elasticity,
                level: libm::exp(level.clamp(-20.0, 20.0)),
            }
        };
        let mut guesses: Vec<Guess> = (0..GUESSES).map(guess).collect();
        let heaviest = guesses.iter().map(|guess| guess.weight).fold(f64::MIN, f64::max);
        guesses.iter_mut().for_each(|guess| guess.weight = libm::exp(guess.weight - heaviest));
        let total: f64 = guesses.iter().map(|guess| guess.weight).sum();
        guesses.iter_mut().for_each(|guess| guess.weight /= total);
        Belief { law: prior.law, guesses, doubt }
    }
}

/// What a demand of `sold` says about the logarithm of the mean: how far to move it and how much
/// variance to take away, each for one unit of the variance `before`. Found by Fisher scoring.
fn exactly(sold: f64, before: Estimate, noise: &dyn Fn(f64) -> f64) -> (f64, f64) {
    let (mut pull, mut firmness) = (0.0, 0.0);
    // Starting from the sales keeps the steps small, however wrong the belief was.
    let mut at = libm::log(sold + 0.5);
    for _ in 0..3 {
        let mean = libm::exp(at);
        firmness = 1.0 / (before.variance + noise(mean));
        pull = (at + (sold / mean - 1.0).min(2.0) - before.mean) * firmness;
        at = (before.mean + before.variance * pull).clamp(-20.0, 25.0);
    }
    (pull, firmness)
}

/// Like [`exactly`], for a demand above `least`. It matches the moments of a normal curve whose
/// lower part is cut off.
fn at_least(least: f64, before: Estimate, noise: f64) -> (f64, f64) {
    let noise = libm::log1p(noise);
    let variance = before.variance + noise;
    let margin = (before.mean - noise / 2.0 - libm::log(least)) / variance.sqrt();
    let hazard = if margin < -6.0 {
        -margin - 1.0 / margin
    } else {
        2.0 * libm::exp(-margin * margin / 2.0) / TAU.sqrt() / libm::erfc(-margin / SQRT_2)
    };
    (hazard / variance.sqrt(), (hazard * (hazard + margin)).min(1.0) / variance)
}
