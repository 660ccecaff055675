use super::*;

fn refusal(json: Value) -> String {
    scenario_json::read(&json, &mut vec![]).unwrap_err().to_string()
}

#[test]
fn four_fields_make_a_product() {
    let written = scenario_json::write(open(&scenario(json!({}), &[json!({})])).scenario());
    let expected = json!({
        "format": 1, "sim": "store", "name": null, "rules": "classic", "max_steps": 30,
        "num_customers": 10, "profit_target": 240.0,
        "products": [{
            "name": "P0", "cost_price": 1.0, "selling_price": 3.0, "quantity": 10, "expiry_step": 31,
            "base_probability": 0.2, "zone": 1, "holding_cost_rate": 0.02,
            "restock_cost_per_unit": 1.0, "restock_lead_time": 2,
        }],
    });
    assert_eq!(written, expected);
}

#[test]
fn products_without_a_zone_take_the_places_that_are_left() {
    let store = open(&scenario(json!({}), &[json!({}), json!({}), json!({"zone": 1})]));
    let zones: Vec<_> = store.shelves.iter().map(|shelf| shelf.zone.number()).collect();
    assert_eq!(zones, [1, 2, 1]);
}

#[test]
fn what_is_ignored_or_rounded_is_noted() {
    let json = scenario(json!({}), &[json!({"expiry": 3, "elasticity": 2, "cost_price": 0.705})]);
    let mut notes = vec![];
    let read = scenario_json::read(&json, &mut notes).unwrap();
    assert_eq!(read.products[0].cost_price, Cents(71));
    assert!(notes[0].ends_with("\"elasticity\", \"expiry\"."), "{notes:?}");
    assert!(notes[1].contains("rounded"));
}

#[test]
fn faults_in_the_store_are_named() {
    let cases = [
        (json!({"max_steps": 10_001}), "max_steps must be a whole number from 1 to 10000"),
        (json!({"num_customers": 100_001}), "from 1 to 100000"),
        (json!({"num_customers": 100_000, "traffic": [1.1]}), "0 to 100000 customers"),
        (json!({"profit_target": 0}), "profit_target must be a number from 0.01"),
        (json!({"rules": "chaos"}), "\"classic\" or \"market\""),
        (json!({"format": 2}), "newer"),
    ];
    for (store, cause) in cases {
        let message = refusal(scenario(store, &[json!({})]));
        assert!(message.contains(cause), "{message}");
    }
    assert!(refusal(json!({})).contains("products is missing"));
    assert!(refusal(scenario(json!({}), &[])).contains("1 to 500 products, not 0"));
    assert!(
        refusal(scenario(json!({}), &vec![json!({}); 501])).contains("1 to 500 products, not 501")
    );
    assert!(
        refusal(scenario(json!({}), &[json!({"quantity": 0})])).contains("every quantity is 0")
    );
}

#[test]
fn faults_in_a_product_name_it_and_the_field() {
    let cases = [
        (json!({"quantity": -4}), "product 2 (\"P2\"): quantity must be a whole number from 0"),
        (json!({"quantity": "plenty"}), "not \"plenty\""),
        (json!({"selling_price": null}), "product 2 (\"P2\"): selling_price is missing"),
        (json!({"selling_price": "NaN"}), "selling_price must be a number"),
        (json!({"base_probability": 0}), "base_probability must be a number from 0.000001"),
        (json!({"zone": 1}), "product 2 (\"P2\"): zone 1 holds only 2 products"),
        (json!({"name": "x".repeat(81)}), "at most 80 characters"),
        (json!({"name": " "}), "name is missing"),
    ];
    for (product, cause) in cases {
        let message =
            refusal(scenario(json!({}), &[json!({"zone": 1}), json!({"zone": 1}), product]));
        assert!(message.contains(cause), "{message}");
    }
}
