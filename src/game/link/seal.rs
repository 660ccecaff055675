//! Encoding bytes as the text of a link.
//!
//! The text is the format's number and then base 32, whose letters and digits no chat app reads as
//! markup. The bytes are the body's length, the body, and a checksum of both.

use crate::sim::{Fingerprint, InputError};

pub const FORMAT: char = '1';
const ALPHABET: base32::Alphabet = base32::Alphabet::Rfc4648Lower { padding: false };
const CHECKSUM_BYTES: usize = 4;

pub fn seal(body: &[u8]) -> String {
    let mut bytes = Bytes::default();
    bytes.list(body);
    bytes.0.extend(checksum(&bytes.0));
    format!("{FORMAT}{}", base32::encode(ALPHABET, &bytes.0))
}

/// A link stores its own length, so whatever follows its last character is ignored.
pub fn unseal(text: &str) -> Result<Vec<u8>, InputError> {
    let cut_short = || InputError::new("it is cut short; copy the whole of it");
    let rest = match text.chars().next().filter(char::is_ascii_alphanumeric) {
        None => return Err(cut_short()),
        Some(FORMAT) => &text[1..],
        Some('2'..='9') => {
            return Err(InputError::new(
                "it comes from a newer Store Manager; reload the page, or update",
            ));
        }
        Some(_) => return Err(altered()),
    };
    let is_digit = |byte: &u8| matches!(byte, b'a'..=b'z' | b'A'..=b'Z' | b'2'..=b'7');
    let digits = rest[..rest.bytes().take_while(is_digit).count()].to_ascii_lowercase();
    let bytes = base32::decode(ALPHABET, &digits).ok_or_else(altered)?;
    let mut rest = &bytes[..];
    let body = take_list(&mut rest).ok_or_else(cut_short)?;
    rest.get(..CHECKSUM_BYTES).ok_or_else(cut_short)?;
    // Encoding it again verifies both the checksum and the spare bits of the last character.
    if digits.starts_with(&seal(body)[1..]) { Ok(body.to_vec()) } else { Err(altered()) }
}

pub fn altered() -> InputError {
    InputError::new("it has been altered or damaged")
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hash = Fingerprint::default();
    hash.bytes(bytes);
    ((hash.get() ^ hash.get() >> 32) as u32).to_le_bytes()
}

#[derive(Default)]
pub struct Bytes(pub Vec<u8>);

impl Bytes {
    /// Writes a LEB128 varint: seven bits per byte, the lowest first.
    pub fn number(&mut self, mut number: u64) {
        while number >= 0x80 {
            self.0.push(number as u8 | 0x80);
            number >>= 7;
        }
        self.0.push(number as u8);
    }

    pub fn list(&mut self, bytes: &[u8]) {
        self.number(bytes.len() as u64);
        self.0.extend(bytes);
    }
}

pub fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(
        bytes
            .split_off(..length)?
            .iter()
            .rev()
            .fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)),
    )
}

pub fn take_list<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(bytes)?.try_into().ok()?;
    bytes.split_off(..length)
}
