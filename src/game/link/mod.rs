//! A whole game in a few dozen characters, for the part of a URL after its `#`.

mod find;
mod seal;
#[cfg(test)]
mod tests;

use miniz_oxide::{deflate, inflate};
use serde_json::{Value, json};

pub use find::{FoundLink, LinkKind, find_links};
use seal::{Bytes, altered, take_list, take_number};
pub use seal::{seal, unseal};

use super::{Episode, Replay, file};
use crate::sim::registry::AnySetup;
use crate::sim::wording::{one_line, without_invisible};
use crate::sim::{InputError, MAX_STEPS};

pub const MAX_NAME_CHARS: usize = 60;
/// A limit on the JSON values in a link's scenario. The largest store counts as fewer than 60,000,
/// even if its names are all commas.
const MAX_SCENARIO_VALUES: usize = 100_000;

/// A game that came as a link.
pub struct Link {
    pub replay: Replay,
    /// The player's name. It is empty except in a result link.
    pub name: String,
}

impl Link {
    pub fn write(episode: &Episode, name: &str) -> String {
        let mut body = Bytes::default();
        body.list(episode.task().id.as_bytes());
        body.number(episode.task().version.into());
        body.number(episode.seed().get());
        let scenario =
            episode.scenario().map(|json| deflate::compress_to_vec(json.to_string().as_bytes(), 9));
        body.list(&scenario.unwrap_or_default());
        body.list(tidy_name(name).as_bytes());
        body.number(episode.hash().get());
        episode.write_code(&mut |number| body.number(number));
        seal(&body.0)
    }

    /// Whatever follows the link's last character, such as a bracket or a full stop, is ignored.
    pub fn read(text: &str) -> Result<Self, InputError> {
        read_body(&mut &unseal(text)?[..])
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

/// A name on one line, with nothing that could control a terminal or reverse the text around it.
fn tidy_name(name: &str) -> String {
    one_line(&without_invisible(&one_line(name))).chars().take(MAX_NAME_CHARS).collect()
}

fn read_body(body: &mut &[u8]) -> Result<Link, InputError> {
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
        replay["scenario"] = read_scenario(scenario)?;
    }
    Ok(Link { replay: Replay::read(&replay)?, name: tidy_name(&String::from_utf8_lossy(name)) })
}

fn read_scenario(deflated: &[u8]) -> Result<Value, InputError> {
    let text = inflate::decompress_to_vec_with_limit(deflated, file::MAX_BYTES)
        .map_err(|_| InputError::new("its scenario is damaged, or over 5 MB"))?;
    // A few thousand characters can inflate to millions of values, each of which takes memory.
    if text.iter().filter(|byte| b",[{".contains(byte)).count() > MAX_SCENARIO_VALUES {
        return Err(InputError::new("its scenario holds far more than any store can have"));
    }
    file::read_json(&text)
}
