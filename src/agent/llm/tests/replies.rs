//! What the bridge makes of one response. `replies.jsonl` is model-written and model-labelled.

use super::*;

/// An action, or `unusable`, `retry` or `stop`.
fn outcome(code: u16, body: &Value) -> Value {
    let (script, mut client) = (script([status(code, body)]), model().client);
    let prompt = request::Prompt { system: String::new(), user: String::new(), schema: None };
    match pollster::block_on(client.ask(&prompt, &script)) {
        Err(_) => "stop".into(),
        Ok(_) if !script.pauses.borrow().is_empty() => "retry".into(),
        Ok((reply, _)) => {
            reply.action::<Store>().map_or("unusable".into(), |action| json!({"action": action}))
        }
    }
}

fn of_message(message: &Value, finish_reason: &str) -> Value {
    outcome(200, &json!({"choices": [{"message": message, "finish_reason": finish_reason}]}))
}

fn order() -> Value {
    json!({"action": {"action_type": "restock", "product_id": 1, "restock_quantity": 15}})
}

const ORDER: &str = r#"{"action_type":"restock","product_id":1,"restock_quantity":15}"#;

#[test]
fn each_recorded_reply_has_its_outcome() {
    let cases: Vec<Value> = include_str!("replies.jsonl")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(cases.len(), 30);
    for case in cases {
        assert_eq!(
            outcome(case["status"].as_u64().unwrap() as u16, &case["body"]),
            case["expect"],
            "{}",
            case["name"]
        );
    }
}

#[test]
fn the_action_is_found_however_it_is_dressed() {
    for content in [
        format!("<THINKING>{WAIT}</Thinking>{ORDER}"),
        format!("[THINK]{WAIT}[/THINK]{ORDER}<thought>or {WAIT}"),
        format!("{WAIT} no, wait</think>\n{ORDER}"),
        format!("[{WAIT}, {ORDER}]"),
        format!("{ORDER} since {{\"stock\": \"low\"}} and {{it's {{ so"),
        format!("Use {{braces}} like {{ this, it's fine: <answer>{ORDER}</answer> é"),
        format!("{{\"name\": \"act\", \"arguments\": {}}}", json!(ORDER)),
        "{action_type: ' Restock ', product_id: 1.0, restock_quantity: '15', discount_pct: 25, x: None, y: True,}".into(),
        "{\"why\": \"it's \\\"low\\\"\n}\", 'note': 'don\\'t \"wait\"', \"action_type\": \"restock\", \"product_id\": 1, \"restock_quantity\": 15}".into(),
    ] {
        assert_eq!(of_message(&json!({"content": content}), "stop"), order(), "{content}");
    }
}

#[test]
fn nothing_is_guessed_and_no_draft_is_played() {
    for content in [
        r#"{"action_type":"discount","product_id":1}"#.into(),
        r#"{"action_type":"discount","product_id":1,"discount_pct":0.2}"#.into(),
        r#"{"action_type":"restock","product_id":1,"restock_quantity":7.5}"#.into(),
        r#"{"action_type":"restock","product_id":1,"restock_quantity":1 5}"#.into(),
        r#"{"action_type":"restock","product_id":true,"restock_quantity":5}"#.into(),
        r#"{"action_type":"place","product_id":1,"target_zone":4}"#.into(),
        r#"{"product_id":1,"discount_pct":10}"#.into(),
        format!("{ORDER} {{\"action_type\":\"sell\"}}"),
        format!("{ORDER} {{\"action_type\":null}}"),
        format!("{ORDER} {{\"action_type\":\"place\",\"product_id\":<id>}}"),
        format!("{ORDER} {{\"action_type\":\"place\","),
        format!("{ORDER} Final: {{\"decision\": {WAIT}}}"),
        format!("{ORDER} Final: {{“action_type”: “wait”}}"),
        "{".repeat(50_000),
        format!("{}{ORDER}{}", "{\"action\":".repeat(5000), "}".repeat(5000)),
    ] {
        assert_eq!(of_message(&json!({"content": content}), "stop"), "unusable", "{content:.80}");
    }
}

#[test]
fn a_capped_reply_counts_unless_it_ends_inside_a_later_object() {
    assert_eq!(of_message(&json!({"content": format!("{ORDER} because the")}), "length"), order());
    assert_eq!(
        of_message(&json!({"content": format!("{ORDER} or {{\"act")}), "length"),
        "unusable"
    );
    let rejected = format!("{{\"action_type\":\"wait\",\"rejected\":{ORDER},\"why\":\"bec");
    assert_eq!(of_message(&json!({"content": rejected}), "length"), "unusable");
    assert_eq!(of_message(&json!({"content": ORDER}), "content_filter"), "unusable");
}

#[test]
fn a_tool_call_that_yields_an_action_wins() {
    let call = |name: &str, arguments: Value, content: &str| {
        of_message(
            &json!({"content": content, "tool_calls": [{"function": {"name": name, "arguments": arguments}}]}),
            "tool_calls",
        )
    };
    assert_eq!(call("restock", json!({"product_id": 1, "restock_quantity": 15}), WAIT), order());
    assert_eq!(call("wait", json!(""), ORDER), json!({"action": {"action_type": "wait"}}));
    assert_eq!(call("search", json!("{\"query\": 1}"), ORDER), order());
    assert_eq!(
        call("restock", json!("{\"product_id\": 1, \"restock_quantity\": 1"), ""),
        "unusable"
    );
}

#[test]
fn failures_are_sorted_by_what_would_mend_them() {
    let said = |message: &str| json!({"error": {"message": message}});
    let partial = json!({"message": {"content": ORDER}, "finish_reason": "error"});
    for (code, body, expected) in [
        (400, json!({"error": {"failed_generation": "…"}}), "unusable"),
        (429, said("Limit on tokens per day reached; try again in 2s"), "stop"),
        (429, json!([{"error": {"details": [{"quotaId": "RequestsPerDayPerProject"}]}}]), "stop"),
        (429, said("Quota exceeded, limit: 0, model: m"), "stop"),
        (429, said("Quota exceeded, limit: 0.5"), "retry"),
        (429, said("try again in 2m0.5s"), "stop"),
        (408, json!(""), "retry"),
        (529, json!({"type": "error", "error": {"type": "overloaded_error"}}), "retry"),
        (301, json!(""), "stop"),
        (422, json!({"detail": [{"msg": "field required"}]}), "stop"),
        (200, json!("<html><body>Sign in</body></html>"), "stop"),
        (200, json!("{\"choices\": [{\"mess"), "retry"),
        (200, json!({"choices": []}), "retry"),
        (200, json!({"choices": [partial]}), "retry"),
        (200, json!({"error": {"type": "rate_limit_error"}}), "retry"),
        (200, json!({"error": {"code": 402}}), "stop"),
        (200, json!({"error": null, "choices": [{"message": {}}]}), "unusable"),
    ] {
        assert_eq!(outcome(code, &body), expected, "{code} {body}");
    }
}
