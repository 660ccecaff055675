//! Properties that hold for every valid scenario and every list of decisions.

use proptest::collection::vec;
use proptest::option;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::sim::testing::mostly;
use crate::sim::{Cents, Zone, six_decimals};

prop_compose! {
    fn demand()(
        law in 0..4_usize,
        mean in mostly(0.5..40.0, [0.01, 1e6]),
        dispersion in mostly(2.0..40.0, [0.5, 1e4]),
        (low, width) in (0..20_u32, mostly(1..60_u32, [1, 900_000])),
        elasticity in mostly(0.5..6.0, [0.0, 10.0]),
        hidden: bool,
        drift in mostly(0.0..0.05, [0.0, 0.2]),
    ) -> Value {
        json!({
            "law": Law::NAMES[law], "mean": mean, "dispersion": dispersion, "low": low,
            "high": low + width, "elasticity": elasticity, "hidden": hidden, "drift": hidden.then_some(drift),
        })
    }
}

prop_compose! {
    fn product()(
        cost in mostly(10..900_u32, [0, 100_000_000]),
        price in mostly(0.1..20.0, [0.01, 1e6]),
        salvage in 0..=4_u32,
        quantity in mostly(0..60_u32, [0, 1_000_000]),
        lead in mostly(0..4_u32, [0, 1_000_000]),
        life in option::of(mostly(1..9_u32, [1, 1_000_000])),
        holding in mostly(0.0..0.1, [0.0, 1e6]),
        late in mostly(0.0..0.3, [0.0, 0.5]),
        demand in demand(),
    ) -> Value {
        json!({
            "cost_price": Cents(cost), "selling_price": price, "salvage": Cents(cost * salvage / 4),
            "quantity": quantity, "restock_lead_time": lead, "shelf_life": life,
            "holding_cost": holding, "late_chance": late, "demand": demand,
        })
    }
}

prop_compose! {
    fn news()(kind in 0..8_usize, first in 1..12_u32, days in 0..4_u32, factor in mostly(0.3..3.0, [0.0, 100.0])) -> Value {
        let is_offer = NewsKind::ALL[kind] == NewsKind::Offer;
        json!({
            "kind": NewsKind::NAMES[kind], "first_day": first, "last_day": first + days,
            "low": if is_offer { 0.7 } else { factor }, "chance": if is_offer { 1.0 } else { 0.7 },
        })
    }
}

prop_compose! {
    pub fn any_scenario()(
        steps in mostly(3..25_u32, [1, 10_000]),
        cash in mostly(0.0..2000.0, [0.0, 1e9]),
        target in mostly(10.0..2000.0, [0.01, 1e12]),
        (fee, rent) in (mostly(0.0..20.0, [0.0, 1e6]), mostly(0.0..60.0, [0.0, 1e6])),
        history in mostly(0..15_u32, [0, 365]),
        weekdays in vec(mostly(0.5..1.5, [0.0, 100.0]), 7),
        products in vec(product(), 1..9),
        news in vec(news(), 0..4),
    ) -> Value {
        let shop = json!({
            "max_steps": steps, "cash": cash, "profit_target": target, "delivery_fee": fee,
            "rent": rent, "history_days": history, "weekdays": weekdays, "news": news,
        });
        scenario(shop, &products)
    }
}

fn change() -> impl Strategy<Value = Change> {
    let units = || mostly(1..80_u32, [0, MAX_ORDER]);
    prop_oneof![
        4 => units().prop_map(Change::Order),
        2 => (units(), 0..40_u32).prop_map(|(low, more)| rule(low, low + more)),
        1 => Just(Change::Rule(None)),
        2 => mostly(1..1500_u32, [0, 1_000_000_000]).prop_map(|cents| Change::Price(Cents(cents))),
        1 => (0..3_usize).prop_map(|zone| Change::Zone(Zone::ALL[zone])),
    ]
}

fn worth(shop: &Shop) -> Money {
    shop.cash + shop.shelves.iter().map(Shelf::worth).sum()
}

/// Doubles hold cents exactly up to some billions of dollars, and no further.
fn assert_same(a: Money, b: Money, scale: f64) {
    let slack = if scale < 1e9 { 0.0 } else { scale * 1e-12 };
    assert!((a - b).dollars().abs() <= slack, "{a} is not {b}");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 400, rng_seed: RngSeed::Fixed(13), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn stock_money_and_rewards_add_up_and_a_refusal_changes_nothing(
        scenario in any_scenario(),
        days in vec(vec((0..9_usize, change()), 0..4), 25),
    ) {
        let mut game = setup(&scenario).reset(SEED);
        let (opening, mut rewards) = (game.shop.clone(), 0.0);
        for day in days {
            let before = game.clone();
            let changes: Vec<_> = day.iter().map(|(id, it)| (id % opening.shelves.len(), *it)).collect();
            let reward = play(&mut game, &changes).or_else(|_| {
                assert_eq!((&game.shop, &game.truth), (&before.shop, &before.truth));
                play(&mut game, &[])
            });
            let Ok(reward) = reward else { break };
            let shop = &game.shop;
            for (old, new) in before.shop.shelves.iter().zip(&shop.shelves) {
                let units = new.latest.units;
                let gone = units.sold + units.expired + units.leftover;
                prop_assert_eq!(u64::from(old.position()) + units.ordered, u64::from(new.position()) + gone);
                prop_assert!(units.sold <= u64::from(old.stock()) + units.delivered);
            }
            let turnover = shop.total.lines().map(|(_, amount)| amount.dollars().abs()).iter().sum::<f64>();
            let scale = turnover + worth(&opening).dollars();
            assert_same(shop.profit(), worth(shop) - worth(&opening), scale);
            assert_same(shop.cash, shop.cash.round_to_cents(), scale);
            rewards += reward;
            if rewards.abs() < 1e6 && reward.abs() < 1e6 && scale / opening.scenario.profit_ceiling.dollars() < 1e6 {
                prop_assert_eq!(six_decimals(rewards).clamp(0.0, 1.0), shop.status().score);
            }
            let observation = Grocery::observation(shop, &Grocery::TASKS[0].info, None);
            prop_assert!(observation["cumulative_profit"].is_number());
        }
    }

    #[test]
    fn a_scenario_that_is_written_reads_back_the_same(scenario in any_scenario()) {
        let written = Grocery::write_scenario(&setup(&scenario).config).unwrap();
        let mut notes = vec![];
        let again = Grocery::read_scenario(&written, &mut notes).unwrap();
        prop_assert_eq!((Grocery::write_scenario(&again), notes), (Some(written), vec![]));
    }

    #[test]
    fn all_players_meet_the_same_luck(seed in 0..1000_u32, order in 0..90_u32) {
        let seed = Seed::small(seed);
        let [idle, busy] = [0, order].map(|order| {
            let mut game = Setup::<Grocery>::find("season").unwrap().reset(seed);
            for _ in 0..5 {
                let decisions = Decisions(vec![rule(order, order).of(1), Change::Price(Cents(200 + order)).of(0)]);
                game.step(&decisions, seed).unwrap();
            }
            (1..=5).flat_map(|day| (1..12).map(move |id| (id, day))).map(|(id, day)| game.truth.wanted(id, day)).collect::<Vec<_>>()
        });
        prop_assert_eq!(idle, busy);
    }
}
