//! Reading a user's file as text or JSON. The page and the command line share this code.

use std::borrow::Cow;
use std::collections::BTreeSet;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};
use serde_json::Value;

use super::{Episode, Link};
use crate::sim::InputError;
use crate::sim::catalogue;

pub const MAX_BYTES: usize = 5_000_000;
/// An agent's log has room for a year of long thoughts.
pub const MAX_LOG_BYTES: usize = 100_000_000;

/// The text of a file.
#[derive(Clone)]
pub struct Text {
    pub content: String,
    /// The encoding that the file was taken to have, if it is not Unicode.
    pub guessed_encoding: Option<&'static str>,
}

impl From<String> for Text {
    fn from(content: String) -> Self {
        Self { content, guessed_encoding: None }
    }
}

impl Text {
    /// Whether it is to be read as a product list, and not as JSON.
    pub fn is_list(&self) -> bool {
        let content = self.content.trim_start_matches('\u{feff}').trim_start();
        !content.is_empty() && !content.starts_with(['{', '['])
    }

    pub fn note(&self) -> Option<String> {
        let encoding = self.guessed_encoding?;
        Some(format!("The file was read as {encoding}. If names look wrong, save it as UTF-8."))
    }
}

pub fn check_size(bytes: usize, limit: usize) -> Result<(), InputError> {
    if bytes > limit {
        return Err(InputError::new(format!(
            "it is larger than the limit of {} MB",
            limit / 1_000_000
        )));
    }
    Ok(())
}

/// The bytes must be UTF-8. For a file, use [`read_text`] or [`decode`] first.
pub fn read_json(bytes: &[u8]) -> Result<Value, InputError> {
    check_size(bytes.len(), MAX_BYTES)?;
    parse_json(str::from_utf8(bytes).map_err(|_| not_utf8())?)
}

/// Parses JSON, or converts a spreadsheet's product list to a scenario.
pub fn read_document(text: &Text, notes: &mut Vec<String>) -> Result<Value, InputError> {
    if text.is_list() {
        notes.extend(text.note());
        return catalogue::read(&text.content, notes);
    }
    text.guessed_encoding.map_or_else(|| parse_json(&text.content), |_| Err(not_utf8()))
}

/// Reads a game from a replay, or from any text that holds a link to one.
pub fn read_game(bytes: &[u8]) -> Result<Episode, InputError> {
    let loaded = read_json(bytes).map(|json| Episode::load(&json));
    loaded.or_else(|error| Link::first_in(&String::from_utf8_lossy(bytes)).ok_or(error))?
}

pub fn parse_json(text: &str) -> Result<Value, InputError> {
    let text = text.trim_start_matches('\u{feff}');
    if text.trim().is_empty() {
        return Err(InputError::new("it is empty"));
    }
    serde_json::from_str(text).map_err(|error| InputError::new(format!("not valid JSON: {error}")))
}

fn not_utf8() -> InputError {
    InputError::new("it is not UTF-8 text; save it again as UTF-8")
}

// The functions below need the tables of every encoding, which are large. The page reaches them
// only through the wasm chunk that `web/ui/file_button.rs` loads on demand.

/// Reads a file in any encoding.
pub fn read_text(bytes: &[u8]) -> Result<Text, InputError> {
    check_size(bytes.len(), MAX_BYTES)?;
    if is_workbook(bytes) {
        return Err(InputError::new("it is a workbook; save it as CSV, or paste its cells"));
    }
    let (content, guessed) = decode_or_guess(bytes);
    Ok(Text { content: content.into(), guessed_encoding: guessed.map(Encoding::name) })
}

/// `text` in the encoding of the file `original`, with a byte order mark if that has one.
pub fn encode_like(original: &[u8], text: &str) -> Result<Vec<u8>, InputError> {
    let (encoding, mark) = Encoding::for_bom(original)
        .unwrap_or_else(|| (decode_or_guess(original).1.unwrap_or(UTF_8), 0));
    let encode = |text: &str| -> Option<Vec<u8>> {
        let body = match encoding {
            _ if encoding == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ if encoding == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => Some(encoding.encode(text)).filter(|(.., is_lossy)| !is_lossy)?.0,
        };
        Some([&original[..mark], &body].concat())
    };
    let is_faithful = encode(&decode_loosely(original)).is_some_and(|bytes| bytes == original);
    encode(text).filter(|_| is_faithful).ok_or_else(|| {
        let name = encoding.name();
        InputError::new(format!(
            "some of its letters cannot be written as {name}; save it as UTF-8"
        ))
    })
}

/// Whether the bytes begin like those of an `.xlsx`, `.ods` or `.xls` file.
pub fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"\xd0\xcf\x11\xe0")
}

/// Reads UTF-8, or UTF-16 with a byte order mark, as Notepad, Excel and PowerShell write it.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    let (text, _, has_errors) = UTF_8.decode(bytes);
    if has_errors { Err(not_utf8()) } else { Ok(text) }
}

/// Like [`decode`], but reads any other bytes in the encoding that fits them best.
pub fn decode_loosely(bytes: &[u8]) -> Cow<'_, str> {
    decode_or_guess(bytes).0
}

fn decode_or_guess(bytes: &[u8]) -> (Cow<'_, str>, Option<&'static Encoding>) {
    decode(bytes).map(|text| (text, None)).unwrap_or_else(|_| {
        let (text, encoding, _) = guess_encoding(bytes).decode(bytes);
        (text, Some(encoding))
    })
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    // The detector is made for prose. In a column of prices, it mistakes each £ for a Polish Ł.
    let is_price = |word: &&[u8]| {
        !word.iter().any(u8::is_ascii_alphabetic)
            && word.iter().filter(|byte| !byte.is_ascii()).count() < 2
    };
    let words = bytes.split_inclusive(|byte| b" ,;\t\n".contains(byte));
    let prose: Vec<u8> = words.filter(|word| !is_price(word)).flatten().copied().collect();
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&prose, true);
    // One or two non-ASCII letters are too few to judge by, so hint at Western European text.
    let letters: BTreeSet<_> = prose.iter().filter(|byte| !byte.is_ascii()).collect();
    detector.guess((letters.len() < 3).then_some(b"uk"), Utf8Detection::Deny)
}
