use super::*;

fn shop(products: &[Value]) -> Store {
    open(&scenario(json!({"max_steps": 10, "num_customers": 10}), products))
}

fn first(store: &Store) -> Item<'_> {
    store.item(ProductId(0)).unwrap()
}

#[test]
fn previews_match_what_then_happens() {
    for rules in ["classic", "market"] {
        let store = open(&scenario(json!({"rules": rules}), &[json!({}), json!({}), json!({})]));
        let preview = store.preview_discount(first(&store), Discount::Twenty);
        assert_eq!((preview.price, preview.margin), (Cents(240), Money::nearest(1.4)));
        let promises = [
            (discount(0, Discount::Twenty), preview.share),
            (place(0, Zone::Back), store.preview_place(first(&store), Zone::Back)),
        ];
        for (action, share) in promises {
            let check =
                |day: &Store, _: &mut [u32]| assert!((day.share(first(day)) - share).abs() < 1e-12);
            store.clone().play_day(action, check).unwrap();
        }
    }
}

#[test]
fn an_order_shows_its_real_margin_and_how_much_will_sell() {
    let store =
        shop(&[json!({"quantity": 60, "restock_cost_per_unit": 1.25, "holding_cost_rate": 0})]);
    let order = store.preview_order(first(&store), OrderSize::nearest(100.0));
    assert_eq!((order.charge, order.margin), (Money::nearest(125.0), Money::nearest(0.75)));
    assert_eq!((order.arrival_day, order.likely_sales), (3, 40.0));
    assert_eq!(order.likely_gain, Money::nearest(40.0 * 2.0 - 125.0));
}

#[test]
fn bare_shelves_are_foreseen() {
    let store = shop(&[json!({"quantity": 15, "restock_lead_time": 3})]);
    assert_eq!(store.likely_closing_day(), Some(2));
    assert!(store.preview_order(first(&store), OrderSize::ONE).closes_first);
    assert_eq!(shop(&[json!({"quantity": 200})]).likely_closing_day(), None);
}

#[test]
fn an_order_names_its_fee_and_the_cost_of_its_goods() {
    let product = json!({"cost_price": 1.08, "restock_cost_per_unit": 1.15});
    let store = open(&scenario(json!({"rules": "market"}), &[product]));
    let order = store.preview_order(first(&store), OrderSize::nearest(70.0));
    assert_eq!((order.charge, order.goods), (Money::nearest(4.9), Money::nearest(75.6)));
}

#[test]
fn moving_a_sold_out_product_shows_its_share_once_restocked() {
    let shares = |quantity: u32| {
        let products = [json!({"quantity": quantity}), json!({})];
        let store = open(&scenario(json!({"rules": "market"}), &products));
        (store.share_in_stock(first(&store)), store.preview_place(first(&store), Zone::Back))
    };
    let (here, at_the_back) = shares(0);
    assert!(here > at_the_back && at_the_back > 0.0);
    assert_eq!((here, at_the_back), shares(10));
}
