//! The command line's own files. `tests/browser/released.spec.js` opens what the page stored.
#![cfg(feature = "cli")]

use std::fs;

use assert_cmd::Command;
use serde_json::Value;

use super::{first_change, sample};

fn command(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_store-manager"));
    command.env_clear().args(line.split_whitespace());
    command
}

#[track_caller]
fn assert_prints(command: &mut Command, released: &str) {
    let released: Value = serde_json::from_slice(&fs::read(sample(released)).unwrap()).unwrap();
    let now = serde_json::from_slice(&command.assert().success().get_output().stdout).unwrap();
    assert_eq!(first_change(&released, &now), None);
}

#[test]
fn released_shards_merge_to_the_released_result() {
    let shards = ["eval/shard-1.json", "eval/shard-2.json"].map(sample);
    assert_prints(command("merge --json").args(shards), "eval/merged.json");
}

#[test]
fn a_released_journal_is_found_and_its_games_are_not_paid_for_again() {
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(sample("journal")).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    // Nothing can listen on port 0, so this succeeds only if the model is never called.
    let settings = [("API_BASE_URL", "http://127.0.0.1:0"), ("MODEL_NAME", "test-model")];
    let mut eval = command("eval --task easy --agent llm --seeds 0..2 --json");
    assert_prints(eval.envs(settings).current_dir(&folder), "journal/result.json");
}
