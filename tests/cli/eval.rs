use serde_json::{Value, json};

use super::{assert_refused, command, json_of, stdout};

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
    let line = "eval --task easy,hard --agent planner,heuristic,random --budget 8 --seeds 0..12 --json --threads";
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

#[test]
fn shards_merge_into_exactly_one_run() {
    let folder = tempfile::tempdir().unwrap();
    let eval =
        |flags: &str| stdout(&mut command(&format!("eval --task easy,clearance --json {flags}")));
    let both = "--agent planner,random --budget 4";
    for (name, flags) in [
        ("low", format!("{both} --seeds 0..3")),
        ("high", format!("{both} --seeds 3..8")),
        ("planner", "--agent planner --budget 4 --seeds 0..8".into()),
        ("random", "--agent random --seeds 0..8".into()),
        ("costly", "--agent planner --budget 5 --seeds 8..9".into()),
        ("hobbled", "--agent wait --without place --seeds 8..9".into()),
    ] {
        std::fs::write(folder.path().join(name), eval(&flags)).unwrap();
    }
    let merge = |files: &str| {
        let mut merge = command(&format!("merge --json {files}"));
        merge.current_dir(&folder);
        merge
    };
    let whole = eval(&format!("{both} --seeds 0..8"));
    assert_eq!(stdout(&mut merge("high low")), whole);
    assert_eq!(stdout(&mut merge("planner random")), whole);
    assert_refused(
        &mut merge("high planner"),
        "overlap: planner played seed 3 of store/easy twice",
    );
    assert_refused(&mut merge("low costly"), "budget is 4 in one and 5 in another");
    assert_refused(&mut merge("low hobbled"), "without is null in one and \"place\" in another");
    assert_refused(merge("low").arg(super::CORNER_SHOP), "not the output of eval --json");
}

#[test]
fn csv_has_a_row_for_each_episode() {
    let line = "eval --task hard --agent heuristic --seeds 4,5 --without place";
    let game = &json_of(command(line).arg("--json"))["results"][0]["episodes"][1];
    let csv = stdout(command(line).arg("--csv"));
    let rows: Vec<&str> = csv.lines().collect();
    assert_eq!(rows.len(), 3);
    assert!(rows[0].ends_with("without,seed,score,profit,steps,success,invalid_actions"));
    let ending = format!(
        "place,5,{},{},{},{},0",
        game["score"], game["profit"], game["steps"], game["success"]
    );
    assert!(rows[2].starts_with("store/hard,1,heuristic,") && rows[2].ends_with(&ending), "{csv}");
}

#[test]
fn dot_env_gives_the_seeds_unless_the_environment_does() {
    let folder = tempfile::tempdir().unwrap();
    let eval = |dot_env: &str, exported: &str| {
        std::fs::write(folder.path().join(".env"), dot_env).unwrap();
        let mut eval = command("eval --task hard --agent wait --json");
        eval.current_dir(&folder).env("EVAL_SEEDS", exported);
        eval
    };
    assert_eq!(seeds_of(&json_of(&mut eval("EVAL_SEEDS=0..2", ""))), json!([0, 1]));
    assert_eq!(seeds_of(&json_of(&mut eval("EVAL_SEEDS=0..2", "9"))), json!([9]));
    assert_refused(&mut eval("EVAL_SEEDS=some", ""), "EVAL_SEEDS: ");

    let output =
        eval("OTHER=secret words\nEVAL_SEEDS=4", "").assert().success().get_output().clone();
    assert_eq!(seeds_of(&serde_json::from_slice(&output.stdout).unwrap()), json!([4]));
    let note = String::from_utf8(output.stderr).unwrap();
    assert!(note.contains("not NAME=value") && !note.contains("secret"), "{note}");
}

#[test]
fn gain_is_a_ratio_of_means_and_survives_a_merge() {
    for (task, measure) in [("store/expert", "profit"), ("supply/easy", "score")] {
        let line = format!("eval --task {task} --agent heuristic --gain --budget 4 --json --seeds");
        let report = json_of(command(&line).arg("0..4"));
        let results = report["results"].as_array().unwrap();
        let [own, wait, planner] =
            [0, 1, 2].map(|it| results[it][measure]["mean"].as_f64().unwrap());
        let gain = &results[0]["gain"];
        assert!((gain["mean"].as_f64().unwrap() - (own - wait) / (planner - wait)).abs() < 1e-4);
        assert!(gain["ci95"][0].as_f64() < gain["mean"].as_f64() && gain["of"] == measure);
        assert_eq!([&results[1]["gain"]["mean"], &results[2]["gain"]["mean"]], [0.0, 1.0]);

        let folder = tempfile::tempdir().unwrap();
        for seeds in ["0..1", "1..4"] {
            std::fs::write(folder.path().join(seeds), stdout(command(&line).arg(seeds))).unwrap();
        }
        assert_eq!(json_of(command("merge --json 0..1 1..4").current_dir(&folder)), report);
    }
}

#[test]
fn what_a_review_finds_lost_is_the_games_skill_split_by_lever() {
    let folder = tempfile::tempdir().unwrap();
    let line = "eval --task grocery/newsvendor --agent heuristic --seeds 3 --review";
    let report = json_of(command(line).args(["--json", "--log", "."]).current_dir(&folder));
    let review = &report["results"][0]["episodes"][0]["review"];
    let log = folder.path().join("grocery-newsvendor-3-heuristic.json");
    let skill = json_of(command("review --json").arg(log))["skill"].as_f64().unwrap();
    let lost = review["lost"].as_f64().unwrap();
    let by_lever = |lever: &str| review["by_lever"][lever].as_f64().unwrap();
    assert!((lost + skill).abs() < 1e-5);
    // Ordering is this lesson's only lever.
    assert!(by_lever("restock") > lost / 2.0 && by_lever("price") == 0.0, "{review}");
    assert!((by_lever("restock") + by_lever("other") - lost).abs() < 1e-5);
}
