//! Standings from any text that holds result links. Every result is played again.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::sheet;
use crate::game::{Episode, Link};
use crate::sim::{Fingerprint, InputError, Money};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub format: u32,
    /// The challenge, as a replay with no moves.
    pub challenge: Value,
    /// The best first.
    pub standings: Vec<Entry>,
    /// The links that do not count, in the order of the text.
    pub set_aside: Vec<Entry>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    /// Equal results share a rank.
    pub rank: Option<usize>,
    pub name: String,
    pub status: Status,
    /// Why it is set aside.
    pub cause: String,
    pub score: Option<f64>,
    pub profit: Option<f64>,
    pub success: Option<bool>,
    pub steps: Option<u32>,
    /// Where in the text it was found, from 1.
    pub line: usize,
    /// What followed `result=`.
    pub link: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Ranked,
    Damaged,
    OtherChallenge,
    Unfinished,
    Repeat,
}

/// What is kept of a game that has been played again.
struct Checked {
    opening: Fingerprint,
    result: f64,
    is_done: bool,
}

impl Class {
    /// The challenge is the game that most results are of, among the challenge links in the text if
    /// it has any. `tell` is shown the share of the links that have been checked.
    pub fn from_text(text: &str, mut tell: impl FnMut(f64)) -> Result<Self, InputError> {
        let text = &text.replace("\r\n", "\n").replace('\r', "\n");
        let links: Vec<_> = Link::find(text, "result").collect();
        let (mut line, mut counted, mut entries) = (1, 0, vec![]);
        for (index, &(at, link)) in links.iter().enumerate() {
            line += text[std::mem::replace(&mut counted, at)..at].matches('\n').count();
            entries.push(check(link, line));
            tell((index + 1) as f64 / links.len() as f64);
        }
        let challenge = find_challenge(text, &entries);
        let challenge = challenge.ok_or_else(|| {
            InputError::new(entries.first().map_or(
                "there is no result link in the text".into(),
                |(entry, _)| {
                    format!("every result link is damaged; on line {}, {}", entry.line, entry.cause)
                },
            ))
        })?;

        let (mut ranked, mut set_aside, mut first_lines) = (vec![], vec![], BTreeMap::new());
        for (mut entry, checked) in entries {
            let Some(game) = checked else {
                set_aside.push(entry);
                continue;
            };
            let name = entry.name.to_lowercase();
            (entry.status, entry.cause) = match first_lines.get(&name) {
                _ if game.opening != challenge.hash() => {
                    (Status::OtherChallenge, "it is from another challenge".into())
                }
                _ if !game.is_done => (Status::Unfinished, "the game is not finished".into()),
                Some(line) => (
                    Status::Repeat,
                    format!("a repeat: this name's first result, on line {line}, counts"),
                ),
                None => {
                    first_lines.insert(name, entry.line);
                    ranked.push((game.result, entry));
                    continue;
                }
            };
            set_aside.push(entry);
        }
        Ok(Self { format: 1, challenge: challenge.replay(), standings: rank(ranked), set_aside })
    }

    pub fn to_csv(&self) -> String {
        let row = |entry: &Entry| {
            json!([
                entry.rank,
                entry.name,
                entry.score,
                entry.profit,
                entry.success,
                entry.steps,
                entry.status,
                entry.cause,
                entry.line
            ])
        };
        let header =
            ["rank", "name", "score", "profit", "success", "steps", "status", "cause", "line"];
        sheet::to_csv(&header, self.standings.iter().chain(&self.set_aside).map(row))
    }
}

fn check(link: &str, line: usize) -> (Entry, Option<Checked>) {
    let found = Entry { line, link: link.into(), ..Entry::default() };
    let Link { episode, name } = match Link::read(link) {
        Ok(link) => link,
        Err(error) => {
            return (Entry { status: Status::Damaged, cause: error.to_string(), ..found }, None);
        }
    };
    let end = episode.standing();
    let entry = Entry {
        name,
        score: Some(end.score),
        profit: end.profit.map(Money::dollars),
        success: Some(end.success),
        steps: Some(end.step),
        ..found
    };
    (
        entry,
        Some(Checked { opening: episode.opening_hash(), result: end.result(), is_done: end.done }),
    )
}

fn find_challenge(text: &str, entries: &[(Entry, Option<Checked>)]) -> Option<Episode> {
    let results = entries
        .iter()
        .filter_map(|(entry, game)| Some((game.as_ref()?.opening, entry.link.as_str())));
    let mut votes: BTreeMap<Fingerprint, usize> = BTreeMap::new();
    results.clone().for_each(|(opening, _)| *votes.entry(opening).or_default() += 1);
    let set = Link::find(text, "challenge")
        .filter_map(|(_, link)| Some((Link::read(link).ok()?.episode.opening_hash(), link)));
    let most_voted = |games: Vec<(Fingerprint, &'_ str)>| {
        let (_, link) = games.into_iter().rev().max_by_key(|(opening, _)| votes.get(opening))?;
        Some(Link::read(link).ok()?.episode.after(0))
    };
    most_voted(set.collect())
        .filter(|_| !entries.is_empty())
        .or_else(|| most_voted(results.collect()))
}

fn rank(mut results: Vec<(f64, Entry)>) -> Vec<Entry> {
    results.sort_by(|a, b| b.0.total_cmp(&a.0));
    let figures: Vec<f64> = results.iter().map(|(result, _)| *result).collect();
    let ranked = |(result, entry)| Entry {
        rank: Some(figures.partition_point(|other| *other > result) + 1),
        ..entry
    };
    results.into_iter().map(ranked).collect()
}
