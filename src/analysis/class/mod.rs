//! Ranks a class from any text that holds result links. Each result is verified by replaying it.

mod collect;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::csv;
use crate::game::{Link, LinkKind};
use crate::sim::fields::quoted;
use crate::sim::wording::without_invisible;
use crate::sim::{GameStatus, InputError, Money, Seed};
use collect::{Collected, collect, name_key};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    pub format: u32,
    /// The challenge, as a replay with no moves.
    pub challenge: Value,
    /// The ranked results, best first.
    pub standings: Vec<Entry>,
    /// The links that do not count, in the order of the text.
    pub set_aside: Vec<Entry>,
    /// Every challenge that has results in the text, the one with the most results first.
    pub challenges: Vec<Challenge>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Challenge {
    /// The hash of the game before its first move. The user chooses a challenge by this id.
    pub id: String,
    pub title: String,
    pub seed: Seed,
    /// How many different names have a result for it.
    pub results: usize,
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
    /// The line of the text on which it was found, counted from 1.
    pub line: usize,
    /// The part of the link after `result=`.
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
    /// A link to a game, which has no name in it.
    NotAResult,
}

impl Class {
    /// Ranks the challenge whose id or link is `choice`, or else the one with the most results.
    /// `on_progress` is called with the fraction of the links that have been checked.
    pub fn from_text(
        text: &str,
        choice: Option<&str>,
        mut on_progress: impl FnMut(f64),
    ) -> Result<Self, InputError> {
        let links = collect(text);
        let handed_in: Vec<_> =
            links.iter().filter(|link| link.kind != LinkKind::Challenge).collect();
        let Some(first) = handed_in.iter().find(|link| link.kind == LinkKind::Result) else {
            return Err(InputError::new("there is no result link in the text"));
        };
        let mut challenges = challenges_in(&links);
        let Some((chosen, link)) = choose(&challenges, choice)? else {
            let cause = first.contents.as_ref().err().map(InputError::to_string);
            let (line, cause) = (first.line, cause.unwrap_or_default());
            return Err(InputError::new(format!(
                "every result link is damaged; on line {line}, {cause}"
            )));
        };
        let challenge = Link::read(link)?.replay.so_far().replay();

        let (mut ranked, mut set_aside) = (vec![], vec![]);
        let mut judge =
            Judge { challenge: &chosen.id, ends: BTreeMap::new(), first_lines: BTreeMap::new() };
        for (index, link) in handed_in.iter().enumerate() {
            let mut entry = Entry { line: link.line, link: link.link.clone(), ..Entry::default() };
            match judge.check(link, &mut entry) {
                Ok(result) => ranked.push((result, entry)),
                Err((status, cause)) => set_aside.push(Entry { status, cause, ..entry }),
            }
            on_progress((index + 1) as f64 / handed_in.len() as f64);
        }
        challenges.retain(|(challenge, _)| challenge.results > 0);
        let challenges = challenges.into_iter().map(|(challenge, _)| challenge).collect();
        Ok(Self { format: 1, challenge, standings: rank(ranked), set_aside, challenges })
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
        csv::to_csv(&header, self.standings.iter().chain(&self.set_aside).map(row))
    }
}

/// Decides, in the order of the text, which results count.
struct Judge<'a> {
    challenge: &'a str,
    /// How each link's game ended, so that a link that was pasted twice is played once.
    ends: BTreeMap<&'a str, Result<GameStatus, InputError>>,
    first_lines: BTreeMap<String, usize>,
}

impl<'a> Judge<'a> {
    /// Fills in the entry. Returns the number to rank it by, or why it is set aside.
    fn check(&mut self, link: &'a Collected, entry: &mut Entry) -> Result<f64, (Status, String)> {
        let damaged = |error: &InputError| (Status::Damaged, error.to_string());
        let contents = link.contents.as_ref().map_err(damaged)?;
        entry.name.clone_from(&contents.name);
        if link.kind == LinkKind::Replay {
            let cause = "it is a link to a game and has no name; ask for the result link";
            return Err((Status::NotAResult, cause.into()));
        }
        let is_of_another = contents.challenge != self.challenge;
        let of_another = || Err((Status::OtherChallenge, "it is from another challenge".into()));
        if is_of_another && contents.is_scenario {
            return of_another();
        }
        let play = || Link::play(&link.link).map(|episode| episode.status());
        let end = *self.ends.entry(&link.link).or_insert_with(play).as_ref().map_err(damaged)?;
        (entry.score, entry.profit) = (Some(end.score), end.profit.map(Money::dollars));
        (entry.success, entry.steps) = (Some(end.success), Some(end.step));
        if is_of_another {
            return of_another();
        }
        if !end.done {
            return Err((Status::Unfinished, "the game is not finished".into()));
        }
        let name = name_key(&entry.name);
        if let Some(line) = self.first_lines.get(&name) {
            let cause = format!("a repeat: this name's first result, on line {line}, counts");
            return Err((Status::Repeat, cause));
        }
        self.first_lines.insert(name, link.line);
        Ok(end.result())
    }
}

/// Each challenge with one of its links, the one with the most results first. Ties go to one whose
/// challenge link is in the text, then to a task over a scenario, then to the earlier one.
fn challenges_in(links: &[Collected]) -> Vec<(Challenge, &str)> {
    let mut groups: BTreeMap<&str, Vec<_>> = BTreeMap::new();
    for (place, link) in links.iter().enumerate().filter(|(_, link)| link.kind != LinkKind::Replay)
    {
        if let Ok(contents) = &link.contents {
            groups.entry(&contents.challenge).or_default().push((place, link, contents));
        }
    }
    let mut challenges = BTreeMap::new();
    for (id, group) in groups {
        let results = group.iter().filter(|(_, link, _)| link.kind == LinkKind::Result);
        let names: BTreeSet<_> = results.map(|(.., contents)| name_key(&contents.name)).collect();
        let was_set = group.iter().any(|(_, link, _)| link.kind == LinkKind::Challenge);
        let (place, link, contents) = group[0];
        let (title, seed) = (without_invisible(&contents.title), contents.seed);
        let challenge = Challenge { id: id.into(), title, seed, results: names.len() };
        let order = (Reverse(names.len()), !was_set, contents.is_scenario, place);
        challenges.insert(order, (challenge, link.link.as_str()));
    }
    challenges.into_values().collect()
}

fn choose<'a, 'b>(
    challenges: &'a [(Challenge, &'b str)],
    choice: Option<&str>,
) -> Result<Option<&'a (Challenge, &'b str)>, InputError> {
    let Some(choice) = choice else { return Ok(challenges.first()) };
    let linked = collect(choice).into_iter().find_map(|link| link.contents.ok());
    let id = linked.as_ref().map_or(choice.trim(), |contents| &contents.challenge);
    challenges.iter().find(|(challenge, _)| challenge.id == id).map(Some).ok_or_else(|| {
        let ids: Vec<&str> =
            challenges.iter().map(|(challenge, _)| challenge.id.as_str()).collect();
        let (choice, ids) = (quoted(choice), ids.join(", "));
        InputError::new(format!("no result is of the challenge {choice}; the challenges are {ids}"))
    })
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
