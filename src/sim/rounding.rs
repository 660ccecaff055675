//! Rounding that is quick, and the same on every platform.

const ALL_WHOLE_FROM: f64 = (1_u64 << 52) as f64;

/// Rounds to the six decimals that rewards, scores and probabilities are reported with.
pub fn six_decimals(value: f64) -> f64 {
    round(value * 1e6) / 1e6
}

/// Like `f64::round`, which is a slow call on most targets, except that it never gives -0.
pub fn round(value: f64) -> f64 {
    if value.abs() < ALL_WHOLE_FROM {
        (value + 0.5_f64.next_down().copysign(value)) as i64 as f64
    } else {
        value
    }
}

/// `f64::floor`, without the slow call for the usual values.
pub fn floor(value: f64) -> f64 {
    if value > 0.0 && value < ALL_WHOLE_FROM { value as i64 as f64 } else { value.floor() }
}

#[cfg(test)]
mod tests {
    use super::round;

    #[test]
    fn round_is_the_standard_one_on_both_sides_of_every_kind_of_half() {
        for whole in (0..64).flat_map(|power| [(1_u64 << power) - 1, 1 << power]) {
            let half = whole as f64 + 0.5;
            for value in [half.next_down(), half, half.next_up(), half * 1e280] {
                let rounded = [value, -value].map(|value| round(value).to_bits());
                assert_eq!(rounded, [value, -value].map(|value| (value.round() + 0.0).to_bits()));
            }
        }
    }
}
