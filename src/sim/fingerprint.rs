//! A checksum that is the same on every platform and in every release.

use std::fmt;

/// 64-bit FNV-1a. It catches accidents, such as changed rules or a damaged file, not forgery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u64);

impl Default for Fingerprint {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Fingerprint {
    pub fn of_text(text: &str) -> Self {
        let mut hash = Self::default();
        hash.text(text);
        hash
    }

    pub fn whole(&mut self, value: impl Into<u64>) {
        self.bytes(&value.into().to_le_bytes());
    }

    pub fn number(&mut self, value: f64) {
        self.whole(value.to_bits());
    }

    pub fn text(&mut self, text: &str) {
        self.whole(text.len() as u64);
        self.bytes(text.as_bytes());
    }

    pub fn get(self) -> u64 {
        self.0
    }

    pub fn bytes(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
