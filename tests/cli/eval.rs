use serde_json::{Value, json};

use super::{command, json_of, stdout};

fn seeds_of(report: &Value) -> Value {
    report["results"][0]["episodes"]
        .as_array()
        .unwrap()
        .iter()
        .map(|game| game["seed"].clone())
        .collect()
}

#[test]
fn results_do_not_depend_on_threads() {
    let line = "eval --task easy,hard --agent wait,random --seeds 0..40 --json --threads";
    assert_eq!(stdout(command(line).arg("1")), stdout(command(line).arg("2")));
}

#[test]
fn random_plays_only_legal_actions() {
    let report = json_of(&mut command("eval --task all --agent random --seeds 0..20 --json"));
    for result in report["results"].as_array().unwrap() {
        let games = result["episodes"].as_array().unwrap();
        assert_eq!(games.len(), 20);
        assert!(games.iter().all(|game| game["invalid_actions"] == 0), "{}", result["task"]);
    }
}

#[test]
fn seeds_come_from_the_flag_then_the_environment_then_the_default() {
    let line = "eval --task hard --agent wait --json";
    let with_variable =
        |flags: &[&str]| json_of(command(line).env("EVAL_SEEDS", "7,3").args(flags));
    assert_eq!(seeds_of(&with_variable(&["--seeds", "official"])), json!([456]));
    assert_eq!(seeds_of(&with_variable(&[])), json!([3, 7]));
    assert_eq!(seeds_of(&json_of(&mut command(line))), (0..100).collect::<Value>());
}

#[test]
fn the_table_shows_the_figures_of_the_json() {
    let line = "eval --task easy --agent wait,random --seeds 0..9";
    let (table, report) = (stdout(&mut command(line)), json_of(command(line).arg("--json")));
    for figure in [&report["results"][0]["profit"]["mean"], &report["pairs"][0]["profit_diff"]] {
        assert!(table.contains(&format!("{:.2}", figure.as_f64().unwrap())), "{figure} in {table}");
    }
}
