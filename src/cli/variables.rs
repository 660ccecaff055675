//! Environment variables. One that is blank counts as not set.

use std::ops::RangeInclusive;

use crate::sim::InputError;

pub fn text(name: &str) -> Option<String> {
    let value = std::env::var_os(name)?;
    Some(value.to_string_lossy().trim().to_owned()).filter(|value| !value.is_empty())
}

pub fn whole(name: &str, range: RangeInclusive<u32>) -> Result<Option<u32>, InputError> {
    let read = |text: String| {
        text.parse().ok().filter(|number| range.contains(number)).ok_or_else(|| {
            let (least, most) = (range.start(), range.end());
            InputError::new(format!(
                "{name} must be a whole number from {least} to {most}, not {text:?}"
            ))
        })
    };
    text(name).map(read).transpose()
}
