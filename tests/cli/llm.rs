//! `--agent llm` against an endpoint on a real socket.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;
use std::{fs, thread};

use assert_cmd::Command;
use serde_json::{Value, json};
use tempfile::TempDir;
use tiny_http::{Header, Response, Server};

use super::run::tagged;
use super::{assert_refused, command, json_of, stdout};

pub const KEY: &str = "sk-test-0123456789";

pub struct Endpoint {
    pub url: String,
    /// Each request's `Authorization` header and body.
    pub seen: Arc<Mutex<Vec<(String, Value)>>>,
    pub folder: TempDir,
}

impl Endpoint {
    /// `answer` is given the number of requests that came before.
    pub fn new(answer: impl Fn(usize) -> (u16, Value) + Send + Sync + 'static) -> Self {
        Self::reading(move |number, _| answer(number))
    }

    /// `answer` is also given the request's body. An answer that is a string is sent as it is.
    pub fn reading(answer: impl Fn(usize, &Value) -> (u16, Value) + Send + Sync + 'static) -> Self {
        let server = Server::http("127.0.0.1:0").unwrap();
        let url = format!("http://{}", server.server_addr());
        let seen = Arc::new(Mutex::new(vec![]));
        let (log, answer) = (seen.clone(), Arc::new(answer));
        thread::spawn(move || {
            for (number, mut request) in server.incoming_requests().enumerate() {
                let key =
                    request.headers().iter().find(|header| header.field.equiv("Authorization"));
                let key = key.map(|header| header.value.to_string()).unwrap_or_default();
                let asked: Value = serde_json::from_reader(request.as_reader()).unwrap();
                log.lock().unwrap().push((key, asked.clone()));
                let answer = answer.clone();
                thread::spawn(move || {
                    let (status, body) = answer(number, &asked);
                    let body = body.as_str().map_or_else(|| body.to_string(), String::from);
                    let headers = ["Retry-After: 0", "Location: /elsewhere"]
                        .map(|line| line.parse::<Header>().unwrap());
                    let response = Response::from_string(body).with_status_code(status);
                    _ = request.respond(headers.into_iter().fold(response, Response::with_header));
                });
            }
        });
        Self { url, seen, folder: tempfile::tempdir().unwrap() }
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = command(line);
        command
            .envs([("API_BASE_URL", &*self.url), ("MODEL_NAME", "m"), ("HF_TOKEN", KEY)])
            .current_dir(&self.folder);
        command
    }

    pub fn calls(&self) -> usize {
        self.seen.lock().unwrap().len()
    }

    pub fn files(&self) -> Vec<String> {
        fs::read_dir(&self.folder)
            .unwrap()
            .map(|file| file.unwrap().file_name().into_string().unwrap())
            .collect()
    }
}

pub fn waits() -> (u16, Value) {
    (200, json!({"choices": [{"message": {"content": "{\"action_type\": \"wait\"}"}}]}))
}

fn bad_key() -> (u16, Value) {
    (401, json!({"error": {"message": format!("Incorrect API key: {KEY}")}}))
}

/// Its stdout and stderr.
pub fn stopped(command: &mut Command) -> (String, String) {
    let output = command.assert().code(1).get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_rate_limit_is_waited_out_and_is_not_scored() {
    let endpoint =
        Endpoint::new(
            |number| if number == 2 { (429, json!({"error": "slow down"})) } else { waits() },
        );
    let log = stdout(&mut endpoint.command("run --task hard --agent llm"));
    assert_eq!(
        tagged(&log, "[END]"),
        tagged(&stdout(&mut command("run --task hard --agent wait")), "[END]")
    );
    let steps = tagged(&log, "[STEP]");
    assert!(
        steps.iter().all(|step| step["invalid_actions"] == 0 && step["prompt_tokens"].is_null())
    );
    assert_eq!(endpoint.calls(), steps.len() + 1);
    assert_eq!(endpoint.seen.lock().unwrap()[0].0, format!("Bearer {KEY}"));
}

#[test]
fn a_stopped_game_has_no_score_keeps_the_key_secret_and_goes_on() {
    let endpoint = Endpoint::new(|number| if number == 3 { bad_key() } else { waits() });
    let (log, message) = stopped(&mut endpoint.command("run --task hard --agent llm"));
    assert!(
        !log.contains("[END]")
            && message.contains("refused the key (HTTP 401): Incorrect API key: [key]"),
        "{message}"
    );
    let saved = &endpoint.files()[0];
    assert!(message.contains(&format!("--resume {saved}")));
    assert!(!fs::read_to_string(endpoint.folder.path().join(saved)).unwrap().contains(KEY));
    let log = stdout(endpoint.command("run --agent llm --resume").arg(saved));
    assert_eq!((&tagged(&log, "[STEP]")[0]["step"], tagged(&log, "[END]").len()), (&json!(4), 1));
}

#[test]
fn a_redirect_is_not_followed() {
    let endpoint = Endpoint::new(|_| (307, json!({})));
    assert!(stopped(&mut endpoint.command("run --task easy --agent llm")).1.contains("redirects"));
    assert_eq!(endpoint.calls(), 1);
}

#[test]
fn a_dead_endpoint_stops_the_run() {
    let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    thread::spawn(move || listener.incoming().for_each(drop));
    let (_, message) = stopped(
        command("run --task easy --agent llm").envs([("API_BASE_URL", &*url), ("MODEL_NAME", "m")]),
    );
    assert!(message.contains(&format!("Could not reach {url}")), "{message}");
}

#[test]
fn an_interrupted_evaluation_pays_for_no_finished_game_twice() {
    let idle = json_of(&mut command("eval --task expert --agent wait --seeds 0..3 --json"));
    let games = &idle["results"][0]["episodes"];
    let steps = |seed: usize| games[seed]["steps"].as_u64().unwrap() as usize;
    let failing_call = steps(0) + steps(1);
    let endpoint =
        Endpoint::new(move |number| if number == failing_call { bad_key() } else { waits() });
    let line = "eval --task expert --agent llm,wait --seeds 0..3 --json --advice";
    assert_eq!(stopped(&mut endpoint.command(line)).0, "");

    let report = json_of(&mut endpoint.command(line));
    assert_eq!(endpoint.calls(), failing_call + 1 + steps(2));
    let result = &report["results"][0];
    assert_eq!(&result["episodes"], games);
    assert_eq!(
        (&result["settings"]["model"], &result["settings"]["llm"]["style"]["advice"]),
        (&json!("m"), &json!(true))
    );
    assert_eq!(endpoint.files(), [""; 0]);
}

#[test]
fn concurrency_is_a_limit_that_is_reached() {
    static IN_FLIGHT: AtomicUsize = AtomicUsize::new(0);
    static MOST: AtomicUsize = AtomicUsize::new(0);
    let endpoint = Endpoint::new(|number| {
        MOST.fetch_max(IN_FLIGHT.fetch_add(1, SeqCst) + 1, SeqCst);
        // The first answers wait for company, for as long as a slow machine might need.
        for _ in (0..2000).take_while(|_| number < 3 && MOST.load(SeqCst) < 3) {
            thread::sleep(Duration::from_millis(5));
        }
        IN_FLIGHT.fetch_sub(1, SeqCst);
        waits()
    });
    stdout(&mut endpoint.command("eval --task expert --agent llm --seeds 0..7 --concurrency 3"));
    assert_eq!(MOST.load(SeqCst), 3);
}

#[test]
fn settings_come_from_dot_env_unless_the_environment_has_them() {
    let endpoint = Endpoint::new(|_| waits());
    let dot_env = format!(
        "\u{feff}API_BASE_URL={}/\r\nOPENAI_MODEL=\"from file\"\r\nHF_TOKEN=old\r\n",
        endpoint.url
    );
    fs::write(endpoint.folder.path().join(".env"), dot_env).unwrap();
    stdout(
        command("run --task expert --agent llm")
            .env("API_KEY", "new")
            .current_dir(&endpoint.folder),
    );
    let (key, body) = &endpoint.seen.lock().unwrap()[0];
    assert_eq!((key.as_str(), &body["model"]), ("Bearer new", &json!("from file")));
}

#[test]
fn a_hugging_face_key_is_not_sent_to_openai() {
    assert_refused(
        command("run --agent llm").envs([("MODEL_NAME", "m"), ("HF_TOKEN", "hf_abc")]),
        "set API_BASE_URL",
    );
}

/// Its stdout and stderr.
fn finished(command: &mut Command) -> (String, String) {
    let output = command.assert().success().get_output().clone();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

/// One of the model-written responses in `replies/`.
fn reply(name: &str) -> (u16, Value) {
    let path = format!("{}/tests/cli/replies/{name}.json", env!("CARGO_MANIFEST_DIR"));
    let file: Value = fs::read_to_string(path).unwrap().parse().unwrap();
    (file["status"].as_u64().unwrap() as u16, file["body"].clone())
}

#[test]
fn a_hugging_face_token_goes_elsewhere_only_as_the_last_choice_and_with_a_warning() {
    for (dot_env, key) in [
        ("OPENAI_API_KEY=second\nAPI_KEY=first", "first"),
        ("OPENAI_API_KEY=second", "second"),
        ("", "hf_1"),
    ] {
        let endpoint = Endpoint::new(|_| waits());
        fs::write(endpoint.folder.path().join(".env"), dot_env).unwrap();
        let (_, notes) =
            finished(endpoint.command("run --task expert --agent llm").env("HF_TOKEN", "hf_1"));
        assert_eq!(endpoint.seen.lock().unwrap()[0].0, format!("Bearer {key}"));
        assert_eq!(notes.contains("which is not Hugging Face"), key == "hf_1", "{notes}");
    }
}

#[test]
fn a_draft_is_not_played_and_the_model_is_asked_again() {
    for name in ["channel-draft", "cut-thought"] {
        let endpoint = Endpoint::new(move |number| if number == 0 { reply(name) } else { waits() });
        let log = stdout(&mut endpoint.command("run --task expert --agent llm"));
        let step = &tagged(&log, "[STEP]")[0];
        assert_eq!(step["action"], json!({"action_type": "wait"}), "{name}");
        assert_eq!(step["invalid_actions"], 1);
    }
}

#[test]
fn an_empty_balance_stops_at_once_and_a_streamed_reply_is_played() {
    let endpoint = Endpoint::new(|number| reply(if number == 0 { "stream" } else { "balance" }));
    let (log, message) = stopped(&mut endpoint.command("run --task easy --agent llm"));
    assert_eq!(tagged(&log, "[STEP]")[0]["action"]["restock_quantity"], 7);
    assert!(message.contains("credit is used up (HTTP 429): Insufficient balance"), "{message}");
    assert_eq!(endpoint.calls(), 2);
}

fn fussy(request: &Value) -> (u16, Value) {
    if request["messages"][0]["role"] == "system" {
        reply("no-system")
    } else if request["max_tokens"].as_u64().is_none_or(|cap| cap > 2048) {
        reply("cap")
    } else if request["response_format"]["type"] == "json_schema" {
        (400, json!({"error": "response_format is not supported"}))
    } else {
        waits()
    }
}

fn changes_for_fussy() -> Value {
    json!([{"token_cap_lowered": 2048}, "system_message_dropped", "json_schema_dropped"])
}

#[test]
fn each_change_to_the_request_is_announced_once_and_logged() {
    let endpoint = Endpoint::reading(|_, request| fussy(request));
    let (log, notes) =
        finished(&mut endpoint.command("run --task expert --agent llm --json-schema"));
    let steps = tagged(&log, "[STEP]");
    assert_eq!((&steps[0]["changes"], &steps[1]["changes"]), (&changes_for_fussy(), &Value::Null));
    assert_eq!(endpoint.calls(), steps.len() + 3);
    assert_eq!(notes.matches("note: The endpoint refused").count(), 3, "{notes}");
}

#[test]
fn results_name_the_settings_that_were_used_even_after_an_interruption() {
    let idle = json_of(&mut command("eval --task expert --agent wait --seeds 0 --json"));
    let failing_call = idle["results"][0]["episodes"][0]["steps"].as_u64().unwrap() as usize + 3;
    let endpoint =
        Endpoint::reading(
            move |number, request| {
                if number == failing_call { bad_key() } else { fussy(request) }
            },
        );
    let line = "eval --task expert --agent llm --seeds 0..2 --json --json-schema";
    stopped(&mut endpoint.command(line));
    let (report, notes) = finished(&mut endpoint.command(line));
    assert!(notes.contains("(1 finished)") && notes.contains("refused json_schema"), "{notes}");
    let llm = &report.parse::<Value>().unwrap()["results"][0]["settings"]["llm"];
    assert_eq!((&llm["json_schema"], &llm["max_tokens"]), (&json!(false), &json!(2048)));
    assert_eq!(llm["changes"], changes_for_fussy());
}

#[test]
fn shards_merge_if_only_one_met_a_refusal() {
    let endpoint = Endpoint::new(|number| if number == 0 { reply("no-system") } else { waits() });
    for seed in ["1", "0"] {
        let shard =
            stdout(endpoint.command("eval --task expert --agent llm --json --seeds").arg(seed));
        fs::write(endpoint.folder.path().join(seed), shard).unwrap();
    }
    let merged = json_of(&mut endpoint.command("merge --json 0 1"));
    assert_eq!(
        merged["results"][0]["settings"]["llm"]["changes"],
        json!(["system_message_dropped"])
    );
}
