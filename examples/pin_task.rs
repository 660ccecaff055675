//! Records a game of each task that has none yet, so that the tests keep its rules from changing.
//!
//! Run it with `cargo run --profile test --example pin_task`.

use std::error::Error;
use std::fs;
use std::path::Path;

use serde_json::json;
use store_manager::{Bot, Episode, tasks};

/// Later observations are sampled, which keeps a long game's file small. Every reward is kept.
const WHOLE_STEPS: u64 = 14;
const SAMPLE_EVERY: u64 = 50;

fn main() -> Result<(), Box<dyn Error>> {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    for task in tasks() {
        let name = task.id.replace('/', "-");
        let steps_file = tests.join(format!("released/steps/{name}.jsonl"));
        let replay_file = tests.join(format!("golden/{name}.json"));
        if steps_file.exists() || replay_file.exists() {
            continue;
        }

        let mut episode = Episode::start(task.id, None)?;
        let start = json!({"task": task.id, "seed": episode.seed()});
        let opening = json!({"observation": episode.observation(), "reward": 0.0, "done": false});
        let mut steps = format!("{}\n", json!({"start": start, "result": opening}));
        // The heuristic keeps the game going, and the random moves reach rules that it never uses.
        let mut bots = [Bot::Heuristic, Bot::Heuristic, Bot::Random].into_iter().cycle();
        while let Some(action) = bots.next().and_then(|bot| episode.bot_action(bot)) {
            let mut result = json!(episode.step(&action));
            let step = result["observation"]["current_step"].as_u64().unwrap_or(0);
            if step > WHOLE_STEPS && step % SAMPLE_EVERY != 0 && !episode.is_done() {
                result["observation"] = json!({});
            }
            steps += &format!("{}\n", json!({"action": action, "result": result}));
        }
        fs::write(steps_file, steps)?;
        fs::write(replay_file, format!("{}\n", episode.replay()))?;
        println!("Pinned {}", task.id);
    }
    Ok(())
}
