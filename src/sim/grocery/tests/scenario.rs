//! Scenario files: their defaults, and what is said about bad ones.

use super::*;

#[test]
fn what_is_left_out_has_a_plain_default() {
    let Shop { scenario, news, .. } =
        setup(&scenario(json!({"profit_target": 300}), &[json!({})])).reset(SEED).shop;
    assert_eq!((dollars(scenario.profit_ceiling), scenario.weekdays), (600.0, [1.0; 7]));
    assert_eq!((&scenario.levers[..], scenario.products[0].shelf_life), (&Lever::ALL[..], None));
    assert!(news.is_empty());
}

#[test]
fn a_shop_without_the_place_lever_has_no_zones() {
    let mut game = open(json!({"levers": ["restock"]}), &vec![json!({"quantity": 99}); 8]);
    wait(&mut game, 1);
    assert!(game.shop.shelves.iter().all(|shelf| shelf.latest.units.sold == 10));
}

#[test]
fn a_bad_value_is_named_with_its_place() {
    let demand = |demand| (json!({}), json!({"demand": demand}));
    for ((shop, product), cause) in [
        ((json!({"levers": ["discount"]}), json!({})), "levers must be"),
        ((json!({"weekdays": [1, 2]}), json!({})), "a list of 7 numbers"),
        ((json!({"profit_target": 9, "profit_ceiling": 8}), json!({})), "at least profit_target"),
        ((json!({"currency": "too long"}), json!({})), "currency must be"),
        ((json!({"format": 2}), json!({})), "format"),
        (
            (
                json!({"news": [{"kind": "rain", "first_day": 1, "low": 1, "products": [1]}]}),
                json!({}),
            ),
            "from 0 to 0",
        ),
        ((json!({}), json!({"salvage": 2})), "salvage must be at most cost_price"),
        (demand(json!(null)), "demand"),
        (demand(json!({"law": "normal", "mean": 1})), "poisson"),
        (demand(json!({"law": "uniform", "low": 5, "high": 4})), "high"),
        (
            demand(json!({"law": "poisson", "mean": 9, "hidden": true, "mean_range": [1, 5]})),
            "between them",
        ),
    ] {
        let error = Grocery::read_scenario(&scenario(shop, &[product]), &mut vec![]).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_copy_of_a_shop_in_play_can_be_played_and_gives_no_secret_away() {
    let copy = |elasticity: f64| {
        let hidden = json!({"demand": {"law": "poisson", "mean": 9, "elasticity": elasticity, "hidden": true}});
        scenario_json::of_shop(&open(json!({"history_days": 14}), &[hidden]).shop)
    };
    assert_eq!(copy(1.0), copy(5.0));
    let year = Setup::<Grocery>::find("year").unwrap().reset(SEED).shop;
    assert_eq!(setup(&scenario_json::of_shop(&year)).reset(SEED).shop.shelves, year.shelves);
}

#[test]
fn money_is_told_in_the_shops_currency() {
    let game = open(json!({"currency": "€", "profit_target": 500}), &[json!({})]);
    assert!(<Grocery as crate::sim::Words>::goal(&game.shop).starts_with("Make €500 "));
}

#[test]
fn sale_prices_must_fall_and_cannot_be_restocked() {
    let read = |levers: &[&str], sale_prices| {
        let product = json!({"name": "Tea", "cost_price": 1, "selling_price": 8, "demand": {"mean": 5}, "sale_prices": sale_prices, "history_stock": 3});
        let json = json!({"sim": "grocery", "levers": levers, "products": [product]});
        scenario_json::read(&json, &mut vec![], &|_| "Tea".into())
            .map_err(|error| error.to_string())
    };
    let written = scenario_json::write(&read(&["price"], json!([6, 4.5])).unwrap());
    let product = &written["products"][0];
    assert_eq!(json!([product["sale_prices"], product["history_stock"]]), json!([[6.0, 4.5], 3]));
    for wrong in [json!([4, 6]), json!([8]), json!([0]), json!(5)] {
        assert!(read(&["price"], wrong).unwrap_err().contains("each lower than selling_price"));
    }
    assert!(read(&["price", "restock"], json!([6])).unwrap_err().contains("must be left out"));
}

#[test]
fn a_range_of_a_demand_that_is_not_hidden_is_reported_as_ignored() {
    let demand = json!({"mean": 9, "mean_range": [5, 20], "elasticity_range": [1, 3]});
    let mut notes = vec![];
    let json = scenario(json!({}), &[json!({"demand": demand})]);
    <Grocery as crate::sim::Wire>::read_scenario(&json, &mut notes).unwrap();
    let notes = notes.join(" ");
    assert!(notes.contains("mean_range") && notes.contains("elasticity_range"), "{notes}");
}
