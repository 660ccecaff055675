//! Means and intervals of a stream of numbers, in constant memory.

use serde::{Deserialize, Serialize};

use crate::sim::six_decimals;

/// Welford's running mean and variance.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sample {
    count: f64,
    mean: f64,
    squared_deviations: f64,
    range: Option<(f64, f64)>,
}

/// The summary of a sample that goes into a report.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spread {
    pub mean: f64,
    pub sd: f64,
    pub min: f64,
    pub max: f64,
    /// The 95% confidence interval of the mean (Student's t), or `None` for a single value.
    pub ci95: Option<[f64; 2]>,
}

impl Sample {
    pub fn add(&mut self, value: f64) {
        self.count += 1.0;
        let before = value - self.mean;
        self.mean += before / self.count;
        self.squared_deviations += before * (value - self.mean);
        let (min, max) = self.range.unwrap_or((value, value));
        self.range = Some((min.min(value), max.max(value)));
    }

    pub fn mean(&self) -> f64 {
        self.mean
    }

    /// The standard deviation of the mean; 0 for a single value.
    pub fn standard_error(&self) -> f64 {
        (self.squared_deviations / (self.count - 1.0).max(1.0) / self.count.max(1.0)).sqrt()
    }

    /// `None` if nothing was added.
    pub fn spread(&self) -> Option<Spread> {
        let (min, max) = self.range?;
        let sd = (self.squared_deviations / (self.count - 1.0).max(1.0)).sqrt();
        let ci95 = (self.count > 1.0).then(|| {
            let reach = student_t_975(self.count - 1.0) * sd / self.count.sqrt();
            [self.mean - reach, self.mean + reach].map(six_decimals)
        });
        Some(Spread { mean: six_decimals(self.mean), sd: six_decimals(sd), min, max, ci95 })
    }
}

/// The ratio of two means, of values that come in pairs.
#[derive(Clone, Copy, Debug, Default)]
pub struct Ratio {
    above: Sample,
    below: Sample,
    /// Its variance gives the covariance of the two.
    difference: Sample,
}

impl Ratio {
    pub fn add(&mut self, above: f64, below: f64) {
        self.above.add(above);
        self.below.add(below);
        self.difference.add(above - below);
    }

    pub fn count(&self) -> u64 {
        self.below.count as u64
    }

    /// `None` unless the mean below is positive.
    pub fn mean(&self) -> Option<f64> {
        (self.below.mean > 0.0).then(|| self.above.mean / self.below.mean)
    }

    /// By the delta method: Student's interval of `above − ratio × below`, over the mean below.
    pub fn ci95(&self) -> Option<[f64; 2]> {
        let (ratio, count) = (self.mean().filter(|_| self.count() > 1)?, self.below.count);
        let [above, below, difference] =
            [self.above, self.below, self.difference].map(|it| it.squared_deviations);
        let squares = above - ratio * (above + below - difference) + ratio * ratio * below;
        let error = (squares.max(0.0) / (count - 1.0) / count).sqrt() / self.below.mean;
        let reach = student_t_975(count - 1.0) * error;
        Some([ratio - reach, ratio + reach].map(six_decimals))
    }
}

impl FromIterator<f64> for Sample {
    fn from_iter<I: IntoIterator<Item = f64>>(values: I) -> Self {
        let mut sample = Self::default();
        values.into_iter().for_each(|value| sample.add(value));
        sample
    }
}

/// The 97.5% quantile of Student's t, by Fisher's expansion. A table covers the low degrees of
/// freedom, where the expansion is off by more than 0.001.
fn student_t_975(degrees: f64) -> f64 {
    const FEW: [f64; 5] = [12.706, 4.303, 3.182, 2.776, 2.571];
    FEW.get(degrees as usize - 1).copied().unwrap_or_else(|| {
        [1.589, 2.555_85, 2.822_50, 2.372_27, 1.959_96]
            .iter()
            .fold(0.0, |sum, term| sum / degrees + term)
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn t_matches_the_printed_tables() {
        for (degrees, t) in
            [(1.0, 12.706), (6.0, 2.447), (10.0, 2.228), (30.0, 2.042), (99.0, 1.984)]
        {
            assert!((student_t_975(degrees) - t).abs() < 0.001, "{degrees}");
        }
    }

    #[test]
    fn a_ratios_interval_is_that_of_its_residuals() {
        let mut ratio = Ratio::default();
        [(1.0, 2.0), (4.0, 4.0), (1.0, 6.0)].into_iter().for_each(|(a, b)| ratio.add(a, b));
        // The residuals are 0, 2 and −2, so the reach is 4.303 × 2 / √3 / 4.
        assert_eq!((ratio.mean(), ratio.ci95()), (Some(0.5), Some([-0.742169, 1.742169])));
        ratio.add(0.0, -12.0);
        assert_eq!((ratio.mean(), ratio.ci95()), (None, None));
    }

    #[test]
    fn a_known_sample_gives_its_interval() {
        let mut sample = Sample::default();
        assert_eq!(sample.spread(), None);
        sample.add(2.0);
        assert_eq!(sample.spread().unwrap().ci95, None);
        sample.add(4.0);
        sample.add(9.0);
        let Spread { mean, sd, min, max, ci95 } = sample.spread().unwrap();
        assert_eq!((mean, sd, min, max), (5.0, 3.605551, 2.0, 9.0));
        assert!((ci95.unwrap()[1] - 13.957).abs() < 0.001);
    }
}
