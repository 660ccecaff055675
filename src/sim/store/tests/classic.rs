use super::*;

fn shop(products: &[Value]) -> Store {
    open(&scenario(json!({"max_steps": 10, "profit_target": 100}), products))
}

fn refusal(store: &Store, action: Value) -> String {
    match Store::read_action(&action) {
        Ok(action) => store.check(action).unwrap_err().to_string(),
        Err(error) => error.to_string(),
    }
}

#[test]
fn discounts_compound_and_last() {
    let mut store = shop(&[json!({"selling_price": 10})]);
    let tiers =
        [Discount::Twenty, Discount::Twenty, Discount::None, Discount::Twenty, Discount::Fifty];
    let prices = tiers.map(|tier| {
        play(&mut store, discount(0, tier), &[]);
        store.shelves[0].price.0
    });
    assert_eq!(prices, [800, 640, 640, 512, 256]);
    assert_eq!(observe(&store)["inventory"][0]["base_selling_price"], 10.0);
}

#[test]
fn half_a_cent_goes_up_and_a_price_never_reaches_zero() {
    assert_eq!(Discount::Ten.applied_to(Cents(185)), Cents(167));
    assert_eq!(Discount::Fifty.applied_to(Cents(1)), Cents(1));
}

#[test]
fn a_discount_draws_customers_on_its_day_only() {
    let mut store = shop(&[json!({"zone": 2}), json!({"zone": 2})]);
    let check_share = |store: &Store, _: &mut [u32]| {
        assert!((store.share(store.item(ProductId(0)).unwrap()) - 0.6).abs() < 1e-12);
    };
    store.play_day(discount(0, Discount::Fifty), check_share).unwrap();
    let product = &observe(&store)["inventory"][0];
    assert_eq!(
        (&product["current_discount_pct"], &product["effective_pick_prob"]),
        (&json!(50), &json!(0.5))
    );
    play(&mut store, Action::Wait, &[]);
    assert_eq!(observe(&store)["inventory"][0]["current_discount_pct"], 0);
}

#[test]
fn a_day_adds_up() {
    let mut store =
        shop(&[json!({"quantity": 4, "restock_cost_per_unit": 1.1}), json!({"expiry_step": 1})]);
    play(&mut store, restock(0, 5), &[6, 3]);
    let seen = observe(&store);
    let expected = json!({
        "step_revenue": 21.0, "step_cost": 7.0, "expiry_penalty": 7.0, "holding_cost": 0.28,
        "placement_cost": 0.0, "restock_cost": 5.5, "step_profit": 1.22,
    });
    assert_eq!(seen["metadata"], expected);
    assert_eq!(seen["inventory"][0]["lost_sales"], 2);
    assert_eq!(seen["last_expired_products"], json!(["P1"]));
    assert_eq!(store.reward(), 0.560699);
    assert!(store.done, "bare shelves end the game, though an order is on its way");
}

#[test]
fn a_sold_out_product_returns_to_the_next_zone_with_room() {
    let mut store = shop(&[json!({"quantity": 1}), json!({}), json!({})]);
    play(&mut store, restock(0, 7), &[1]);
    assert_eq!(observe(&store)["zone_occupancy"], json!({"1": 1, "2": 1, "3": 0}));
    play(&mut store, place(2, Zone::Entrance), &[]);
    assert_eq!((store.shelves[0].zone, store.shelves[0].quantity), (Zone::Aisle, 7));
    assert_eq!(store.last_day.placement, Money::nearest(3.0));
}

#[test]
fn each_refusal_names_its_cause() {
    let mut store = shop(&[
        json!({}),
        json!({"expiry_step": 3}),
        json!({"quantity": 1}),
        json!({"expiry_step": 1}),
        json!({}),
    ]);
    play(&mut store, restock(0, 5), &[0, 0, 1]);
    let order =
        |id, units| json!({"action_type": "restock", "product_id": id, "restock_quantity": units});
    let put = |id, zone| json!({"action_type": "place", "product_id": id, "target_zone": zone});
    let cases = [
        (json!({"product_id": 2, "discount_pct": 10}), "Product 'P2' is no longer active"),
        (put(2, 3), "Product 'P2' is no longer active"),
        (order(4, 0), "restock_quantity must be a positive integer"),
        (order(4, -3), "restock_quantity must be a positive integer"),
        (
            json!({"action_type": "restock", "product_id": 4}),
            "restock_quantity must be a positive integer",
        ),
        (order(4, 1_000_001), "at most 1000000"),
        (order(0, 1), "already has a pending restock order"),
        (order(3, 1), "has expired"),
        (order(1, 1), "expires at step 3"),
        (put(0, 1), "is already in zone 1"),
        (put(4, 1), "Zone 1 is at capacity"),
        (put(4, 4), "target_zone must be 1, 2 or 3"),
        (json!({"action_type": "place", "product_id": 4}), "target_zone must be 1, 2 or 3"),
        (json!({"product_id": 5}), "Invalid product_id"),
        (json!({"product_id": -1}), "Invalid product_id"),
        (
            json!({"product_id": 0, "discount_pct": 15}),
            "discount_pct must be 0, 10, 20 or 50, not 15",
        ),
        (json!({"product_id": 0.5}), "product_id must be a whole number"),
        (json!({}), "product_id is missing"),
        (json!({"action_type": "dance"}), "discount, restock, place or wait"),
        (json!({"product_id": 0, "discount": 10}), "unknown field \"discount\""),
        (json!([]), "must be a JSON object"),
    ];
    for (action, cause) in cases {
        let message = refusal(&store, action);
        assert!(message.contains(cause), "expected {cause:?}, got {message:?}");
    }
    assert!(store.allows(restock(2, 1)), "a sold-out product can be reordered");
}

#[test]
fn an_order_may_be_due_after_the_last_step() {
    assert!(shop(&[json!({"restock_lead_time": 12, "expiry_step": 20})]).allows(restock(0, 1)));
}

#[test]
fn actions_read_as_typed_clients_dump_them() {
    let dumped = json!({
        "action_type": "discount", "product_id": "2", "discount_pct": 20.0,
        "restock_quantity": null, "target_zone": null, "metadata": {},
    });
    assert_eq!(Store::read_action(&dumped), Ok(discount(2, Discount::Twenty)));
    for action in [Action::Wait, discount(1, Discount::None), restock(2, 9), place(3, Zone::Back)] {
        assert_eq!(Store::read_action(&json!(action)), Ok(action));
    }
}

#[test]
fn the_back_reports_room_for_every_product() {
    let capacity = |count| observe(&shop(&vec![json!({}); count]))["zone_capacity"].clone();
    assert_eq!(capacity(3), json!({"1": 2, "2": 4, "3": 99}));
    assert_eq!(capacity(120)["3"], 120);
}

#[test]
fn drawn_stores_keep_to_their_task() {
    let tasks = [
        ("easy", 4, 20, 15, 18..=30, 120.0),
        ("medium", 8, 28, 12, 12..=22, 200.0),
        ("hard", 10, 30, 10, 8..=18, 240.0),
        ("expert", 12, 25, 8, 4..=10, 190.0),
        ("custom", 8, 30, 10, 8..=25, 240.0),
    ];
    for (name, products, steps, customers, expiry, target) in tasks {
        for seed in 0..200 {
            let store = Setup::<Store>::find(name).unwrap().reset(Seed::small(seed));
            let drawn = store.scenario();
            assert_eq!((drawn.products.len(), drawn.max_steps), (products, steps));
            assert_eq!((drawn.num_customers, drawn.profit_target.dollars()), (customers, target));
            let names: std::collections::BTreeSet<_> =
                drawn.products.iter().map(|p| &p.name).collect();
            assert_eq!(names.len(), products);
            for (position, product) in drawn.products.iter().enumerate() {
                let (cost, restock) = (product.cost_price.0, product.restock_cost_per_unit.0);
                assert!(cost <= restock && restock * 4 <= cost * 5);
                assert!(expiry.contains(&product.expiry_step));
                assert!((1..=3).contains(&product.restock_lead_time));
                assert!((0.01..=0.04).contains(&product.holding_cost_rate));
                assert_eq!(
                    product.zone.number(),
                    [1, 1, 2, 2, 2, 2].get(position).copied().unwrap_or(3)
                );
            }
        }
    }
}
