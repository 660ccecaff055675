//! Keeping games across reloads and visits. Where storage is blocked or full, play goes on.
//!
//! A tab keeps its game in `sessionStorage`, which no other tab can touch. It also writes the
//! game to a `localStorage` slot of its own, from which a later visit or another tab can go on.
//! An embedded game touches neither, so that it cannot disturb the reader's own, or another embed.

use std::cmp::Reverse;

use leptos::prelude::window;
use serde_json::{Value, json};
use web_sys::Storage;

use super::embed;
use crate::game::{Episode, file};
use crate::sim::InputError;
use crate::sim::fields::Fields;

const FORMAT: u32 = 1;
const TAB_KEY: &str = "store-manager/tab";
const SLOT_PREFIX: &str = "store-manager/game/";
const MAX_SLOTS: usize = 12;

pub struct Saves {
    slot: String,
    /// The slot that this game was resumed from, and what it held. The first move here takes its
    /// place, unless another tab has moved it on meanwhile.
    origin: Option<(String, String)>,
    is_this_tabs: bool,
    /// The hash of the opening of the challenge that is being played, if one is.
    challenge: Option<String>,
    /// The parts of the page that its link hides.
    hidden: Vec<String>,
}

/// A saved game as the list of recent ones shows it.
#[derive(Clone, PartialEq)]
pub struct Recent {
    pub key: String,
    pub label: String,
    pub challenge: Option<String>,
    pub hidden: Vec<String>,
    saved_at: u64,
}

impl Saves {
    /// This tab's game, or else the one most recently played in any tab.
    pub fn resume() -> (Self, Result<Option<Episode>, InputError>) {
        let own = get(tab_storage(), TAB_KEY);
        let is_this_tabs = own.is_some();
        let slot = match &own {
            Some(text) => {
                file::parse_json(text).ok().and_then(|json| Some(json["slot"].as_str()?.to_owned()))
            }
            None => recent().into_iter().next().map(|game| game.key),
        };
        let mut saves = Self {
            slot: String::new(),
            origin: None,
            is_this_tabs,
            challenge: None,
            hidden: vec![],
        };
        saves.next_game(slot.as_deref());
        let text = own.or_else(|| saves.origin.as_ref().map(|(_, text)| text.clone()));
        let episode = text.as_deref().map(load).transpose();
        let record =
            text.as_deref().and_then(|text| file::parse_json(text).ok()).unwrap_or_default();
        saves.set_challenge(challenge_in(&record), hidden_in(&record));
        // What could not be read, or has since been played on elsewhere, is left where it is.
        if episode.is_err()
            || saves
                .origin
                .as_ref()
                .is_some_and(|(_, held)| replay_in(held) != text.as_deref().and_then(replay_in))
        {
            saves.origin = None;
        }
        (saves, episode)
    }

    pub fn is_this_tabs(&self) -> bool {
        self.is_this_tabs
    }

    pub fn is_challenge(&self, episode: &Episode) -> bool {
        self.challenge
            .as_ref()
            .is_some_and(|opening| *opening == episode.opening_hash().to_string())
    }

    pub fn set_challenge(&mut self, challenge: Option<String>, hidden: Vec<String>) {
        (self.challenge, self.hidden) = (challenge, hidden);
    }

    pub fn hidden(&self) -> &[String] {
        &self.hidden
    }

    /// Moves to a new slot, for a new game or for one resumed from the slot `origin`.
    pub fn next_game(&mut self, origin: Option<&str>) {
        self.slot = format!("{SLOT_PREFIX}{:08x}{:08x}", random_number(), random_number());
        self.origin = origin.and_then(|key| Some((key.to_owned(), get(site_storage(), key)?)));
    }

    /// Lets a reload find the game even before its first move.
    pub fn keep_for_tab(&self, episode: &Episode) {
        let slot = self.origin.as_ref().map_or(&self.slot, |(key, _)| key);
        set(tab_storage(), TAB_KEY, &self.record(episode, slot));
    }

    fn record(&self, episode: &Episode, slot: &str) -> String {
        let standing = episode.standing();
        let progress = if standing.done {
            "finished".into()
        } else {
            format!("{} {}", standing.step_name, standing.step + 1)
        };
        let record = json!({
            "format": FORMAT,
            "slot": slot,
            "saved_at": js_sys::Date::now() as u64,
            "label": format!("{}, seed {}, {progress}", episode.title(), episode.seed()),
            "challenge": self.challenge.as_ref().filter(|_| self.is_challenge(episode)),
            "hide": self.hidden,
            "replay": episode.replay(),
        });
        record.to_string()
    }

    pub fn save(&mut self, episode: &Episode) {
        let text = self.record(episode, &self.slot);
        set(tab_storage(), TAB_KEY, &text);
        let is_new_slot = get(site_storage(), &self.slot).is_none();
        // A game with no moves is not worth a place among the recent ones.
        if is_new_slot && episode.turns().is_empty() || !set(site_storage(), &self.slot, &text) {
            return;
        }
        if is_new_slot {
            let is_unchanged =
                |(key, held): &(String, String)| get(site_storage(), key).as_ref() == Some(held);
            if let Some((key, _)) = self.origin.take().filter(is_unchanged) {
                remove(&key);
            }
            recent().iter().skip(MAX_SLOTS).for_each(|game| remove(&game.key));
        }
    }
}

/// The saved games, the latest first.
pub fn recent() -> Vec<Recent> {
    let Some(storage) = site_storage() else { return vec![] };
    let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
    let summarise = |key: String| {
        let json = get(site_storage(), &key)
            .and_then(|text| file::parse_json(&text).ok())
            .unwrap_or_default();
        let label = json["label"].as_str().unwrap_or("A damaged game").to_owned();
        Recent {
            key,
            label,
            challenge: challenge_in(&json),
            hidden: hidden_in(&json),
            saved_at: json["saved_at"].as_u64().unwrap_or(0),
        }
    };
    let mut games: Vec<Recent> =
        keys.filter(|key| key.starts_with(SLOT_PREFIX)).map(summarise).collect();
    games.sort_unstable_by_key(|game| Reverse(game.saved_at));
    games
}

pub fn open(key: &str) -> Result<Episode, InputError> {
    load(
        &get(site_storage(), key)
            .ok_or_else(|| InputError::new("it has been moved on in another tab"))?,
    )
}

pub fn random_number() -> u32 {
    getrandom::u32().unwrap_or_else(|_| (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
}

fn load(text: &str) -> Result<Episode, InputError> {
    let json = file::parse_json(text)?;
    let fields = Fields::of(&json, "a saved game")?;
    fields.check_format(FORMAT)?;
    let replay = fields.get("replay");
    Episode::load(replay.value.ok_or_else(|| replay.missing())?)
}

fn challenge_in(record: &Value) -> Option<String> {
    record["challenge"].as_str().map(String::from)
}

fn hidden_in(record: &Value) -> Vec<String> {
    record["hide"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(Value::as_str)
        .map(String::from)
        .collect()
}

fn replay_in(text: &str) -> Option<Value> {
    Some(file::parse_json(text).ok()?.get_mut("replay")?.take())
}

fn tab_storage() -> Option<Storage> {
    window().session_storage().ok()?.filter(|_| !embed::is_embedded())
}

fn site_storage() -> Option<Storage> {
    window().local_storage().ok()?.filter(|_| !embed::is_embedded())
}

fn get(storage: Option<Storage>, key: &str) -> Option<String> {
    storage?.get_item(key).ok()?
}

fn set(storage: Option<Storage>, key: &str, text: &str) -> bool {
    storage.is_some_and(|storage| storage.set_item(key, text).is_ok())
}

fn remove(key: &str) {
    if let Some(storage) = site_storage() {
        _ = storage.remove_item(key);
    }
}
