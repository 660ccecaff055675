//! Challenges, and the parts of the page that they can hide.

use serde_json::{Value, json};

use super::Episode;

/// A part of the page that a challenge or a URL can hide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Hint,
    Undo,
    Watch,
    Review,
    Tasks,
    Share,
    Charts,
    Guide,
}

/// A game that a teacher has set, and the parts of the page that it is played without.
#[derive(Clone, Debug, PartialEq)]
pub struct Challenge {
    /// The hash of the game before its first move.
    opening: String,
    pub hidden: Vec<Part>,
}

impl Part {
    pub const ALL: [Self; 8] = [
        Self::Hint,
        Self::Undo,
        Self::Watch,
        Self::Review,
        Self::Tasks,
        Self::Share,
        Self::Charts,
        Self::Guide,
    ];
    /// The parts that make a game easier.
    const AIDS: [Self; 4] = [Self::Hint, Self::Undo, Self::Watch, Self::Review];

    /// Links and saved games store this name, so it never changes.
    pub fn name(self) -> &'static str {
        match self {
            Self::Hint => "hint",
            Self::Undo => "undo",
            Self::Watch => "watch",
            Self::Review => "review",
            Self::Tasks => "tasks",
            Self::Share => "share",
            Self::Charts => "charts",
            Self::Guide => "guide",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|part| part.name() == name)
    }

    pub fn names(parts: &[Self]) -> Vec<&'static str> {
        parts.iter().map(|part| part.name()).collect()
    }
}

impl Challenge {
    pub fn new(episode: &Episode, hidden: Vec<Part>) -> Self {
        Self { opening: episode.opening_hash().to_string(), hidden }
    }

    /// The challenge that a saved game or a replay file belongs to.
    pub fn read(json: &Value) -> Option<Self> {
        let hidden = json["hide"].as_array().into_iter().flatten().filter_map(Value::as_str);
        let opening = json["challenge"].as_str()?.to_owned();
        Some(Self { opening, hidden: hidden.filter_map(Part::named).collect() })
    }

    pub fn write(&self, json: &mut Value) {
        json["challenge"] = self.opening.as_str().into();
        json["hide"] = json!(Part::names(&self.hidden));
    }

    /// The same game with different aids is a different challenge. Otherwise a player could switch
    /// the aids on in the middle of an attempt.
    pub fn is_same(&self, other: &Self) -> bool {
        self.opening == other.opening
            && Part::AIDS.iter().all(|aid| self.hidden.contains(aid) == other.hidden.contains(aid))
    }

    pub fn is_of(&self, episode: &Episode) -> bool {
        self.opening == episode.opening_hash().to_string()
    }
}
