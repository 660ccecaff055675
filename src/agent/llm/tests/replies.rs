//! How the client handles one response. `replies.jsonl` is model-written and model-labelled.

use super::*;

/// An action, or `unusable`, `retry` or `stop`.
fn outcome(code: u16, body: &Value) -> Value {
    let (script, mut client) = (script([status(code, body)]), model().client);
    let prompt = request::Prompt { system: String::new(), user: String::new(), schema: None };
    match pollster::block_on(client.ask(&prompt, &script)) {
        Err(_) => "stop".into(),
        Ok(_) if !script.pauses.borrow().is_empty() => "retry".into(),
        Ok((reply, _)) => reply
            .answer::<Store>()
            .map_or("unusable".into(), |(action, _)| json!({"action": action})),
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
        (429, said("Insufficient balance. Top up to go on."), "stop"),
        (429, said("Your prepayment credits are depleted."), "stop"),
        (429, said("You do not have enough credits"), "stop"),
        (429, said("余额不足或无可用资源包"), "stop"),
        (429, said("Monthly spending limit reached"), "stop"),
        (429, json!({"error": {"type": "exceeded_current_quota_error"}}), "stop"),
        (429, said("Rate limit reached. Add credits to raise it."), "retry"),
        (429, said("Accounts with no credit get 3 requests a minute"), "retry"),
        (503, said("No server behind the load balance is up"), "retry"),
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

#[test]
fn thinking_in_any_known_form_is_never_played() {
    let forms = [
        "<|channel|>analysis<|message|>DRAFT<|end|><|start|>assistant<|channel|>final<|message|>ANSWER<|return|>",
        "DRAFT<|end|><|start|>assistant<|channel|>final <|constrain|>json<|message|>ANSWER",
        "<|channel|>final<|message|>ANSWER<|end|><|channel|>analysis<|message|>DRAFT",
        "<|channel|>analysis<|message|>DRAFT<|end|><|channel|>commentary to=act<|message|>ANSWER<|call|>",
        "analysisTry DRAFT.assistantfinalANSWER",
        "<|channel>thought\nDRAFT<channel|>ANSWER",
        "◁think▷DRAFT◁/think▷ANSWER",
        "<|START_THINKING|>DRAFT<|END_THINKING|>ANSWER",
        "<reasoning>DRAFT</reasoning>ANSWER",
        "Here is my thought process: DRAFT Here is my response: ANSWER",
    ];
    for form in forms {
        let outcome = |answer| {
            let content = form.replace("DRAFT", WAIT).replace("ANSWER", answer);
            of_message(&json!({"content": content}), "stop")
        };
        assert_eq!(outcome("I will wait today."), "unusable", "{form}");
        assert_eq!(outcome(ORDER), order(), "{form}");
    }
    let unanswered = format!("<|channel|>analysis<|message|>{ORDER}");
    assert_eq!(of_message(&json!({"content": unanswered}), "stop"), "unusable");
}

#[test]
fn a_capped_reply_is_played_only_if_the_model_had_decided() {
    let outcome =
        |form: &str, reason| of_message(&json!({"content": form.replace("ORDER", ORDER)}), reason);
    for undecided in [
        "Okay. I could send ORDER but that is too much, so instead I",
        "Primero pruebo ORDER y veo que cuesta",
        "First idea:\n```json\nORDER\n```\nThat would cost",
        "One option is ORDER",
        "ORDER\nNo, that is too",
        "ORDER would work, but",
    ] {
        assert_eq!(outcome(undecided, "length"), "unusable", "{undecided}");
        assert_eq!(outcome(undecided, "MAX_TOKENS"), "unusable", "{undecided}");
    }
    for decided in [
        "Bread is low.\n```json\nORDER\n```",
        "```json\nORDER\n```\nThis fills the shelf, and it could",
        "<think>Maybe wait.</think>ORDER since",
        "Bread is low. Final answer: ORDER It sells",
        "Here is my action:\n```json\nORDER\n```\nStock is low and",
        "Bread is low. ORDER\nReason: it sells",
    ] {
        assert_eq!(outcome(decided, "length"), order(), "{decided}");
    }
}

#[test]
fn a_stream_that_was_not_asked_for_is_read() {
    let whole = json!({"choices": [{"message": {"content": ORDER}}]});
    let piece = |delta: Value| format!("data: {}\r\n\r\n", json!({"choices": [{"delta": delta}]}));
    let (start, end) = ORDER.split_at(20);
    let pieces = piece(json!({"reasoning": WAIT}))
        + &piece(json!({"content": start}))
        + &piece(json!({"content": end}));
    let call = |function| piece(json!({"tool_calls": [{"index": 0, "function": function}]}));
    let called =
        call(json!({"name": "act", "arguments": start})) + &call(json!({"arguments": end}));
    for (text, expected) in [
        (format!("{whole}\ndata: [DONE]\n\n"), order()),
        (format!("{whole:#}data: [DONE]"), order()),
        (format!(": working\n\nevent: message\ndata: {whole}\n\n"), order()),
        (format!("{pieces}data: [DONE]\n\n"), order()),
        (format!("{called}data: [DONE]\n\n"), order()),
        (pieces.clone(), "retry".into()),
        ("data: {\"choices\": [{\"del".into(), "retry".into()),
        (format!("{pieces}data: {}\n\n", json!({"error": {"code": 402}})), "stop".into()),
    ] {
        assert_eq!(outcome(200, &json!(text)), expected, "{text}");
    }
}

#[test]
fn a_routers_error_gives_its_providers_cause() {
    let cause = json!({"error": {"message": "The region is closed"}});
    for raw in [json!("The region is closed"), json!(cause.to_string()), json!([cause])] {
        let error = json!({"message": "Provider returned error", "metadata": {"raw": raw}});
        let stop = decide(&mut model(), &script([status(400, &json!({"error": error}))]));
        assert!(stop.unwrap_err().0.ends_with("Provider returned error: The region is closed"));
    }
}

#[test]
fn thinking_that_is_only_in_the_total_is_counted() {
    for (usage, expected) in [
        (json!({"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 512}), Some(502)),
        (json!({"prompt_tokens": 10, "total_tokens": 512}), Some(502)),
        (json!({"prompt_tokens": 10, "completion_tokens": 2, "total_tokens": 0}), Some(2)),
        (json!({"total_tokens": 512}), None),
    ] {
        let body = json!({"choices": [{"message": {"content": WAIT}}], "usage": usage});
        let decision = decide(&mut model(), &script([status(200, &body)])).unwrap();
        assert_eq!(decision.usage().completion_tokens, expected, "{usage}");
    }
}

#[test]
fn words_that_only_look_like_thinking_leave_the_answer_alone() {
    let with_reason = ORDER.replace('}', r#","reason":"see <analysis> above"}"#);
    for content in [with_reason, format!("Here is my thought process: stock is low. {ORDER}")] {
        assert_eq!(of_message(&json!({"content": content}), "stop"), order(), "{content}");
    }
}

#[test]
fn a_spent_account_stops_however_it_is_worded_and_a_busy_one_is_retried() {
    let said = |message: &str| json!({"error": {"message": message}});
    for (code, body, expected) in [
        (429, json!(r#"{"error":{"message":"\u4f59\u989d\u4e0d\u8db3"}}"#), "stop"),
        (429, said("A trial key may make 1000 calls / month."), "stop"),
        (429, said("Budget exceeded: 10.2 of 10.0"), "stop"),
        (429, said("You have reached your weekly limit"), "stop"),
        (429, said("This account is not active."), "stop"),
        (429, said("Insufficient credits for so many concurrent requests."), "retry"),
        (200, json!({"base_resp": {"status_msg": "insufficient balance"}}), "stop"),
        (200, json!({"code": 401, "msg": "token expired"}), "stop"),
        (200, json!({"base_resp": {"status_msg": "busy"}}), "retry"),
    ] {
        assert_eq!(outcome(code, &body), expected, "{body}");
    }
}
