//! Agreement with the original store program, whose recordings live beside the repository.

use super::*;

fn recordings(name: &str) -> Vec<Value> {
    let path = format!("{}/../shared/reference/{name}", env!("CARGO_MANIFEST_DIR"));
    let text = std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{path}: {error}"));
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn recorded_picks_give_the_recorded_days() {
    let episodes = recordings("store-episodes.jsonl");
    let mut steps = 0;
    for (index, episode) in episodes.iter().enumerate() {
        let mut store = open(episode);
        for recorded in episode["steps"].as_array().unwrap() {
            let picks: Vec<u32> = serde_json::from_value(recorded["picks"].clone()).unwrap();
            play(&mut store, Store::read_action(&recorded["action"]).unwrap(), &picks);
            steps += 1;

            let at = format!("episode {index}, step {}", store.step);
            let seen = observe(&store);
            for field in ["quantity", "selling_price"] {
                let values: Value = seen["inventory"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|p| p[field].clone())
                    .collect();
                assert_eq!(values, recorded[field], "{field} at {at}");
            }
            assert_eq!(seen["last_expired_products"], recorded["expired"], "{at}");
            assert_eq!(store.done, recorded["done"], "{at}");
            // The recording rounds costs to four decimals, and rewards to six.
            for (field, value) in seen["metadata"].as_object().unwrap() {
                let gap = value.as_f64().unwrap() - recorded[field].as_f64().unwrap();
                assert!(gap.abs() <= 0.000_050_1, "{field} is off by {gap} at {at}");
            }
            let gap = store.reward() - recorded["reward"].as_f64().unwrap();
            assert!(gap.abs() <= 0.000_001_1, "reward is off by {gap} at {at}");
        }
    }
    assert_eq!(steps, 593);
}

#[test]
#[ignore = "needs ../shared"]
fn an_idle_manager_earns_what_the_original_did() {
    const EPISODES: u32 = 4000;
    let cases = recordings("store-waiting.jsonl");
    assert_eq!(cases.len(), 4);
    for case in cases {
        let idle_profit = |seed| {
            let mut store = open(&case["scenario"]);
            while store.step(&Action::Wait, Seed::small(seed)).is_ok() {}
            store.profit().dollars()
        };
        let mean = (0..EPISODES).map(idle_profit).sum::<f64>() / f64::from(EPISODES);
        let recorded = |field: &str| case["waiting"][field].as_f64().unwrap();
        let standard_error = recorded("profit_sd") / recorded("episodes").sqrt();
        let errors = (mean - recorded("profit_mean")) / standard_error;
        eprintln!("{}: {errors:+.2} standard errors", case["scenario"]["name"]);
        assert!(errors.abs() < 4.0);
    }
}
