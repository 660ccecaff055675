//! A whole game in a few dozen characters, for the part of a URL after its `#`.
//!
//! The text is the format's number and then base 32, whose letters and digits no chat app reads as
//! markup. The bytes are the body's length, the body, and a checksum of both.

use miniz_oxide::{deflate, inflate};
use serde_json::{Value, json};

use super::{Episode, Game, file, with_game};
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::wording::one_line;
use crate::sim::{Fingerprint, InputError, MAX_STEPS, Setup, Wire};

const FORMAT: char = '1';
const ALPHABET: base32::Alphabet = base32::Alphabet::Rfc4648Lower { padding: false };
const CHECKSUM_BYTES: usize = 4;
pub const MAX_NAME_CHARS: usize = 60;

/// A game that came as a link.
pub struct Link {
    pub episode: Episode,
    /// Who played it; empty but in a result.
    pub name: String,
}

impl Link {
    pub fn write(episode: &Episode, name: &str) -> String {
        let mut body = Bytes::default();
        body.list(episode.task().id.as_bytes());
        body.number(episode.task().version.into());
        body.number(episode.seed().get());
        let scenario = episode
            .setup()
            .scenario()
            .map(|json| deflate::compress_to_vec(json.to_string().as_bytes(), 9));
        body.list(&scenario.unwrap_or_default());
        body.list(tidy_name(name).as_bytes());
        body.number(episode.hash().get());
        with_game!(episode, game => write_actions(game, &mut body));
        seal(&body.0)
    }

    /// Whatever follows the link's last character, such as a bracket or a full stop, is ignored.
    pub fn read(text: &str) -> Result<Self, InputError> {
        let body = unseal(text)?;
        let (replay, name) = read_body(&mut &body[..])?;
        Ok(Self { episode: Episode::load(&replay)?, name })
    }

    /// The game of the first link in `text`, which may be the part after the `#` alone.
    pub fn first_in(text: &str) -> Option<Result<Episode, InputError>> {
        let text = format!("#{text}");
        let (_, link) = ["replay", "result", "challenge"]
            .into_iter()
            .find_map(|key| Self::find(&text, key).next())?;
        Some(
            Self::read(link)
                .map(|link| link.episode)
                .map_err(|error| error.within("the link cannot be opened")),
        )
    }

    /// What follows each `key=` in any text, with its position there. Mail filters write `%3D` for `=`.
    pub fn find<'a>(text: &'a str, key: &'a str) -> impl Iterator<Item = (usize, &'a str)> {
        text.match_indices(key).filter_map(move |(at, _)| {
            let before = &text[..at];
            let rest = &text[at + key.len()..];
            let rest = ["=", "%3D", "%3d"].into_iter().find_map(|sign| rest.strip_prefix(sign))?;
            let is_setting =
                ["#", "&", "&amp;", "%23", "%26"].into_iter().any(|mark| before.ends_with(mark));
            is_setting.then(|| (at, leading_word(rest)))
        })
    }
}

/// A name on one line, with nothing that could steer a terminal or reverse the text around it.
fn tidy_name(name: &str) -> String {
    let steers_direction = |c| matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    one_line(&name.replace(steers_direction, " ")).chars().take(MAX_NAME_CHARS).collect()
}

/// The letters and digits that `text` begins with.
fn leading_word(text: &str) -> &str {
    text.split(|c: char| !c.is_ascii_alphanumeric()).next().unwrap_or_default()
}

fn write_actions<S: Wire>(game: &Game<S>, body: &mut Bytes) {
    for action in &game.actions {
        S::write_code(action, &mut |number| body.number(number));
    }
}

/// The replay and the name.
fn read_body(body: &mut &[u8]) -> Result<(Value, String), InputError> {
    fn actions<S: Wire>(_: &Setup<S>, body: &mut &[u8]) -> Option<Vec<Value>> {
        let action =
            || (!body.is_empty()).then(|| Some(json!(S::read_code(&mut || take_number(body))?)));
        // One more than any game can have is enough for the replay to be refused.
        std::iter::from_fn(action).take(MAX_STEPS as usize + 1).collect()
    }
    let mut header = || {
        Some((
            take_list(body)?,
            take_number(body)?,
            take_number(body)?,
            take_list(body)?,
            take_list(body)?,
            take_number(body)?,
        ))
    };
    let (task, version, seed, scenario, name, hash) = header().ok_or_else(altered)?;
    let task = String::from_utf8_lossy(task);
    let setup = AnySetup::find(&task, Some(version.try_into().map_err(|_| altered())?))?;
    let actions = with_setup!(&setup, setup => actions(setup, body)).ok_or_else(altered)?;
    let mut replay = json!({"task": task, "version": version, "seed": seed, "actions": actions, "hash": format!("{hash:016x}")});
    if !scenario.is_empty() {
        let text = inflate::decompress_to_vec_with_limit(scenario, file::MAX_BYTES);
        replay["scenario"] = file::read_json(
            &text.map_err(|_| InputError::new("its scenario is damaged, or over 5 MB"))?,
        )?;
    }
    Ok((replay, tidy_name(&String::from_utf8_lossy(name))))
}

pub fn seal(body: &[u8]) -> String {
    let mut bytes = Bytes::default();
    bytes.list(body);
    bytes.0.extend(checksum(&bytes.0));
    format!("{FORMAT}{}", base32::encode(ALPHABET, &bytes.0))
}

pub fn unseal(text: &str) -> Result<Vec<u8>, InputError> {
    let cut_short = || InputError::new("it is cut short; copy the whole of it");
    let text = leading_word(text).to_ascii_lowercase();
    let digits = match text.chars().next().ok_or_else(cut_short)? {
        FORMAT => &text[1..],
        '2'..='9' => {
            return Err(InputError::new(
                "it comes from a newer Store Manager; reload the page, or update",
            ));
        }
        _ => return Err(altered()),
    };
    let bytes = base32::decode(ALPHABET, digits).ok_or_else(altered)?;
    let mut rest = &bytes[..];
    let body = take_list(&mut rest).ok_or_else(cut_short)?;
    rest.get(..CHECKSUM_BYTES).ok_or_else(cut_short)?;
    // Sealing it again checks the checksum, and the spare bits of the last character with it.
    if text.starts_with(&seal(body)) { Ok(body.to_vec()) } else { Err(altered()) }
}

fn altered() -> InputError {
    InputError::new("it has been altered or damaged")
}

fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    let mut hash = Fingerprint::default();
    hash.bytes(bytes);
    ((hash.get() ^ hash.get() >> 32) as u32).to_le_bytes()
}

#[derive(Default)]
pub(super) struct Bytes(pub Vec<u8>);

impl Bytes {
    /// Seven bits a byte, the lowest first.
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

fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(
        bytes
            .split_off(..length)?
            .iter()
            .rev()
            .fold(0, |number, byte| number << 7 | u64::from(byte & 0x7f)),
    )
}

fn take_list<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let length = take_number(bytes)?.try_into().ok()?;
    bytes.split_off(..length)
}
