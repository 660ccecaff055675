//! A scenario as the compressed bytes that a link carries.

use miniz_oxide::{deflate, inflate};
use serde_json::Value;

use super::file;
use crate::sim::InputError;

/// A limit on the JSON values in a link's scenario. The largest store counts as fewer than 60,000,
/// even if its names are all commas.
const MAX_VALUES: usize = 100_000;

pub fn pack(scenario: &Value) -> Vec<u8> {
    deflate::compress_to_vec(scenario.to_string().as_bytes(), 9)
}

pub fn unpack(deflated: &[u8]) -> Result<Value, InputError> {
    let text = inflate::decompress_to_vec_with_limit(deflated, file::MAX_BYTES)
        .map_err(|_| InputError::new("its scenario is damaged, or over 5 MB"))?;
    // A few thousand characters can inflate to millions of values, each of which takes memory.
    if text.iter().filter(|byte| b",[{".contains(byte)).count() > MAX_VALUES {
        return Err(InputError::new("its scenario holds far more than any store can have"));
    }
    file::read_json(&text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_scenario_padded_with_values_is_refused_before_it_is_parsed() {
        for padding in ["[0],", "0,", "{\"a\":0},"] {
            let scenario = format!("{{\"x\":[{}", padding.repeat(MAX_VALUES));
            let error = unpack(&deflate::compress_to_vec(scenario.as_bytes(), 1)).unwrap_err();
            assert!(error.to_string().contains("far more than any store"), "{error}");
        }
    }
}
