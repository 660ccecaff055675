//! `--agent cmd:COMMAND`, with real processes.
#![cfg(unix)]

use std::fs;

use serde_json::{Value, json};

use super::llm::stopped;
use super::models::WAITER;
use super::{command, json_of, stdout};

const LINE: &str = "eval --task easy,hard --seeds 0..3 --json --agent wait --agent";

#[test]
fn one_process_plays_every_game_and_is_told_no_seed() {
    let folder = tempfile::tempdir().unwrap();
    let agent = format!("cmd:echo >>starts; tee lines | {{ {}; }}", &WAITER[4..]);
    let report = json_of(command(LINE).arg(agent).current_dir(&folder));
    assert_eq!(report["results"][1]["episodes"], report["results"][0]["episodes"]);

    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("starts"), "\n");
    let lines: Vec<Value> = read("lines").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(lines.iter().filter(|line| line["new_game"] == true).count(), 6);
    let mut piped = json_of(command("pipe --task easy --seed 0").write_stdin(""));
    (piped["task"], piped["new_game"]) = (json!("store/easy"), json!(true));
    assert_eq!(lines[0], piped);
}

#[test]
fn an_illegal_action_is_asked_for_again_and_then_becomes_a_wait() {
    let agent = WAITER.replace(r#""wait""#, r#""discount","product_id":0,"discount_pct":10"#);
    let report = json_of(command(LINE).arg(&agent).args(["--without", "discount"]));
    let [idle, refused] = [0, 1].map(|agent| &report["results"][agent]["episodes"][0]);
    assert_eq!(refused["profit"], idle["profit"]);
    assert_eq!(refused["invalid_actions"], 3 * idle["steps"].as_u64().unwrap());
    let table = stdout(command("eval --task easy --seeds 0 --without discount --agent").arg(agent));
    assert!(table.contains("could not be played"), "{table}");
    assert!(table.trim_end().ends_with(&format!(" {}", refused["invalid_actions"])), "{table}");
}

#[test]
fn a_program_that_fails_is_reported_and_the_others_are_scored() {
    let some_games =
        WAITER.replace("while read -r line;", "while read -r line && [ $((n += 1)) -lt 30 ];");
    for (agent, cause) in [
        (format!("{some_games}; exit 3"), "it ended without an answer (exit status: 3)"),
        (format!("cmd:echo {{}}; {}", &WAITER[4..]), "its answers were out of step"),
        ("cmd:no-such-program".into(), "exit status: 127"),
        // The test would wait for the sleeper, which shares its pipe, if that were not ended.
        ("cmd:/bin/sleep 600; true".into(), "no answer within 2 s"),
        (
            format!("cmd:echo Loading; {}", &WAITER[4..]),
            "it wrote \"Loading\", which is not a JSON object",
        ),
    ] {
        let timeout = if agent.contains("sleep") { "2" } else { "120" };
        let (printed, message) = stopped(command(LINE).args([&agent, "--timeout", timeout]));
        let report: Value = printed.parse().unwrap();
        assert!(message.contains("is not scored") && message.contains(cause), "{message}");
        assert_eq!(report["failures"][0]["agent"], agent);
        assert_eq!(
            Vec::from_iter(report["results"].as_array().unwrap().iter().map(|it| &it["agent"])),
            ["wait"; 2]
        );
    }
}
