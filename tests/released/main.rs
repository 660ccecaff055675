//! What a release gave and stored, which every later one must give and open.
//!
//! The files beside this one were written by released code. They are added to and never changed.

mod stored;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use store_manager::{Episode, Seed};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name)
}

/// Where `now` has changed or dropped something of `released`. It may have more fields.
fn first_change(released: &Value, now: &Value) -> Option<String> {
    match (released, now) {
        (Value::Object(released), Value::Object(now)) => released.iter().find_map(|(key, was)| {
            let change = now.get(key).map_or(Some(" is gone".into()), |is| first_change(was, is));
            change.map(|change| format!(".{key}{change}"))
        }),
        (Value::Array(released), Value::Array(now)) if released.len() == now.len() => {
            released.iter().zip(now).enumerate().find_map(|(index, (was, is))| {
                first_change(was, is).map(|change| format!("[{index}]{change}"))
            })
        }
        _ => (released != now).then(|| format!(" was {released}, and is {now}")),
    }
}

/// Each line of a file starts a game or takes an action, and holds its result.
fn lines_of(path: &Path) -> Vec<Value> {
    let text = fs::read_to_string(path).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn start(options: &Value) -> Episode {
    let seed = Seed::new(options["seed"].as_u64().unwrap()).ok();
    match options["task"].as_str() {
        Some(task) => Episode::start(task, seed).unwrap(),
        None => Episode::from_scenario(&options["scenario"], seed).unwrap(),
    }
}

#[test]
fn every_step_gives_the_released_result() {
    for file in fs::read_dir(sample("steps")).unwrap() {
        let (path, mut episode) = (file.unwrap().path(), None);
        for (index, line) in lines_of(&path).iter().enumerate() {
            let result = match line.get("start") {
                Some(options) => {
                    let observation = episode.insert(start(options)).observation();
                    json!({"observation": observation, "reward": 0.0, "done": false})
                }
                None => json!(episode.as_mut().unwrap().step(&line["action"])),
            };
            let change = first_change(&line["result"], &result);
            assert_eq!(change, None, "{}, line {}", path.display(), index + 1);
        }
    }
}

#[test]
fn every_task_is_pinned_to_its_end() {
    for task in store_manager::tasks() {
        let lines = lines_of(&sample(&format!("steps/{}.jsonl", task.id.replace('/', "-"))));
        assert_eq!(lines[0]["start"]["task"], task.id);
        assert!(lines.iter().any(|line| line["result"]["done"] == true), "{}", task.id);
    }
}

#[test]
fn a_field_may_be_added_but_not_changed_or_dropped() {
    let released = json!({"stock": [{"left": 1, "error": null}]});
    let change = |now| first_change(&released, &now);
    assert_eq!(change(json!({"stock": [{"left": 1, "error": null, "new": 2}], "new": 3})), None);
    assert_eq!(change(json!({"stock": [{"left": 1}]})).unwrap(), ".stock[0].error is gone");
    assert_eq!(
        change(json!({"stock": [{"left": 1.0, "error": null}]})).unwrap(),
        ".stock[0].left was 1, and is 1.0"
    );
    assert!(change(json!({"stock": []})).is_some());
}
