//! Days that can be worked out by hand.

use super::*;
use crate::sim::{Cents, Zone};

#[test]
fn goods_are_paid_for_when_ordered_and_are_a_cost_when_sold_or_written_off() {
    let bread =
        json!({"restock_lead_time": 1, "shelf_life": 2, "holding_cost": 0.1, "salvage": 0.25});
    let mut game = open(json!({"cash": 100, "delivery_fee": 5, "rent": 2}), &[bread]);
    let mut day = |changes: &[(usize, Change)]| {
        play(&mut game, changes).unwrap();
        (dollars(game.shop.cash), dollars(game.shop.latest.profit()), game.shop.shelves[0].stock())
    };
    assert_eq!(day(&[(0, Change::Order(24))]), (69.0, -7.0, 0));
    // Ten sell, and fourteen are held.
    assert_eq!(day(&[]), (95.6, 16.6, 14));
    // Ten sell, and four go for $1.
    assert_eq!(day(&[]), (124.6, 15.0, 0));
}

#[test]
fn a_lead_time_of_0_sells_today_and_a_shelf_life_of_1_sells_only_then() {
    let mut game = open(json!({}), &[json!({"shelf_life": 1})]);
    play(&mut game, &[(0, Change::Order(14))]).unwrap();
    let units = game.shop.latest.units;
    assert_eq!((units.delivered, units.sold, units.expired), (14, 10, 4));
}

#[test]
fn the_oldest_lot_sells_first_and_several_orders_can_be_on_their_way() {
    let mut game = open(json!({}), &[json!({"restock_lead_time": 2, "shelf_life": 3})]);
    play(&mut game, &[(0, Change::Order(25))]).unwrap();
    play(&mut game, &[(0, Change::Order(7))]).unwrap();
    assert_eq!(game.shop.shelves[0].orders.len(), 2);
    wait(&mut game, 2);
    let lots: Vec<_> =
        game.shop.shelves[0].lots.iter().map(|it| (it.quantity, it.last_day)).collect();
    assert_eq!(lots, [(5, Some(5)), (7, Some(6))]);
}

#[test]
fn the_delivery_fee_is_paid_once_a_day_for_orders_and_rules_together() {
    let mut game = open(json!({"delivery_fee": 12}), &[json!({}), json!({}), json!({})]);
    play(&mut game, &[(0, Change::Order(1)), (1, Change::Order(1)), (2, rule(0, 15))]).unwrap();
    assert_eq!(dollars(game.shop.latest.delivery_fees), 12.0);
    wait(&mut game, 1);
    assert_eq!(dollars(game.shop.latest.delivery_fees), 0.0);
}

#[test]
fn a_rule_counts_orders_yields_to_an_order_and_stops_when_cleared() {
    let mut game = open(json!({}), &[json!({"restock_lead_time": 3, "quantity": 30})]);
    let mut ordered = |changes: &[(usize, Change)]| {
        play(&mut game, changes).unwrap();
        game.shop.latest.units.ordered
    };
    assert_eq!(ordered(&[(0, rule(20, 35))]), 0);
    assert_eq!([ordered(&[]), ordered(&[])], [15, 0]);
    assert_eq!(ordered(&[(0, Change::Order(2))]), 2);
    assert_eq!(ordered(&[(0, Change::Rule(None))]), 0);
}

#[test]
fn an_order_beyond_the_cash_is_refused_and_a_rule_orders_what_it_can_and_says_so() {
    let mut game = open(json!({"cash": 20.5, "delivery_fee": 5}), &[json!({})]);
    let refusal = play(&mut game, &[(0, Change::Order(16))]).unwrap_err();
    assert_eq!(refusal.to_string(), "These decisions cost $21.00, and the shop has $20.50");
    play(&mut game, &[(0, rule(0, 40))]).unwrap();
    assert_eq!((game.shop.latest.units.ordered, game.shop.latest.units.unaffordable), (15, 25));
    let recap = <Grocery as crate::sim::Words>::recap(&game.shop);
    assert!(recap.ends_with("Too little cash for the rule: Item 0."), "{recap}");
}

#[test]
fn two_products_can_swap_zones_but_one_cannot_enter_a_full_one() {
    let zoned = [1, 1, 3].map(|zone| json!({"zone": zone, "quantity": 99}));
    let mut game = open(json!({"levers": ["place"]}), &zoned);
    let forward = (2, Change::Zone(Zone::Entrance));
    assert_eq!(play(&mut game, &[forward]), Err(Refusal::ZoneFull(Zone::Entrance)));
    play(&mut game, &[forward, (0, Change::Zone(Zone::Back))]).unwrap();
    let sold: Vec<u64> = game.shop.shelves.iter().map(|it| it.latest.units.sold).collect();
    assert_eq!((sold, dollars(game.shop.latest.moves)), (vec![6, 15, 15], 6.0));
}

#[test]
fn demand_follows_the_price_the_weekday_and_the_news() {
    let news = json!([{"kind": "street_fair", "first_day": 2, "low": 3}]);
    let product =
        json!({"quantity": 90_000, "demand": {"law": "fixed", "mean": 1000, "elasticity": 2}});
    let mut game = open(json!({"weekdays": [1, 2, 1, 1, 1, 1, 1], "news": news}), &[product]);
    play(&mut game, &[(0, Change::Price(Cents(450)))]).unwrap();
    // Half as much again, at an elasticity of 2, leaves 1/e of the demand.
    assert!((367..=368).contains(&game.shop.latest.units.sold));
    wait(&mut game, 1);
    assert!((2207..=2208).contains(&game.shop.latest.units.sold));
}

#[test]
fn a_strike_holds_deliveries_back_until_it_ends() {
    let news = json!([{"kind": "strike", "first_day": 1, "last_day": 2}]);
    let mut game = open(json!({"news": news}), &[json!({})]);
    play(&mut game, &[(0, Change::Order(30))]).unwrap();
    wait(&mut game, 1);
    assert_eq!(game.shop.total.units.delivered, 0);
    wait(&mut game, 1);
    assert_eq!(game.shop.latest.units.delivered, 30);
}

#[test]
fn seven_nights_in_debt_end_the_game_with_a_score_of_0_whatever_was_earned() {
    let product = json!({"quantity": 10, "selling_price": 101, "restock_lead_time": 20});
    let mut game = open(json!({"cash": 0, "rent": 1, "profit_target": 100}), &[product]);
    let mut rewards = play(&mut game, &[]).unwrap();
    rewards += play(&mut game, &[(0, Change::Order(1009))]).unwrap();
    assert_eq!(game.shop.status().score, 1.0);
    for _ in 0..6 {
        assert!(!game.shop.is_over());
        rewards += play(&mut game, &[]).unwrap();
    }
    let status = game.shop.status();
    assert!(
        game.shop.is_bankrupt
            && status.done
            && !status.success
            && status.score == 0.0
            && rewards <= 0.0
    );
}

#[test]
fn stock_and_orders_that_are_left_at_the_end_go_for_salvage() {
    let product = json!({"quantity": 30, "restock_lead_time": 5, "salvage": 0.4});
    let mut game = open(json!({"max_steps": 1, "cash": 50}), &[product]);
    play(&mut game, &[(0, Change::Order(20))]).unwrap();
    assert_eq!([game.shop.total.leftover, game.shop.total.salvage].map(dollars), [40.0, 16.0]);
    assert_eq!([game.shop.cash, game.shop.profit()].map(dollars), [76.0, -4.0]);
}

#[test]
fn goods_on_offer_cannot_be_bought_for_their_salvage() {
    let news = json!([{"kind": "offer", "first_day": 1, "low": 0.5}]);
    let product = json!({"salvage": 1, "restock_lead_time": 1});
    let mut game = open(json!({"max_steps": 1, "news": news}), &[product]);
    play(&mut game, &[(0, Change::Order(1000))]).unwrap();
    assert_eq!([game.shop.total.purchases, game.shop.profit()].map(dollars), [500.0, 0.0]);
}

#[test]
fn the_report_has_the_usual_ratios_and_the_customers_who_were_never_seen() {
    let mut game = open(json!({"max_steps": 2}), &[json!({"shelf_life": 1})]);
    play(&mut game, &[(0, Change::Order(14))]).unwrap();
    play(&mut game, &[(0, Change::Order(6))]).unwrap();
    let report = Report::of(&game.shop, &game.truth, game.shop.item(0));
    let ratios = [report.margin, report.fill_rate, report.waste, report.turns];
    assert_eq!(ratios, [2.0 / 3.0, 0.8, 0.2, 1.6].map(Some));
    assert_eq!((report.unseen, dollars(report.unseen_margin)), (4, 8.0));
    // At $2.50, two days would bring 20 × exp(1/3) sales at a margin of $1.50.
    assert_eq!((report.best_price, dollars(report.price_gap.round_to_cents())), (Cents(250), 1.87));
}

#[test]
fn each_bad_action_is_refused_with_its_cause() {
    let game = open(json!({}), &[json!({})]);
    let one = |kind: &str, mut fields: Value| {
        (fields["action_type"], fields["product_id"]) = (kind.into(), 0.into());
        fields
    };
    let price = |price: f64| one("set_price", json!({"price": price}));
    for (action, cause) in [
        (
            json!({"action_type": "restock", "product_id": 4, "restock_quantity": 1}),
            "Invalid product_id 4",
        ),
        (one("restock", json!({"restock_quantity": -3})), "must be a positive integer"),
        (one("restock", json!({"restock_quantity": 1e12})), "must be at most 1000000"),
        (one("restock", json!({"restock_quantity": 1, "price": 2})), "price is no part of restock"),
        (
            one("set_rule", json!({"reorder_point": 9, "order_up_to": 8})),
            "must be from reorder_point",
        ),
        (one("set_rule", json!({"reorder_point": 9})), "order_up_to"),
        (one("place", json!({"target_zone": 1})), "no place lever"),
        (price(-1.0), "must be from $0.01 to $30.00"),
        (price(1e300), "must be from $0.01 to $30.00"),
        (json!({"actions": [price(2.0), price(3.0)]}), "two different prices"),
        (json!({"actions": [price(2.0), 7]}), "a decision"),
    ] {
        let read = Grocery::read_action(&action).map_err(|error| error.to_string());
        let error =
            read.and_then(|it| game.shop.check(&it).map_err(|it| it.to_string())).unwrap_err();
        assert!(error.contains(cause), "{action}: {error}");
    }
}

#[test]
fn a_price_with_sale_prices_only_falls_and_only_to_one_of_them() {
    let product = json!({"quantity": 500, "selling_price": 8, "sale_prices": [6, 4]});
    let mut game = open(json!({"levers": ["price"]}), &[product]);
    let mut charge = |cents| {
        let decisions = Decisions(vec![Change::Price(Cents(cents)).of(0)]);
        game.step(&decisions, Seed::small(1)).err().map(|refusal| refusal.to_string())
    };
    assert!(charge(700).unwrap().ends_with("can only be $8.00 or $6.00 or $4.00"));
    assert_eq!(charge(600), None);
    assert!(charge(800).unwrap().ends_with("can only be $6.00 or $4.00"));
}

#[test]
fn a_history_with_too_little_stock_sells_out() {
    let game = open(
        json!({"history_days": 1}),
        &[json!({"history_stock": 7}), json!({"history_stock": 12})],
    );
    let records = [0, 1].map(|id| game.shop.record(game.shop.item(id), 0));
    assert_eq!(records.map(|it| (it.sold, it.is_sold_out())), [(7, true), (10, false)]);
}
