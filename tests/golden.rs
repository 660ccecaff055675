//! Stored games open whole in every release. The browser tests play the same files in wasm.

use std::fs;

use serde_json::Value;
use store_manager::{Episode, tasks};

fn golden_replays() -> Vec<Value> {
    let files = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/golden")).unwrap();
    let bytes = files.map(|file| fs::read(file.unwrap().path()).unwrap());
    bytes.map(|bytes| serde_json::from_slice(&bytes).unwrap()).collect()
}

#[test]
fn each_golden_replay_gives_the_game_that_it_recorded() {
    for replay in golden_replays() {
        let episode = Episode::load(&replay).unwrap_or_else(|e| panic!("{}: {e}", replay["task"]));
        assert_eq!(episode.replay(), replay);
    }
}

#[test]
fn each_task_has_a_golden_replay() {
    let replays = golden_replays();
    for task in tasks() {
        let is_of_task =
            |replay: &Value| replay["task"] == task.id && replay["version"] == task.version;
        assert!(replays.iter().any(is_of_task), "none for {}", task.id);
    }
}
