//! Several models in one evaluation: their logs, notes, request settings and caps.

use std::fs;
use std::path::PathBuf;

use serde_json::{Value, json};

use super::llm::{Endpoint, KEY, stopped};
use super::run::tagged;
use super::{assert_refused, command, json_of, stdout};

/// Answers every line with a wait.
pub const WAITER: &str = r#"cmd:while read -r line; do echo '{"action_type":"wait"}'; done"#;
const ORDER: &str = r#"{"action_type":"restock","product_id":0,"restock_quantity":150}"#;

fn reply(content: &str) -> (u16, Value) {
    let message = json!({"content": content, "reasoning": format!("<b>thinking</b> {KEY}")});
    let usage = json!({"prompt_tokens": 100, "completion_tokens": 7, "cost": 0.001});
    (200, json!({"choices": [{"message": message}], "usage": usage}))
}

fn user_text(request: &Value) -> &str {
    request["messages"][1]["content"].as_str().unwrap()
}

/// `buyer` orders each day. `slow` first answers in prose, and so takes two calls a step.
fn two_models() -> Endpoint {
    Endpoint::reading(|_, request| match request["model"].as_str() {
        Some("org/buyer:8b") => reply(ORDER),
        _ if user_text(request).contains("could not be played") => reply(r#"{"actions": []}"#),
        _ => reply("Let me think."),
    })
}

/// It counts the days in its notebook.
fn diarist() -> Endpoint {
    Endpoint::reading(|_, request| {
        let page = user_text(request).split_once("Your notebook: \"day ");
        let day: u32 = page.map_or(0, |(_, rest)| rest.split('"').next().unwrap().parse().unwrap());
        reply(&json!({"action_type": "wait", "notes": format!("day {}", day + 1)}).to_string())
    })
}

fn logs(endpoint: &Endpoint) -> Vec<(PathBuf, Value)> {
    let files = fs::read_dir(endpoint.folder.path().join("logs")).unwrap();
    let mut paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths
        .into_iter()
        .map(|it| (it.clone(), fs::read_to_string(it).unwrap().parse().unwrap()))
        .collect()
}

#[track_caller]
fn assert_no_file_has_the_key(endpoint: &Endpoint) {
    let here = endpoint.files().into_iter().map(|name| endpoint.folder.path().join(name));
    for path in here.filter(|path| path.is_file()).chain(logs(endpoint).into_iter().map(|it| it.0))
    {
        assert!(!fs::read_to_string(&path).unwrap().contains(KEY), "{}", path.display());
    }
}

const LINE: &str = "eval --task grocery/newsvendor --seeds 0..2 --json --log logs \
    --agent llm:org/buyer:8b --agent llm:slow";

#[test]
#[cfg(unix)]
fn two_models_and_a_program_are_paired_and_their_logs_replay() {
    let endpoint = two_models();
    let program = format!("cmd:SECRET={KEY}; {}", &WAITER[4..]);
    let printed = stdout(endpoint.command(LINE).args(["--agent", &program]));
    let report: Value = printed.parse().unwrap();
    let [buyer, slow, waiter] = &report["results"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((&buyer["agent"], &slow["agent"]), (&json!("llm:org/buyer:8b"), &json!("llm:slow")));
    assert_eq!(report["pairs"].as_array().unwrap().len(), 3);
    assert_eq!(report["pairs"][2]["profit_diff"], 0.0);
    assert_ne!(buyer["profit"], waiter["profit"]);

    let steps = slow["episodes"][0]["steps"].as_u64().unwrap();
    let used = json!({"prompt_tokens": 200 * steps, "completion_tokens": 14 * steps, "cost": (2 * steps) as f64 / 1e3});
    assert_eq!(slow["episodes"][0]["usage"], used);
    assert_eq!(slow["usage"]["prompt_tokens"], 400 * steps);
    assert_eq!(slow["settings"]["llm"]["prompt_version"], 2);

    assert_eq!(logs(&endpoint).len(), 6);
    for (path, log) in logs(&endpoint) {
        let result =
            [buyer, slow, waiter].into_iter().find(|it| it["agent"] == log["agent"]).unwrap();
        let game = &result["episodes"][log["replay"]["seed"].as_u64().unwrap() as usize];
        assert_eq!(json_of(command("replay --json").arg(path))["profit"], game["profit"]);
        assert_eq!((&log["format"], &log["settings"]), (&json!(1), &result["settings"]));
        assert_eq!(log["steps"].as_array().unwrap().len() as u64, steps);
    }
    let exchange = &logs(&endpoint)[1].1["steps"][0]["exchanges"][0];
    assert_eq!(
        (&exchange["reply"], &exchange["reasoning"]),
        (&json!(ORDER), &json!("<b>thinking</b> [key]"))
    );
    assert!(
        exchange["prompt"]
            .as_str()
            .unwrap()
            .ends_with(user_text(&endpoint.seen.lock().unwrap()[0].1))
    );
    assert!(!printed.contains(KEY));
    assert_no_file_has_the_key(&endpoint);
}

#[test]
fn a_cap_stops_even_within_a_step_and_no_call_is_paid_for_twice() {
    let whole = two_models();
    let expected = json_of(&mut whole.command(LINE));
    for (cap, calls) in [
        ("--max-calls 23", 23),
        ("--max-cost 0.023 --concurrency 1", 23),
        ("--max-calls 19 --concurrency 2", 19),
    ] {
        let (endpoint, line) = (two_models(), format!("{LINE} {cap}"));
        for round in 1..=(whole.calls() - 1) / calls {
            let (printed, message) = stopped(&mut endpoint.command(&line));
            assert!(printed.is_empty() && message.contains("Stopped at --max-c"), "{message}");
            assert_eq!(endpoint.calls(), round * calls);
            assert_no_file_has_the_key(&endpoint);
        }
        assert_eq!(json_of(&mut endpoint.command(&line)), expected);
        assert_eq!((endpoint.calls(), logs(&endpoint).len()), (whole.calls(), 4));
        assert_eq!(endpoint.files(), ["logs"]);
    }
}

#[test]
fn a_cost_cap_stops_if_the_endpoint_reports_no_cost() {
    let endpoint = Endpoint::new(|_| super::llm::waits());
    let (_, message) = stopped(&mut endpoint.command("eval --task easy --agent llm --max-cost 5"));
    assert!(message.contains("reports no cost"), "{message}");
    assert_eq!(endpoint.calls(), 1);
}

#[test]
fn notes_and_the_log_go_on_across_a_stop() {
    for resumes_from_log in [false, true] {
        let endpoint = diarist();
        let flags = "run --agent llm --notes --pipeline --log logs";
        let (_, message) =
            stopped(&mut endpoint.command(&format!("{flags} --task easy --max-calls 7")));
        let replay = PathBuf::from(message.trim().rsplit(' ').next().unwrap());
        let file = if resumes_from_log { logs(&endpoint).remove(0).0 } else { replay };
        stdout(endpoint.command(flags).arg("--resume").arg(file));

        let [(_, log)] = &logs(&endpoint)[..] else { panic!("one game has one log") };
        let steps = log["steps"].as_array().unwrap();
        assert!(steps.iter().zip(1..).all(|(step, day)| step["notes"] == format!("day {day}")));
        assert_eq!(steps.len(), log["replay"]["actions"].as_array().unwrap().len());
        assert_eq!(endpoint.calls(), 2 * steps.len());
    }
}

#[test]
fn a_second_run_overwrites_no_log() {
    let endpoint = diarist();
    for _ in 0..2 {
        stdout(&mut endpoint.command("run --task easy --agent llm --log logs"));
    }
    let names = logs(&endpoint).into_iter().map(|(path, _)| path.file_name().unwrap().to_owned());
    assert_eq!(Vec::from_iter(names), ["store-easy-42-m-2.json", "store-easy-42-m.json"]);
}

#[test]
fn a_log_that_is_not_of_its_replay_is_refused() {
    let endpoint = diarist();
    stdout(&mut endpoint.command("run --task easy --agent llm --log logs"));
    let (path, log) = logs(&endpoint).remove(0);
    let cut = json!({"action_type": "discount", "product_id": 0, "discount_pct": 50});
    for (pointer, value, cause) in [
        ("/replay/actions/2", cut.clone(), "its replay: the replay was altered"),
        ("/steps/2/action", cut, "its step 3 is not that of its replay"),
        ("/steps/2/step", json!(0), "its step 0 is not"),
        ("/steps/2/exchanges", json!(5), "not a log: steps[2].exchanges"),
        ("/format", json!(2), "format 2 comes from a newer"),
    ] {
        let mut altered = log.clone();
        *altered.pointer_mut(pointer).unwrap() = value;
        fs::write(&path, altered.to_string()).unwrap();
        assert_refused(command("replay").arg(&path), cause);
    }
}

#[test]
fn request_settings_are_sent_and_named() {
    let endpoint = diarist();
    let run = |temperature: &str| {
        let line =
            "eval --task easy --seeds 0 --agent llm --json --request {\"top_p\":0.9} --temperature";
        let report = json_of(endpoint.command(line).arg(temperature));
        let sent = endpoint.seen.lock().unwrap().last().unwrap().1.clone();
        let named = &report["results"][0]["settings"]["llm"];
        assert_eq!((&sent["top_p"], &named["request"]), (&json!(0.9), &json!({"top_p": 0.9})));
        (sent.get("temperature").cloned(), named["temperature"].clone())
    };
    assert_eq!(run("0.7"), (Some(json!(0.7)), json!(0.7)));
    assert_eq!(run("none"), (None, Value::Null));

    let with_key = format!("--request {{\"user\":\"{KEY}\"}}");
    for (flags, cause) in [
        ("--temperature -1", "from 0 to 2"),
        ("--temperature NaN", "from 0 to 2"),
        ("--request [1]", "must be a JSON object"),
        ("--request {\"model\":\"x\"}", "cannot set model"),
        (&with_key, "holds the key"),
        ("--max-cost -1", "an amount such as"),
        ("--agent llm:m", "the model m is given twice"),
        ("--agent llm:", "needs the name of a model"),
    ] {
        assert_refused(
            &mut endpoint.command(&format!("eval --task easy --agent llm {flags}")),
            cause,
        );
    }
}

#[test]
fn only_the_second_prompt_has_the_objective_and_the_sales() {
    let endpoint = diarist();
    for (version, is_there) in [("1", false), ("2", true)] {
        let log =
            stdout(endpoint.command("run --task easy --agent llm --prompt-version").arg(version));
        assert_eq!(tagged(&log, "[START]")[0]["prompt_version"].to_string(), version);
        let sent = endpoint.seen.lock().unwrap().last().unwrap().1.to_string();
        for words in ["even beyond the target", "at the end earns nothing", "sold_last_step"] {
            assert_eq!(sent.contains(words), is_there, "{words}");
        }
    }
}

#[test]
fn shards_of_different_models_merge_into_one_paired_run() {
    let (endpoint, line) =
        (two_models(), "eval --task grocery/newsvendor --seeds 0..2 --json --agent");
    for (shard, model) in [("a", "org/buyer:8b"), ("b", "slow")] {
        let report = stdout(endpoint.command(line).arg("llm,wait").env("MODEL_NAME", model));
        fs::write(endpoint.folder.path().join(shard), report).unwrap();
    }
    let whole = json_of(endpoint.command(line).arg("llm:org/buyer:8b,wait,llm:slow"));
    assert_eq!(json_of(&mut endpoint.command("merge --json a b")), whole);
    assert_refused(&mut endpoint.command("merge a b b"), "the shards overlap");

    let more = stdout(
        &mut endpoint.command("eval --task grocery/newsvendor --seeds 2 --json --agent wait"),
    );
    fs::write(endpoint.folder.path().join("c"), more).unwrap();
    let notes = endpoint.command("merge a c").assert().success().get_output().stderr.clone();
    assert!(String::from_utf8(notes).unwrap().contains("llm played 2 of the 3 seeds"));
}

#[test]
fn released_results_can_be_added_to_only_with_their_own_prompt() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/released/journal/result.json");
    let (endpoint, line) = (diarist(), "eval --task easy --agent llm --seeds 2 --json");
    let merge_with = |flags: &str| {
        let mut eval = endpoint.command(&format!("{line} {flags}"));
        let shard = stdout(eval.env("MODEL_NAME", "test-model"));
        fs::write(endpoint.folder.path().join("new"), shard).unwrap();
        let mut merge = endpoint.command("merge --json new");
        merge.arg(released);
        merge
    };
    assert_refused(&mut merge_with(""), "prompt_version is 2 in one and 1 in another");
    let merged = json_of(&mut merge_with("--prompt-version 1"));
    assert_eq!(merged["results"][0]["episodes"].as_array().unwrap().len(), 3);
}

#[test]
#[cfg(unix)]
fn an_interrupted_run_saves_its_game() {
    use std::process::{Command, Stdio};
    use std::sync::{Arc, OnceLock};

    let process = Arc::new(OnceLock::<u32>::new());
    let id = process.clone();
    let endpoint = Endpoint::new(move |number| {
        if number == 2 {
            Command::new("/bin/sh")
                .args(["-c", &format!("kill -INT {}", id.wait())])
                .status()
                .unwrap();
        }
        super::llm::waits()
    });
    let mut run = Command::new(env!("CARGO_BIN_EXE_store-manager"));
    run.args(["run", "--task", "easy", "--agent", "llm:m"])
        .env_clear()
        .env("API_BASE_URL", &endpoint.url);
    let run = run
        .current_dir(&endpoint.folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    process.set(run.id()).unwrap();
    assert!(
        String::from_utf8(run.wait_with_output().unwrap().stderr).unwrap().contains("--resume")
    );
    let saved = json_of(endpoint.command("replay --json").arg(&endpoint.files()[0]));
    assert_eq!((&saved["steps"], endpoint.calls()), (&json!(3), 3));
}
