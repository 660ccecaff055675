//! Properties that hold for every valid scenario and every list of actions.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestCaseResult};

use super::*;
use crate::sim::testing::mostly;

prop_compose! {
    fn product()(
        cost in mostly(0.1..20.0, [0.0, 1e6]),
        price in mostly(0.1..40.0, [0.01, 1e6]),
        premium in 1.0..1.3f64,
        quantity in mostly(1..60u32, [0, 1_000_000]),
        (expiry, life) in (mostly(2..40u32, [1, 1_000_000]), mostly(2..9u32, [1, 1_000_000])),
        probability in mostly(0.05..0.5, [0.000_001, 1000.0]),
        holding in mostly(0.0..0.05, [0.0, 1.0]),
        lead in mostly(1..4u32, [1, 1_000_000]),
        elasticity in mostly(1.0..4.0, [0.0, 10.0]),
    ) -> Value {
        json!({
            "cost_price": cost, "selling_price": price, "quantity": quantity, "expiry_step": expiry,
            "base_probability": probability, "holding_cost_rate": holding, "restock_lead_time": lead,
            "restock_cost_per_unit": f64::min(cost * premium, 1e6), "elasticity": elasticity,
            "shelf_life": life,
        })
    }
}

prop_compose! {
    fn store()(
        rules in prop_oneof![Just("classic"), Just("market")],
        steps in mostly(5..40u32, [1, 10_000]),
        customers in prop_oneof![60 => 1..40u32, 1 => Just(100_000)],
        target in mostly(10.0..500.0, [0.01, 1e12]),
        walk_away in mostly(0.1..3.0, [0.0, 1e6]),
        mut products in vec(product(), 0..19),
    ) -> Store {
        products.push(json!({}));
        let store = json!({
            "rules": rules, "max_steps": steps, "num_customers": customers,
            "profit_target": target, "walk_away_weight": walk_away,
        });
        open(&scenario(store, &products))
    }
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let id = || mostly(0..8u16, [19, u16::MAX]);
    let action = prop_oneof![
        Just(Action::Wait),
        (id(), 0..3usize).prop_map(|(id, tier)| discount(id, Discount::CUTS[tier])),
        (id(), mostly(1..40i64, [1, 1_000_000])).prop_map(|(id, units)| restock(id, units)),
        (id(), 0..3usize).prop_map(|(id, zone)| place(id, Zone::ALL[zone])),
    ];
    vec(action, 1..60)
}

fn seed() -> impl Strategy<Value = Seed> {
    (0..=Seed::MAX).prop_map(|seed| Seed::new(seed).unwrap())
}

/// Plays the actions. After each legal one, calls `check` with the store before and after it, and
/// the reward.
fn each_step(
    (mut store, actions, seed): (Store, Vec<Action>, Seed),
    mut check: impl FnMut(&Store, &Store, f64) -> TestCaseResult,
) -> TestCaseResult {
    for action in actions {
        let before = store.clone();
        if let Ok(reward) = store.step(&action, seed) {
            check(&before, &store, reward)?;
        }
    }
    Ok(())
}

/// serde_json writes NaN and infinity as `null`.
fn all_finite(json: &Value) -> bool {
    let may_be_null = ["error", "pending_restock_arrives_at_step"];
    match json {
        Value::Null => false,
        Value::Number(number) => number.as_f64().is_some_and(|n| n != 0.0 || n.is_sign_positive()),
        Value::Array(items) => items.iter().all(all_finite),
        Value::Object(map) => {
            map.iter().all(|(key, value)| may_be_null.contains(&&**key) || all_finite(value))
        }
        Value::Bool(_) | Value::String(_) => true,
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_product_draws_customers_exactly_while_it_is_in_stock(game in (store(), actions(), seed())) {
        each_step(game, |before, after, _| {
            for item in before.items().chain(after.items()) {
                let Item { product, shelf, .. } = item;
                let pull = product.base_probability * shelf.zone.multiplier() * shelf.appeal;
                prop_assert_eq!(item.weight(), if shelf.quantity > 0 { pull } else { 0.0 });
            }
            Ok(())
        })?;
    }

    #[test]
    fn a_small_store_meets_the_customers_that_a_large_one_does(customers in 1..=16u32, seed in seed()) {
        let picks = |empty_shelves: usize| {
            let stocked = (1..=16).map(|rank| json!({"base_probability": rank}));
            let products: Vec<Value> = stocked.chain(vec![json!({"quantity": 0}); empty_shelves]).collect();
            let mut picks = vec![0; products.len()];
            open(&scenario(json!({"num_customers": customers}), &products)).draw_picks(seed, &mut picks);
            picks
        };
        prop_assert_eq!(&picks(0), &picks(1)[..16]);
        prop_assert_eq!(picks(0).iter().sum::<u32>(), customers);
    }

    #[test]
    fn stock_is_conserved(game in (store(), actions(), seed())) {
        each_step(game, |before, after, _| {
            for (old, new) in before.items().zip(after.items()) {
                let day = new.shelf.last_day;
                let came = old.shelf.quantity + u64::from(day.delivered);
                prop_assert_eq!(came, new.shelf.quantity + u64::from(day.sold) + day.expired);
                prop_assert_eq!(new.shelf.quantity, after.lots(new.id).map(|lot| lot.units).sum::<u64>());
                if let Some(order) = old.shelf.order {
                    let is_due = order.arrival_step == after.step;
                    prop_assert_eq!(day.delivered, if is_due { order.units } else { 0 });
                }
            }
            Ok(())
        })?;
    }

    #[test]
    fn profit_is_the_sum_of_the_ledger(game in (store(), actions(), seed())) {
        let (mut total, mut turnover) = (0.0, 1.0);
        each_step(game, |_, after, _| {
            let seen = observe(after);
            let line = |name: &str| seen["metadata"][name].as_f64().unwrap();
            let costs = ["step_cost", "expiry_penalty", "holding_cost", "placement_cost", "restock_cost"];
            let costs: f64 = costs.map(line).iter().sum();
            total += line("step_revenue") - costs;
            turnover += line("step_revenue") + costs;
            let gap = seen["cumulative_profit"].as_f64().unwrap() - total;
            prop_assert!(gap.abs() <= turnover * 1e-13, "off by {}", gap);
            Ok(())
        })?;
    }

    #[test]
    fn a_refused_action_changes_nothing((mut store, actions, seed) in (store(), actions(), seed())) {
        for action in actions {
            let before = store.clone();
            let is_refused = store.step(&action, seed).is_err();
            prop_assert_eq!(is_refused, !before.allows(action));
            prop_assert_eq!(is_refused, store == before);
        }
    }

    #[test]
    fn zones_never_overfill(game in (store(), actions(), seed())) {
        each_step(game, |_, after, _| {
            prop_assert!(after.occupancy(Zone::Entrance) <= 2 && after.occupancy(Zone::Aisle) <= 4);
            Ok(())
        })?;
    }

    /// Two games with different histories but the same shelves must get the same customer picks.
    #[test]
    fn customers_do_not_depend_on_earlier_actions(game in (store(), actions(), seed())) {
        let (opening, seed) = (game.0.clone(), game.2);
        each_step(game, |_, after, _| {
            let mut jumped = Store { step: after.step, ..opening.clone() };
            let mut played = Store { shelves: opening.shelves.clone(), lots: opening.lots.clone(), done: false, ..after.clone() };
            jumped.step(&Action::Wait, seed).unwrap();
            played.step(&Action::Wait, seed).unwrap();
            prop_assert_eq!(jumped.shelves, played.shelves);
            Ok(())
        })?;
    }

    #[test]
    fn every_number_is_finite_and_in_range(game in (store(), actions(), seed())) {
        each_step(game, |_, after, reward| {
            prop_assert!((0.0..=1.0).contains(&reward) && (0.0..=1.0).contains(&after.score()));
            prop_assert!(all_finite(&observe(after)));
            let shares = after.items().map(|item| after.share(item)).sum::<f64>() + after.walk_out_share();
            prop_assert!((shares - 1.0).abs() < 1e-9 || after.items().all(|item| !item.shelf.is_active()));
            let item = after.item(ProductId(0)).unwrap();
            prop_assert!(after.preview_order(item, OrderSize::ONE).likely_gain.dollars().is_finite());
            prop_assert!(after.preview_discount(item, Discount::Fifty).share.is_finite());
            Ok(())
        })?;
    }

    #[test]
    fn a_written_scenario_plays_the_same(store in store()) {
        let written = scenario_json::write(store.scenario());
        let reread = open(&serde_json::from_str(&written.to_string()).unwrap());
        prop_assert_eq!(scenario_json::write(reread.scenario()), written);
        prop_assert_eq!(observe(&reread), observe(&store));
    }
}
