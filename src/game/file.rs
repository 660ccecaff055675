//! From the bytes of a user's file to text or JSON, the same way in the page and on the command line.

use std::borrow::Cow;

use serde_json::Value;

use super::{Episode, Link};
use crate::sim::InputError;
use crate::sim::store::catalogue;

pub const MAX_BYTES: usize = 5_000_000;

/// Windows-1252 from 0x80 to 0x9f. Its other bytes are their own code points.
const WINDOWS_1252: &str = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";

pub fn check_size(bytes: usize, limit: usize) -> Result<(), InputError> {
    if bytes > limit {
        return Err(InputError::new(format!(
            "it is larger than the limit of {} MB",
            limit / 1_000_000
        )));
    }
    Ok(())
}

pub fn read_json(bytes: &[u8]) -> Result<Value, InputError> {
    check_size(bytes.len(), MAX_BYTES)?;
    parse_json(&decode(bytes)?)
}

/// JSON as it is, or a spreadsheet's product list as a scenario.
pub fn read_document(bytes: &[u8], notes: &mut Vec<String>) -> Result<Value, InputError> {
    check_size(bytes.len(), MAX_BYTES)?;
    if bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        return Err(InputError::new("it is a workbook; save it as CSV, or paste its cells"));
    }
    let text = decode_loosely(bytes);
    let is_json = text.trim().is_empty() || text.trim_start().starts_with(['{', '[']);
    if is_json { read_json(bytes) } else { catalogue::read(&text, notes) }
}

/// A replay, or any text that holds a link to a game.
pub fn read_game(bytes: &[u8]) -> Result<Episode, InputError> {
    let loaded = read_json(bytes).map(|json| Episode::load(&json));
    loaded.or_else(|error| Link::first_in(&decode_loosely(bytes)).ok_or(error))?
}

pub fn parse_json(text: &str) -> Result<Value, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(InputError::new("it is empty"));
    }
    serde_json::from_str(text).map_err(|error| InputError::new(format!("not valid JSON: {error}")))
}

/// UTF-8, or the UTF-16 that Notepad, Excel and PowerShell mark as such. A library of encodings
/// would weigh as much as the rest of the page.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        char::decode_utf16(bytes.as_chunks().0.iter().copied().map(unit)).map(Result::ok).collect()
    };
    let text: Option<Cow<'_, str>> = match bytes {
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => str::from_utf8(rest).ok().map(Cow::from),
    };
    text.ok_or_else(|| InputError::new("it is not UTF-8 text; save it again as UTF-8"))
}

/// Like [`decode`], but takes anything else for Windows-1252, which Excel's plain CSV is in the West.
pub fn decode_loosely(bytes: &[u8]) -> Cow<'_, str> {
    let letter = |&byte: &u8| {
        byte.checked_sub(0x80)
            .and_then(|at| WINDOWS_1252.chars().nth(at.into()))
            .unwrap_or(byte.into())
    };
    decode(bytes).unwrap_or_else(|_| bytes.iter().map(letter).collect())
}
