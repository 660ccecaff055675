//! A whole turn: prompts, retries and the pipeline.

use super::*;
use crate::agent::{Playable, Without};
use crate::sim::perishables::Perishables;
use crate::sim::registry::{AnySetup, with_setup};
use crate::sim::{Fingerprint, Simulator};

const INTO_FULL_ZONE: &str = r#"{"action_type":"place","product_id":3,"target_zone":1}"#;

fn user_message(script: &Script, call: usize) -> String {
    script.bodies.borrow()[call]["messages"][1]["content"].as_str().unwrap().into()
}

#[test]
fn a_refused_action_is_asked_again_with_the_reason() {
    let (script, mut model) = (script([says(INTO_FULL_ZONE)]), model());
    let decision = decide(&mut model, &script).unwrap();
    assert_eq!(decision.usage().to_string(), "20 tokens in, 4 out");
    assert_eq!((decision.invalid_actions(), decision.asked), (1, Some(Action::Wait)));
    assert!(user_message(&script, 1).contains("Zone 1 is at capacity"));
}

#[test]
fn three_bad_answers_force_a_wait() {
    let discount = r#"{"action_type":"discount","product_id":0,"discount_pct":10}"#;
    let mut model = Model { without: Without::one(Some("discount")), ..model() };
    let decision =
        decide(&mut model, &script(["prose", INTO_FULL_ZONE, discount].map(says))).unwrap();
    assert_eq!(
        (decision.invalid_actions(), decision.action, decision.asked),
        (3, Action::Wait, None)
    );
}

#[test]
fn the_pipeline_passes_the_analysis_on_and_guards_the_action() {
    let order = r#"{"action_type":"restock","product_id":1,"restock_quantity":5000}"#;
    let script = script(["<think>hm</think>Order plenty of bread.", order].map(says));
    let mut model = Model { style: Style { pipeline: true, ..Style::default() }, ..model() };
    let decision = decide(&mut model, &script).unwrap();
    assert!(user_message(&script, 1).contains("Your analyst says:\nOrder plenty of bread."));
    assert_eq!((decision.exchanges[0].reasoning.as_str(), decision.invalid_actions()), ("hm", 0));
    assert_eq!(json!(decision.asked)["restock_quantity"], 5000);
    let customers_in_all = 20 * 15;
    assert!(json!(decision.action)["restock_quantity"].as_u64().unwrap() < customers_in_all);
    assert!(decision.guardrail.unwrap().contains("would sell in time"));
}

#[test]
fn advice_and_a_prompt_of_ones_own_are_sent_only_when_asked_for() {
    let script = script([]);
    decide(&mut model(), &script).unwrap();
    let style = Style { advice: true, prompt: Some("Be bold. {rules}".into()), ..Style::default() };
    decide(&mut Model { style, ..model() }, &script).unwrap();
    assert_eq!(
        [0, 1].map(|call| user_message(&script, call).contains("A simple rule would play")),
        [false, true]
    );
    let system = script.bodies.borrow()[1]["messages"][0]["content"].to_string();
    assert!(
        system.starts_with("\"Be bold. You manage a shop") && system.contains("restock_quantity"),
        "{system}"
    );
}

#[test]
fn an_echoed_key_is_redacted() {
    let decision = decide(
        &mut model(),
        &script([says(&format!("<think>{KEY}</think>{{\"action_type\": \"{KEY}\"}}"))]),
    );
    assert!(!format!("{decision:?}").contains(KEY) && format!("{decision:?}").contains("[key]"));
}

#[test]
fn prompts_stay_compact() {
    for task in Store::TASKS {
        let state = Store::reset(&task.config, Seed::small(0));
        let length = prompt::situation::<Store>(&state, &task.info, PromptVersion::LATEST).len()
            + prompt::rules::<Store>(DEFAULT_TEMPLATE, &state, PromptVersion::LATEST).len();
        assert!(length < 3600, "{}: {length} characters", task.info.id);
    }
}

#[test]
fn a_correction_names_only_the_part_that_changed() {
    let setup = Setup::<Perishables>::find("medium").unwrap();
    let shop = setup.reset(Seed::small(1));
    let cut = |id| json!({"action_type": "discount", "product_id": id, "discount_pct": 10});
    let order = json!({"action_type": "reorder", "product_id": "P01", "reorder_qty": 400});
    let action = json!({"actions": [cut("P02"), cut("P03"), cut("P04"), cut("P05"), order]});
    let script = script(["Order a lot.", &action.to_string()].map(says));
    let mut model = Model { style: Style { pipeline: true, ..Style::default() }, ..model() };
    let decision = decide_in::<Perishables>(&mut model, &shop, setup.task, &script).unwrap();
    let (units, name) =
        (&json!(decision.action)["actions"][4]["reorder_qty"], shop.range.products[0].name);
    assert_eq!(
        decision.correction::<Perishables>(&shop).unwrap(),
        format!("Order 400 × {name} → Order {units} × {name}")
    );
}

#[test]
fn a_notebook_is_bounded_and_is_changed_only_by_an_answer_that_is_played() {
    let answers = [
        json!({"notes": "é".repeat(3000), "action": {"action_type": "wait"}}),
        json!({"action_type": "place", "product_id": 3, "target_zone": 1, "notes": "moved"}),
        json!({"action_type": "wait", "notes": ""}),
        json!({"action_type": "wait", "notes": {"plan": KEY}}),
    ];
    let script = script(answers.map(|answer| says(&answer.to_string())));
    let mut model = Model { style: Style { notes: true, ..Style::default() }, ..model() };
    let (setup, mut memory) = (Setup::<Store>::find("easy").unwrap(), Memory::default());
    let store = setup.reset(Seed::small(42));
    for expected in ["é".repeat(2000), "é".repeat(2000), r#"{"plan":"[key]"}"#.into()] {
        pollster::block_on(model.decide::<Store>(&store, setup.task, &mut memory, &script))
            .unwrap();
        assert_eq!(memory.notes, expected);
    }
    assert!(user_message(&script, 0).contains("Your notebook is empty"));
    assert!(user_message(&script, 1).contains("cut at its limit: \"éé"));
}

#[test]
fn the_usual_prompt_is_the_one_that_is_sent() {
    let setup = Setup::<Store>::find("easy").unwrap();
    let usual = usual_prompt::<Store>(&setup.reset(Seed::small(42)), setup.task);
    assert_eq!(decide(&mut model(), &script([])).unwrap().exchanges[0].prompt, usual);
}

/// Results that name one version must be comparable. New words need a new version.
#[test]
fn a_version_of_the_prompt_never_changes() {
    fn text<S: Playable>(setup: &Setup<S>, version: PromptVersion) -> String {
        let state = setup.reset(Seed::small(1));
        let rules = prompt::rules::<S>(DEFAULT_TEMPLATE, state.view(), version);
        let situation = prompt::situation::<S>(state.view(), setup.task, version);
        prompt::for_action::<S>(&rules, situation, version > PromptVersion::FIRST).as_one_text()
    }
    let tasks = "easy,market,perishables/easy,supply/easy,strategy/survive,warehouse/gauntlet,grocery/month";
    let hash = |version| {
        let mut hash = Fingerprint::default();
        for setup in AnySetup::select(tasks).unwrap() {
            hash.text(&with_setup!(&setup, setup => text(setup, PromptVersion(version))));
        }
        hash.to_string()
    };
    assert_eq!([1, 2].map(hash), ["d29b440b85634f2d", "f1178e699f87a5f2"]);
}
