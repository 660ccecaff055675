//! Files that the commands write, under a limit on a file's size.
#![cfg(unix)]

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use serde_json::Value;

use super::llm::{Endpoint, stopped, waits};
use super::run::tagged;
use super::{command, json_of};

/// `ulimit -f` counts blocks of 512 bytes.
fn limited(blocks: u32, folder: &Path, line: &str) -> Command {
    let mut command = Command::new("/bin/sh");
    command.env_clear().current_dir(folder);
    command.args(["-c", &format!("ulimit -f {blocks}; exec \"$0\" {line}")]);
    command.arg(env!("CARGO_BIN_EXE_store-manager"));
    command
}

fn steps_saved(folder: &Path) -> usize {
    json_of(command("replay game.json --json").current_dir(folder))["steps"].as_u64().unwrap() as _
}

#[test]
fn the_last_whole_replay_stays_with_every_step_that_was_answered() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    let mut pipe = limited(1, folder, "pipe --task year --save game.json");
    let (answers, message) = stopped(pipe.write_stdin("{\"action_type\":\"wait\"}\n".repeat(99)));
    assert!(message.contains("cannot write game.json"), "{message}");
    assert_eq!(steps_saved(folder), answers.lines().count() - 1);

    let (log, _) =
        stopped(&mut limited(2, folder, "run --task year --agent random --save game.json"));
    assert!(steps_saved(folder) > 5);
    assert_eq!(steps_saved(folder), tagged(&log, "[STEP]").len());
    assert_eq!(fs::read_dir(folder).unwrap().count(), 1);
}

#[test]
fn an_earlier_file_stays_whole_even_behind_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    fs::write(folder.join("game.json"), "earlier").unwrap();
    std::os::unix::fs::symlink("game.json", folder.join("link.json")).unwrap();
    for name in ["game.json", "link.json"] {
        stopped(&mut limited(0, folder, &format!("run --task easy --agent wait --save {name}")));
        assert_eq!(fs::read_to_string(folder.join("game.json")).unwrap(), "earlier");
        assert_eq!(fs::read_dir(folder).unwrap().count(), 2);
    }
    command("run --task easy --agent wait --save link.json").current_dir(folder).assert().success();
    assert!(steps_saved(folder) > 0 && folder.join("link.json").is_symlink());
}

#[test]
fn results_that_do_not_fit_exit_1() {
    let folder = tempfile::tempdir().unwrap();
    let line = "eval --task easy --agent wait --json >results 2>&1";
    limited(1, folder.path(), line).assert().code(1);
}

#[test]
fn a_models_journal_holds_only_whole_steps_and_is_gone_on_from() {
    let endpoint = Endpoint::new(|_| waits());
    let line = "eval --task expert --agent llm --seeds 0..6";
    let mut eval = limited(64, endpoint.folder.path(), line);
    let (_, message) = stopped(eval.envs([("API_BASE_URL", &*endpoint.url), ("MODEL_NAME", "m")]));
    assert!(message.contains("cannot keep progress in store-manager-"), "{message}");
    let journal = fs::read_to_string(endpoint.folder.path().join(&endpoint.files()[0])).unwrap();
    let lines: Vec<Value> = journal.lines().map(|line| line.parse().unwrap()).collect();
    let games = lines.iter().filter(|line| line["episode"].is_object()).count();
    let output = endpoint.command(line).arg("--json").assert().success().get_output().clone();
    assert!(String::from_utf8(output.stderr).unwrap().contains(&format!("({games} finished)")));
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let episodes = report["results"][0]["episodes"].as_array().unwrap();
    let steps: u64 = episodes.iter().map(|game| game["steps"].as_u64().unwrap()).sum();
    // Only the step that did not fit is paid for again.
    assert!(games > 0 && endpoint.calls() as u64 <= steps + 1);
}

#[test]
fn a_stopped_game_that_cannot_be_kept_says_so() {
    let endpoint = Endpoint::new(|number| if number == 0 { waits() } else { (401, "no".into()) });
    let mut run = limited(0, endpoint.folder.path(), "run --task easy --agent llm");
    let (_, message) = stopped(run.envs([("API_BASE_URL", &*endpoint.url), ("MODEL_NAME", "m")]));
    assert!(message.contains("It could not be saved"), "{message}");
    assert_eq!(endpoint.files(), [""; 0]);
}
