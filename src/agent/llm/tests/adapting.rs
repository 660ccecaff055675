//! Asking again in another way when a server refuses a part of the request.

use super::*;
use crate::sim::Simulator;
use crate::sim::grocery::Grocery;
use crate::sim::perishables::Perishables;

fn refusal(message: &str) -> Result<Response, TransportError> {
    status(400, &json!({"error": {"message": message}}))
}

#[test]
fn a_cap_that_is_too_high_is_lowered_to_the_stated_limit_or_else_halved() {
    for (message, cap) in [
        ("max_tokens is too large: 4096. The limit is 3000.", 3000),
        ("max_tokens: 4096 > 1,500, the most for model-3-0613", 1500),
        ("Error 400: the valid range of max_tokens is [1, 1000]", 1000),
        ("`max_new_tokens` must be <= 512. Given: 4096", 512),
        ("max_tokens must be in [1,1500]", 1500),
        ("The maximum tokens exceeds the model limit of 1024.", 1024),
        ("The maximum context is 4096, but 1100 are text input and 4096 in the output.", 2048),
        ("maxOutputTokens exceeds what this model allows", 2048),
        ("max_tokens is too large: the context is 4096 and you sent 900 input tokens", 2048),
        (
            "You requested 4996 tokens (900 in the messages, 4096 in the completion). Reduce it.",
            2048,
        ),
    ] {
        let (script, mut model) = (script([refusal(message)]), model());
        decide(&mut model, &script).unwrap();
        decide(&mut model, &script).unwrap();
        assert_eq!(script.bodies.borrow()[2]["max_tokens"], cap, "{message}");
        assert_eq!(*script.announced.borrow(), [Change::TokenCapLowered(cap)]);
        assert_eq!(model.client.limits().max_tokens, cap);
    }
}

#[test]
fn a_refusal_that_no_change_mends_stops_the_run_and_changes_nothing() {
    for (message, calls) in
        [("max_tokens is too large", 5), ("max_tokens, max_completion_tokens", 2)]
    {
        let (script, mut model) = (script((0..20).map(|_| refusal(message))), model());
        assert!(decide(&mut model, &script).unwrap_err().0.contains(message));
        assert_eq!(script.bodies.borrow().len(), calls);
        assert!(model.client.changes().is_empty() && script.announced.borrow().is_empty());
    }
    let haggling = script((0..99).map(|n| refusal(&format!("max_tokens is over {}", 4000 - n))));
    assert!(decide(&mut model(), &haggling).is_err());
}

#[test]
fn the_rules_move_to_the_user_message_if_a_system_message_is_refused() {
    for (code, message) in [
        (400, "Developer instruction is not enabled for models/m"),
        (400, "'messages[0].role' does not support 'system' with this model"),
        (422, "Conversation roles must alternate user/assistant"),
        (500, "System role not supported"),
    ] {
        let script = script([status(code, &json!({"error": message}))]);
        decide(&mut model(), &script).unwrap();
        let bodies = script.bodies.borrow();
        let text = |position: usize| bodies[0]["messages"][position]["content"].as_str().unwrap();
        let content = format!("{}\n\n{}", text(0), text(1));
        assert_eq!(bodies[1]["messages"], json!([{"role": "user", "content": content}]));
        assert!(script.pauses.borrow().is_empty());
    }
}

#[test]
fn the_enforced_schema_has_no_bounds_and_each_step_down_is_recorded() {
    let limits = Limits { enforces_schema: true, ..Limits::default() };
    let mut model = model_at("https://models.test", limits);
    let script = script(["output_format.schema is wrong", "JSON mode is off"].map(refusal));
    let setup = Setup::<Perishables>::find("medium").unwrap();
    let shop = setup.reset(Seed::small(1));
    let decision = decide_in::<Perishables>(&mut model, &shop, setup.task, &script).unwrap();

    let sent = script.bodies.borrow()[0]["response_format"].to_string();
    assert!(sent.contains("reorder_qty") && !sent.contains("imum"), "{sent}");
    let steps = [Change::JsonSchemaDropped, Change::JsonObjectDropped];
    assert_eq!(*script.announced.borrow(), steps);
    assert_eq!(decision.exchanges[0].changes.iter().collect::<Vec<_>>(), steps);
    assert!(!model.client.limits().enforces_schema);
}

#[test]
fn an_enforced_schema_has_one_form() {
    let (setup, script) = (Setup::<Grocery>::find("month").unwrap(), script([]));
    let mut model =
        model_at("https://models.test", Limits { enforces_schema: true, ..Limits::default() });
    model.style.notes = true;
    let shop = setup.reset(Seed::small(1));
    decide_in::<Grocery>(&mut model, shop.view(), setup.task, &script).unwrap();
    let schema = &script.bodies.borrow()[0]["response_format"]["json_schema"]["schema"];
    assert_eq!((&schema["required"], schema.get("anyOf")), (&json!(["actions", "notes"]), None));
}
