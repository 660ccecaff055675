use std::panic::catch_unwind;

use super::*;
use crate::sim::{Purpose, Seed, Stream};

const ROUNDS: usize = 600;
const AWKWARD: [&str; 14] = [
    "0",
    "-1",
    "1e308",
    "1e-320",
    "4294967296",
    "999999",
    "\"",
    "{",
    "]",
    ",",
    "\n",
    "\\u0000",
    "é",
    "null",
];

fn mangle(bytes: &mut Vec<u8>, rng: &mut Stream) {
    let start = rng.index(bytes.len() + 1);
    let end = bytes.len().min(start + rng.index(8));
    let awkward = AWKWARD[rng.index(AWKWARD.len())].as_bytes().to_vec();
    // Input is most likely to still parse if the change replaces a digit.
    let digits =
        bytes[start..].iter().position(u8::is_ascii_digit).map(|at| start + at..start + at + 1);
    let (place, new) = match rng.index(6) {
        0 => (start..bytes.len(), vec![]),
        1 => (start..end, vec![rng.index(256) as u8]),
        2 => (start..start, bytes[start..end].to_vec()),
        3 => (start..end, awkward),
        _ => (digits.unwrap_or(start..end), awkward),
    };
    bytes.splice(place, new);
}

fn withstands_mangled_examples(target: &Target) {
    let (examples, rng) = ((target.examples)(), &mut Seed::small(1).stream(Purpose::Opening, 0));
    for round in 0..ROUNDS {
        let mut bytes = examples[round % examples.len()].clone();
        (0..rng.index(4)).for_each(|_| mangle(&mut bytes, rng));
        assert!(catch_unwind(|| (target.check)(&bytes)).is_ok(), "on {}", bytes.escape_ascii());
    }
}

#[test]
fn links() {
    withstands_mangled_examples(&LINK);
}

#[test]
fn replays() {
    withstands_mangled_examples(&REPLAY);
}

#[test]
fn scenarios() {
    withstands_mangled_examples(&SCENARIO);
}

#[test]
fn product_lists() {
    withstands_mangled_examples(&CSV);
}

#[test]
fn replies_of_models() {
    withstands_mangled_examples(&LLM_REPLY);
}

#[test]
fn socket_frames() {
    withstands_mangled_examples(&FRAME);
}
