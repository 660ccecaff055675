//! The built binary, run as a user runs it.
#![cfg(feature = "cli")]

mod eval;
mod files;
mod full_disk;
mod judge;
mod llm;
mod models;
mod pipe;
mod programs;
mod run;
mod trust;

use assert_cmd::Command;
use serde_json::{Value, json};

const CORNER_SHOP: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/examples/scenarios/corner-shop.json");

/// A command with no settings from the environment. `line` is split at its spaces.
fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_store-manager"));
    command.env_clear().current_dir(env!("CARGO_TARGET_TMPDIR")).args(line.split_whitespace());
    command
}

fn stdout(command: &mut Command) -> String {
    String::from_utf8(command.assert().success().get_output().stdout.clone()).unwrap()
}

fn json_of(command: &mut Command) -> Value {
    serde_json::from_str(&stdout(command)).unwrap()
}

#[track_caller]
fn assert_refused(command: &mut Command, cause: &str) {
    let output = command.assert().code(2).stdout("").get_output().clone();
    let message = String::from_utf8(output.stderr).unwrap();
    assert!(message.contains(cause), "wanted {cause:?} in {message:?}");
}

#[test]
fn tasks_lists_the_classic_four_first() {
    let tasks = json_of(&mut command("tasks --json"));
    let facts = |task: &Value| json!([task["id"], task["official_seed"], task["max_steps"]]);
    assert_eq!(
        tasks.as_array().unwrap()[..4].iter().map(facts).collect::<Value>(),
        json!([
            ["store/easy", 42, 20],
            ["store/medium", 200, 28],
            ["store/hard", 456, 30],
            ["store/expert", 789, 25]
        ])
    );
    assert!(stdout(&mut command("tasks")).contains("store/expert"));
}

#[test]
fn each_command_takes_a_task_with_its_version() {
    for line in [
        "schema --task TASK",
        "pipe --task TASK",
        "run --task TASK --agent heuristic",
        "eval --task TASK,hard --agent wait --seeds 0..3 --json",
    ] {
        let output = |task| stdout(command(&line.replace("TASK", task)).write_stdin(""));
        assert_eq!(output("store/easy@1"), output("store/easy"), "{line}");
        assert_eq!(output("easy@1"), output("easy"), "{line}");
        let newer = "version 2 of store/easy needs a newer Store Manager";
        assert_refused(&mut command(&line.replace("TASK", "easy@2")), newer);
    }
}

#[test]
fn bad_arguments_exit_2_and_name_the_cause() {
    for (line, cause) in [
        ("pipe --task esay", "unknown task \"esay\"; the tasks are store/easy, store/medium"),
        ("pipe", "give --task or --scenario"),
        ("pipe --task easy --seed -1", "from 0 to 9007199254740991"),
        ("pipe --task easy --seed 9007199254740992", "from 0 to 9007199254740991"),
        ("pipe --task easy --save no/such/folder/game.json", "cannot write no/such/folder"),
        ("eval --task easy --agent smart", "the agents are wait, random"),
        ("eval --task easy --agent wait,wait", "agent wait is given twice"),
        ("eval --task easy --agent wait --seeds 5..5", "5..5 holds no seed"),
        ("eval --task easy --agent wait --seeds 1,0..3", "seed 1 is given twice"),
        ("eval --task easy --agent wait --threads 0", "--threads"),
        ("eval --task easy --agent wait --without price", "it has discount, restock, place"),
        ("eval --task easy --agent planner --budget 0", "--budget"),
        ("eval --task easy --agent wait --seeds 0..2000001 --json", "at most 2000000"),
        ("run --agent wait --save game.json", "give one --task"),
        ("run --agent llm", "set MODEL_NAME"),
        ("replay absent.json", "absent.json: "),
    ] {
        assert_refused(&mut command(line), cause);
    }
}
