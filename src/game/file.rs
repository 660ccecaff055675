//! From the bytes of a user's file to JSON, the same way in the page and on the command line.

use serde_json::Value;

use crate::sim::InputError;

pub const MAX_BYTES: usize = 5_000_000;

pub fn check_size(bytes: usize, limit: usize) -> Result<(), InputError> {
    if bytes > limit {
        return Err(InputError(format!("it is larger than the limit of {} MB", limit / 1_000_000)));
    }
    Ok(())
}

pub fn read_json(bytes: &[u8]) -> Result<Value, InputError> {
    check_size(bytes.len(), MAX_BYTES)?;
    parse_json(&decode(bytes)?)
}

pub fn parse_json(text: &str) -> Result<Value, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(InputError("it is empty".into()));
    }
    serde_json::from_str(text).map_err(|error| InputError(format!("not valid JSON: {error}")))
}

/// UTF-8, or the UTF-16 that Notepad and PowerShell mark as such. A library of encodings would
/// weigh as much as the rest of the page.
pub fn decode(bytes: &[u8]) -> Result<String, InputError> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).map(Result::ok).collect()
    };
    let text: Option<String> = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8(bytes.to_vec()).ok(),
    };
    let text =
        text.ok_or_else(|| InputError("it is not UTF-8 text; save it again as UTF-8".into()))?;
    Ok(text.strip_prefix('\u{feff}').map(String::from).unwrap_or(text))
}
