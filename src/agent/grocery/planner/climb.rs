//! Finding the top of a curve that is costly to measure.

use std::ops::RangeInclusive;

/// A whole number, and what it is worth.
#[derive(Clone, Copy)]
pub struct Peak {
    pub at: i64,
    pub value: f64,
}

/// Walks uphill from `start`, with a stride that grows while it gains and then shrinks to 1.
pub fn climb(
    start: i64,
    stride: i64,
    range: RangeInclusive<i64>,
    measure: impl Fn(i64) -> f64,
) -> Peak {
    let at = start.clamp(*range.start(), *range.end());
    let (mut peak, mut stride) = (Peak { at, value: measure(at) }, stride.max(1));
    let (mut seen, mut gains) = (vec![at], 0);
    while stride != 0 {
        let higher = [stride, -stride].into_iter().find_map(|step| {
            let at = (peak.at + step).clamp(*range.start(), *range.end());
            let is_new = !seen.contains(&at);
            seen.push(at);
            let next = is_new.then(|| Peak { at, value: measure(at) });
            Some((next.filter(|next| next.value > peak.value)?, step))
        });
        (peak, stride, gains) = match higher {
            Some((next, step)) => (next, if gains > 0 { 2 * step } else { step }, gains + 1),
            None => (peak, stride / 2, 0),
        };
    }
    peak
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_finds_a_single_peak_from_anywhere_and_stops_at_the_ends() {
        for (start, stride) in [(0, 1), (37, 5), (900, 100), (-5, 3)] {
            for (top, found) in [(37, 37), (2000, 1000), (-9, 0)] {
                let peak = super::climb(start, stride, 0..=1000, |at| -((at - top).abs() as f64));
                assert_eq!(peak.at, found);
            }
        }
    }
}
