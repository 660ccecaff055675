//! A whole game in a few dozen characters, for the part of a URL after its `#`.

mod classwork;
mod find;
mod seal;
mod suspended;
#[cfg(test)]
mod tests;

use serde_json::{Value, json};

pub use find::{FoundLink, LinkKind, find_links};
use seal::{Bytes, altered, take_list, take_number};
pub use seal::{Format, seal, unseal};
pub use suspended::Suspended;

use super::assignment::{Terms, tidy_line};
use super::rulebook::Everything;
use super::{Assistance, Episode, Replay};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, MAX_STEPS};

pub const MAX_NAME_CHARS: usize = 60;

/// A game that came as a link.
pub struct Link {
    pub replay: Replay,
    /// The player's name. It is empty except in a result link.
    pub name: String,
    /// The terms of the assignment that it is, or that it is a result of.
    pub terms: Option<Terms>,
    /// The student's ID. It is empty except in the result of an assignment.
    pub student: String,
    pub assistance: Assistance,
}

impl Link {
    pub fn write(episode: &Episode, name: &str) -> String {
        seal(Format::Game, &write_game(episode, name))
    }

    /// Whatever follows the link's last character, such as a bracket or a full stop, is ignored.
    pub fn read(text: &str) -> Result<Self, InputError> {
        match unseal(text)? {
            (Format::Game, body) => read_game(&mut &body[..]),
            (Format::Classwork, body) => classwork::read(&mut &body[..]),
        }
    }

    /// Reads a link and plays its game, which for a large store is slow.
    pub fn play(text: &str) -> Result<Episode, InputError> {
        Self::read(text)?.replay.finish()
    }

    /// Plays the first link in `text`, which may be just the part of a URL after its `#`. A replay
    /// link is preferred to a result link, and a result link to a challenge.
    pub fn first_in(text: &str) -> Option<Result<Episode, InputError>> {
        let found =
            find_links(&format!("#{text}")).into_iter().min_by_key(|link| (link.kind, link.at))?;
        Some(Self::play(&found.text).map_err(|error| error.within("the link cannot be opened")))
    }
}

fn write_game(episode: &Episode, name: &str) -> Vec<u8> {
    let mut body = Bytes::default();
    body.list(episode.task().id.as_bytes());
    body.number(episode.task().version.into());
    body.number(episode.seed().get());
    let scenario = episode.scenario().zip(Everything::get()).map(|(json, it)| (it.pack)(&json));
    body.list(&scenario.unwrap_or_default());
    body.list(tidy_line(name, MAX_NAME_CHARS).as_bytes());
    body.number(episode.hash().get());
    episode.write_code(usize::MAX, &mut |number| body.number(number));
    body.0
}

fn read_game(body: &mut &[u8]) -> Result<Link, InputError> {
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
    let setup = AnySetup::find_version(&task, version.try_into().map_err(|_| altered())?)?;
    let rulebook = setup.rulebook()?;
    let action = || (!body.is_empty()).then(|| rulebook.read_code(&mut || take_number(body)));
    // One more than any game can have is enough for the replay to be refused.
    let actions: Option<Vec<Value>> =
        std::iter::from_fn(action).take(MAX_STEPS as usize + 1).collect();
    let actions = actions.ok_or_else(altered)?;
    let mut replay = json!({"task": task, "version": version, "seed": seed, "actions": actions, "hash": format!("{hash:016x}")});
    if !scenario.is_empty() {
        replay["scenario"] = (Everything::needed_by(&setup)?.unpack)(scenario)?;
    }
    Ok(Link {
        replay: Replay::read(&replay)?,
        name: tidy_line(&String::from_utf8_lossy(name), MAX_NAME_CHARS),
        terms: None,
        student: String::new(),
        assistance: Assistance::default(),
    })
}
