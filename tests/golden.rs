//! Stored games open whole in every release. The browser tests play the same files in wasm.

use std::fs;

use serde_json::Value;
use store_manager::{Episode, Seed, Simulation, tasks};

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
        assert!(replays.iter().any(is_of_task), "record {} with examples/pin_task.rs", task.id);
    }
}

#[test]
fn a_simulation_plays_as_an_episode_does_and_both_take_a_version() {
    for replay in golden_replays().iter().filter(|replay| replay["scenario"].is_null()) {
        let bare = replay["task"].as_str().unwrap().split('@').next().unwrap();
        let task = format!("{bare}@{}", replay["version"]);
        let seed = Seed::new(replay["seed"].as_u64().unwrap()).ok();
        let mut episode = Episode::start(&task, seed).unwrap();
        let mut simulation = Simulation::start(&task, seed).unwrap();
        for action in replay["actions"].as_array().unwrap() {
            assert_eq!(simulation.step(action), episode.step(action), "{task}");
        }
        assert_eq!((episode.replay(), episode.score()), (replay.clone(), simulation.score()));
    }
}
