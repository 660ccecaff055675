//! Valid inputs for each parser, which the fuzzer mutates.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::agent::{Bot, BotOptions};
use crate::analysis::class::Class;
use crate::analysis::log::Log;
use crate::game::{Episode, Link, file, find_links, unseal};
use crate::sim::Seed;
use crate::sim::registry::{AnySetup, SIMULATORS};

/// Longer examples only slow the fuzzer down.
const MAX_BYTES: usize = 6000;

fn files(folder: &str) -> Vec<Vec<u8>> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut files: Vec<_> =
        entries.filter_map(|entry| fs::read(entry.unwrap().path()).ok()).collect();
    files.retain(|bytes| bytes.len() <= MAX_BYTES);
    files.sort();
    files
}

fn games() -> impl Iterator<Item = Episode> {
    replays().into_iter().map(|bytes| file::read_game(&bytes).unwrap())
}

/// Prefixes `text` with the byte that picks the game's simulator.
fn for_simulator_of(game: &Episode, text: &str) -> Vec<u8> {
    let position = SIMULATORS.iter().position(|(name, _)| *name == game.task().sim).unwrap();
    [&[position as u8], text.as_bytes()].concat()
}

fn replays() -> Vec<Vec<u8>> {
    files("tests/golden")
}

pub fn replays_and_logs() -> Vec<Vec<u8>> {
    let setup = AnySetup::find("strategy/survive").unwrap();
    let log = Log::of_bot(&setup, Bot::Heuristic, BotOptions::default(), Seed::small(0));
    replays().into_iter().chain([log.to_json().to_string().into()]).collect()
}

pub fn links() -> Vec<Vec<u8>> {
    games()
        .map(|game| unseal(&Link::write(&game, "Table 4")).unwrap().1)
        .chain(
            find_links(include_str!("../../tests/links/assignment.txt"))
                .iter()
                .map(|it| unseal(&it.text).unwrap().1),
        )
        .chain(files("tests/links"))
        .collect()
}

/// One result, with full marks, of a student who is in the example gradebooks.
pub fn marked_class() -> Class {
    let text = include_str!("../../tests/links/class.txt");
    let mut class = Class::from_text(text, None, |_| {}).unwrap();
    class.standings.truncate(1);
    (class.standings[0].id, class.standings[0].mark) = ("s1".into(), Some(100));
    class
}

pub fn scenarios() -> Vec<Vec<u8>> {
    let in_full = games().filter_map(|game| game.scenario());
    in_full.map(|json| json.to_string().into_bytes()).chain(files("examples/scenarios")).collect()
}

pub fn catalogues() -> Vec<Vec<u8>> {
    let folders = ["", "same", "refused", "awkward", "exports"];
    let lists = folders.map(|folder| files(&format!("tests/catalogues/{folder}"))).concat();
    [lists, files("tests/gradebooks")].concat()
}

pub fn replies() -> Vec<Vec<u8>> {
    let recorded = include_str!("../agent/llm/tests/replies.jsonl").lines().map(|line| {
        let case: Value = serde_json::from_str(line).unwrap();
        format!("\0{}", case["body"]).into_bytes()
    });
    let spoken = |game: Episode| {
        for_simulator_of(
            &game,
            &format!("<think>Hm.</think>```json\n{}\n```", game.replay()["actions"][0]),
        )
    };
    recorded.chain(games().map(spoken)).collect()
}

pub fn frames() -> Vec<Vec<u8>> {
    let conversation = |game: Episode| {
        let replay = game.replay();
        let reset = json!({"task": replay["task"], "seed": 1, "episode_id": "e", "scenario": replay["scenario"]});
        let frames = [
            json!({"type": "reset", "data": reset}),
            json!({"type": "step", "data": replay["actions"][0]}),
            json!({"type": "step", "data": replay["actions"][1]}),
            json!({"type": "state"}),
            json!({"type": "mcp", "data": {"jsonrpc": "2.0", "id": 1, "method": "tools/list"}}),
        ];
        for_simulator_of(&game, &frames.map(|frame| frame.to_string()).join("\n"))
    };
    games().map(conversation).collect()
}
