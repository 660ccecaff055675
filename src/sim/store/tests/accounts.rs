use super::*;
use crate::sim::Words;

#[test]
fn the_receipts_of_a_game_add_up_to_its_printed_totals() {
    for setup in Setup::<Store>::listed() {
        for seed in (0..10).map(Seed::small) {
            let (mut store, mut sum) = (setup.reset(seed), Ledger::default());
            while store.step(&Action::Wait, seed).is_ok() {
                let day = store.printed_day();
                assert!(day.lines().iter().all(|(_, amount)| *amount == amount.round_to_cents()));
                assert!((day.holding - store.last_day().holding).dollars().abs() < 0.02);
                assert!(Store::recap(&store).contains(&format!("profit {}.", day.profit())));
                sum += day;
                assert_eq!(sum, store.printed_totals());
                assert_eq!(sum.profit().to_string(), store.status().result_in_words());
            }
        }
    }
}

#[test]
fn a_profit_a_fraction_of_a_cent_below_the_target_is_printed_below_it() {
    let settings = json!({"max_steps": 1, "profit_target": 20});
    let mut store = open(&scenario(settings, &[json!({"holding_cost_rate": 0.0001})]));
    play(&mut store, Action::Wait, &[10]);
    let end = store.status();
    assert_eq!((store.profit(), end.success), (Money::nearest(19.999), false));
    assert_eq!((end.result_in_words(), end.printed_score(0.01)), ("$19.99".into(), 0.99));
    assert_eq!(store.printed_day().profit(), Money::nearest(19.99));
}

#[test]
fn the_report_gives_the_days_out_of_stock() {
    let products = [4, 1, 3, 2].map(|quantity| json!({"quantity": quantity}));
    let mut store = open(&scenario(json!({"rules": "market", "max_steps": 6}), &products));
    while !store.is_over() {
        let picks: Vec<u32> = store.items().map(|item| item.shelf.is_active().into()).collect();
        play(&mut store, Action::Wait, &picks);
    }
    assert_eq!(
        store.stock_report(),
        "10 units sold, 0 thrown out. Out of stock: P1 for 5 days, P3 for 4 days, P2 for 3 days, \
         and 1 other product. Every shelf was empty for 2 days."
    );
}

#[test]
fn an_expired_classic_product_is_not_called_out_of_stock() {
    let products = [json!({"expiry_step": 1}), json!({"expiry_step": 3}), json!({})];
    let mut store = open(&scenario(json!({"max_steps": 5}), &products));
    play(&mut store, Action::Wait, &[0, 10]);
    (0..4).for_each(|_| play(&mut store, Action::Wait, &[]));
    assert!(store.stock_report().ends_with(" Out of stock: P1 for 2 days."));
}
