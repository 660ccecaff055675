//! A server with no socket, for the fuzzer and the unit tests.

use super::router::service;
use super::settings::Settings;
use super::shared::Server;
use crate::sim::InputError;
use crate::sim::registry::AnySetup;

/// The replies that one socket to the simulator of `first` would get to these frames.
pub fn replies_to(first: AnySetup, frames: &[&str]) -> Vec<String> {
    let server = Server::new(Settings {
        address: ([127, 0, 0, 1], 0).into(),
        root: String::new(),
        site: None,
        max_sockets: 1,
        allowed_origins: vec![],
        presets: vec![],
        supply_model: Err(InputError::new("there is none")),
    });
    service(&server, first).replies_to(frames)
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn stall_says(frames: &[Value]) -> Vec<Value> {
        let frames: Vec<String> = frames.iter().map(Value::to_string).collect();
        let frames: Vec<&str> = frames.iter().map(String::as_str).collect();
        let replies = replies_to(AnySetup::find("stall/fair").unwrap(), &frames);
        replies.iter().map(|reply| reply.parse::<Value>().unwrap()["data"].take()).collect()
    }

    #[test]
    fn a_new_simulator_speaks_the_plain_dialect() {
        let replies = stall_says(&[
            json!({"type": "reset"}),
            json!({"type": "step", "data": {"cups": 1, "metadata": {}}}),
            json!({"type": "step", "data": {"cups": 9}}),
            json!({"type": "step", "data": {"cups": "many"}}),
            json!({"type": "state"}),
        ]);
        assert_eq!(replies[1]["observation"]["days"][0]["made"], 1);
        assert_eq!(replies[2]["observation"]["error"], "The jug holds at most 8 cups");
        assert_eq!(replies[3]["code"], "VALIDATION_ERROR");
        assert_eq!(
            (&replies[4]["task"], &replies[4]["step_count"]),
            (&json!("stall/fair"), &json!(1))
        );
    }

    #[test]
    fn only_a_reset_that_asks_for_version_2_gets_it() {
        let days_of = |task: Value| {
            let reset = json!({"type": "reset", "data": {"task": task}});
            stall_says(&[reset])[0]["observation"]["days_left"].take()
        };
        for task in [json!(null), json!("fair"), json!("stall/fair"), json!("fair@1")] {
            assert_eq!(days_of(task), 7);
        }
        assert_eq!(days_of(json!("fair@2")), 9);
        assert_eq!(days_of(json!("stall/fair@2")), 9);
    }
}
