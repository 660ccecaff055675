use serde_json::json;

use super::*;
use crate::sim::{Setup, Wire};

fn open(task: &str, seed: u32) -> Perishables {
    Setup::<Perishables>::find(task).unwrap().reset(Seed::small(seed))
}

/// One product with these lots and plenty of budget.
fn with_lots(lots: &[(u32, u32)]) -> Perishables {
    let mut shop = open("easy", 1);
    shop.shelves[0].lots =
        lots.iter().map(|&(units, days_left)| Lot { units, days_left }).collect();
    Arc::make_mut(&mut shop.range).budget = Money::whole(1000);
    shop
}

fn play(shop: &mut Perishables, decisions: &[Decision]) -> f64 {
    shop.step(&Decisions(decisions.into()), Seed::small(1)).unwrap()
}

#[test]
fn a_stockout_fires_and_the_reward_is_in_dollars() {
    let mut shop = with_lots(&[(1, 5)]);
    let price = shop.range.products[0].price.dollars();
    assert!((play(&mut shop, &[]) - (price - 5.0)).abs() < 1e-9);
    assert_eq!((play(&mut shop, &[]), shop.all_days.stockouts), (-5.0, 2.0));
    assert!(play(&mut with_lots(&[(100, 5)]), &[]) > 1.0);
}

#[test]
fn new_stock_is_a_fresh_lot_behind_the_old() {
    let mut shop = with_lots(&[(50, 1)]);
    play(&mut shop, &[Decision::Reorder(0, 40)]);
    let life = shop.range.products[0].shelf_life;
    assert_eq!(shop.shelves[0].lots[..], [Lot { units: 40, days_left: life - 1 }]);
    assert_eq!(shop.shelves[0].last_day.wasted, 50 - shop.shelves[0].last_day.sold);
}

#[test]
fn removing_a_lot_lets_fresh_stock_sell_and_counts_as_waste() {
    let [kept, removed, never_there] =
        [(&[(60, 1), (60, 5)][..], false), (&[(60, 1), (60, 5)], true), (&[(60, 5)], false)].map(
            |(lots, removes)| {
                let mut shop = with_lots(lots);
                play(&mut shop, if removes { &[Decision::Remove(0)] } else { &[] });
                shop
            },
        );
    assert!(
        removed.last_day.revenue > kept.last_day.revenue
            && removed.last_day.revenue == never_there.last_day.revenue
    );
    assert!(removed.all_days.wasted == 60.0 && removed.status().score < never_there.status().score);
}

#[test]
fn a_discount_lasts_one_day_and_lifts_demand() {
    let [mut full, mut cut] = [(); 2].map(|()| with_lots(&[(500, 9)]));
    play(&mut full, &[]);
    play(&mut cut, &[Decision::Discount(0, 80)]);
    assert!(cut.shelves[0].last_day.sold >= 2 * full.shelves[0].last_day.sold);
    assert_eq!(play(&mut full, &[]), play(&mut cut, &[]));
}

#[test]
fn orders_over_budget_are_refused_together_with_the_cause() {
    let mut shop = open("medium", 0);
    let before = shop.clone();
    let action = json!({"actions": [{"action_type": "remove", "product_id": "P01"}, {"action_type": "reorder", "product_id": "P02", "reorder_qty": 90_000}]});
    let refusal =
        shop.step(&Perishables::read_action(&action).unwrap(), Seed::small(0)).unwrap_err();
    assert!(refusal.to_string().contains("of the budget is left") && shop == before);
}

#[test]
fn the_budget_buys_most_of_the_demand() {
    for (task, usual) in [("easy", 52.0), ("medium", 2300.0), ("hard", 30_000.0)] {
        let mean = (0..200).map(|seed| open(task, seed).budget().dollars()).sum::<f64>() / 200.0;
        assert!((0.75..1.25).contains(&(mean / usual)), "{task}: {mean}");
    }
}

#[test]
fn an_order_of_nothing_is_allowed_and_an_order_with_no_action_type_is_not() {
    let nothing =
        json!({"actions": [{"action_type": "reorder", "product_id": "P01", "reorder_qty": 0}, {}]});
    assert_eq!(Perishables::read_action(&nothing), Ok(Decisions::default()));
    let error = Perishables::read_action(&json!({"reorder_qty": 9})).unwrap_err();
    assert_eq!(error.to_string(), "action_type is missing");
}

#[test]
fn the_outlook_is_of_the_shelf_after_the_decisions() {
    let shop = Setup::<Perishables>::find("medium").unwrap().reset(Seed::small(42));
    let demand = shop.range.demand(0, 0);
    let removal = Decisions(vec![Decision::Remove(0)]);
    assert_eq!(shop.outlook(&removal, 0), (0, demand));
    assert!(shop.leaves_short(&removal, 0) && !shop.leaves_short(&Decisions::default(), 0));
    let renewal = vec![Decision::Remove(0), Decision::Reorder(0, 7), Decision::Discount(0, 20)];
    assert_eq!(shop.outlook(&Decisions(renewal), 0), (7, demand * lift(20)));
}

#[test]
fn the_receipts_of_a_game_with_discounts_add_up_to_its_sales() {
    let seed = Seed::small(42);
    let mut shop = Setup::<Perishables>::find("medium").unwrap().reset(seed);
    let day = Decisions(vec![Decision::Reorder(0, 5), Decision::Discount(0, 15)]);
    let mut sales = Money::ZERO;
    while shop.step(&day, seed).is_ok() {
        let printed = shop.printed_day();
        assert_eq!(printed.reward(), printed.reward().round_to_cents());
        sales += printed.revenue;
        assert_eq!(sales.to_string(), shop.all_days.revenue.to_string());
    }
    assert!(shop.is_over());
}
