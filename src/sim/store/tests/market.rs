use super::*;

fn market(products: &[Value]) -> Store {
    open(&scenario(json!({"rules": "market", "max_steps": 20, "walk_away_weight": 0.3}), products))
}

fn lots(store: &Store) -> Vec<(u64, u32)> {
    store.lots(ProductId(0)).map(|lot| (lot.units, lot.expiry_step)).collect()
}

#[test]
fn a_lower_price_wins_back_those_who_would_walk_out() {
    let mut store = market(&[json!({"elasticity": 2})]);
    assert!((store.walk_out_share() - 0.5).abs() < 1e-12);
    play(&mut store, discount(0, Discount::Fifty), &[]);
    assert!((store.walk_out_share() - 0.2).abs() < 1e-12, "half the price, four times the weight");
}

#[test]
fn deliveries_are_fresh_lots_and_the_first_to_expire_sells_first() {
    let mut store = market(&[json!({"expiry_step": 9, "shelf_life": 3, "restock_lead_time": 1})]);
    play(&mut store, restock(0, 5), &[]);
    assert_eq!(lots(&store), [(5, 4), (10, 9)]);
    play(&mut store, Action::Wait, &[7]);
    assert_eq!(lots(&store), [(8, 9)]);
}

#[test]
fn a_markdown_compounds_and_ends_with_the_lot_first_in_line() {
    let mut store = market(&[json!({"expiry_step": 9, "shelf_life": 15, "restock_lead_time": 1})]);
    play(&mut store, restock(0, 20), &[]);
    play(&mut store, discount(0, Discount::Fifty), &[4]);
    play(&mut store, discount(0, Discount::Twenty), &[4]);
    assert_eq!(store.shelves[0].price, Cents(120));
    play(&mut store, Action::Wait, &[5]);
    assert_eq!(
        store.last_day.revenue,
        Money::nearest(6.0),
        "it covers both lots to the end of the day"
    );
    assert_eq!((store.shelves[0].price, store.shelves[0].appeal), (Cents(300), 1.0));
}

#[test]
fn an_order_is_paid_for_once() {
    let mut store = market(&[json!({
        "quantity": 0, "restock_cost_per_unit": 1.2, "restock_lead_time": 1, "shelf_life": 1,
        "holding_cost_rate": 0,
    })]);
    play(&mut store, restock(0, 10), &[]);
    assert_eq!(store.last_day.restock, Money::nearest(2.0));
    play(&mut store, Action::Wait, &[6]);
    assert_eq!(store.profit(), Money::nearest(6.0 * 3.0 - 10.0 * 1.2));
}

#[test]
fn an_expired_product_keeps_its_place_and_the_game_goes_on() {
    let mut store = market(&[json!({"expiry_step": 1})]);
    play(&mut store, Action::Wait, &[]);
    assert!(!store.done && store.occupancy(Zone::Entrance) == 1);
    assert!(store.allows(restock(0, 1)) && store.allows(place(0, Zone::Back)));
    assert!(!store.allows(discount(0, Discount::Ten)));
}

#[test]
fn traffic_repeats() {
    let store = open(&scenario(json!({"num_customers": 10, "traffic": [0.5, 2]}), &[json!({})]));
    assert_eq!([0, 1, 2].map(|step| store.scenario().customers(step)), [5, 20, 5]);
}
