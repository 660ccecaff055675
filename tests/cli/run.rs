use serde_json::{Value, json};

use super::{command, json_of, stdout};

/// The JSON of each line that has this tag.
pub fn tagged(log: &str, tag: &str) -> Vec<Value> {
    log.lines()
        .filter_map(|line| line.strip_prefix(tag))
        .map(|json| serde_json::from_str(json).unwrap())
        .collect()
}

#[test]
fn with_no_task_it_plays_the_classic_four() {
    let log = stdout(&mut command("run --agent heuristic"));
    let starts = tagged(&log, "[START] ");
    assert_eq!(
        starts[0],
        json!({"task": "easy", "seed": 42, "model": "heuristic", "max_steps": 20, "profit_target": 120.0})
    );
    let ends = tagged(&log, "[END]   ");
    assert_eq!(
        ends.iter().map(|end| end["task"].clone()).collect::<Value>(),
        json!(["easy", "medium", "hard", "expert"])
    );
    let step = &tagged(&log, "[STEP]  ")[0];
    assert_eq!(
        step.as_object().unwrap().keys().collect::<Vec<_>>(),
        [
            "task",
            "step",
            "action",
            "reward",
            "cumulative_profit",
            "holding_cost",
            "placement_cost",
            "restock_cost"
        ]
    );
}

#[test]
fn run_eval_and_replay_agree() {
    let folder = tempfile::tempdir().unwrap();
    let log = stdout(
        command("run --task hard --agent planner --budget 8 --seed 3 --save game.json")
            .current_dir(&folder),
    );
    let profit = &tagged(&log, "[END]")[0]["cumulative_profit"];
    let report =
        json_of(&mut command("eval --task hard --agent planner --budget 8 --seeds 3 --json"));
    assert_eq!(&report["results"][0]["episodes"][0]["profit"], profit);
    assert_eq!(&json_of(command("replay game.json --json").current_dir(&folder))["profit"], profit);
}
