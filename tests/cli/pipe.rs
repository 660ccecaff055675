use serde_json::{Value, json};

use super::{CORNER_SHOP, command, json_of, stdout};

const WAIT: &str = "{\"action_type\":\"wait\"}\n";

fn answers(output: &str) -> Vec<Value> {
    output.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_saved_game_replays_to_the_same_end() {
    let folder = tempfile::tempdir().unwrap();
    let mut pipe = command("pipe --task medium --seed 7 --save game.json");
    let lines = answers(&stdout(pipe.current_dir(&folder).write_stdin(WAIT.repeat(30))));
    assert_eq!(lines.len(), 31);
    let last = &lines[30];
    assert_eq!((&last["done"], &last["reward"]), (&json!(true), &json!(0.0)));
    assert_eq!(last["observation"]["error"], "The episode is over; reset to play again");

    let replayed = json_of(command("replay game.json --json").current_dir(&folder));
    assert_eq!((&replayed["task"], &replayed["seed"]), (&json!("store/medium"), &json!(7)));
    assert_eq!(replayed["profit"], last["observation"]["cumulative_profit"]);
    assert_eq!(replayed["steps"], last["observation"]["current_step"]);
}

#[test]
fn a_bad_line_gets_an_error_and_the_game_goes_on() {
    let long_line = format!("\"{}\"\n", "x".repeat(2_000_000));
    let bad_lines: [(&[u8], &str); 5] = [
        (b"wait\n", "not valid JSON"),
        (b"\xff\xff\n", "not UTF-8"),
        (b"[1]\n", "must be a JSON object"),
        (b"{\"product_id\": 99}\n", "Invalid product_id 99"),
        (long_line.as_bytes(), "limit of 1 MB"),
    ];
    let input = [&bad_lines.map(|(line, _)| line).concat(), WAIT.as_bytes()].concat();
    let lines = answers(&stdout(command("pipe --task easy").write_stdin(input)));
    for ((_, cause), line) in bad_lines.iter().zip(&lines[1..]) {
        let error = line["observation"]["error"].as_str().unwrap();
        assert!(error.contains(cause), "{error}");
    }
    let undisturbed = answers(&stdout(command("pipe --task easy").write_stdin(WAIT)));
    assert_eq!(lines[6], undisturbed[1]);
}

#[test]
fn a_scenario_stands_in_for_a_task() {
    let lines = answers(&stdout(command("pipe --scenario").arg(CORNER_SHOP).write_stdin("")));
    assert_eq!(lines[0]["observation"]["inventory"][2]["name"], "Coffee");
}

#[test]
fn a_saved_file_is_the_librarys_replay_after_any_number_of_steps() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut episode = store_manager::Episode::start("easy", None).unwrap();
    for steps in 0..3 {
        stdout(
            command("pipe --task easy --save")
                .arg(file.path())
                .write_stdin(format!("oops\n{WAIT}").repeat(steps)),
        );
        assert_eq!(std::fs::read_to_string(&file).unwrap(), format!("{}\n", episode.replay()));
        episode.step(&json!({"action_type": "wait"}));
    }
}
