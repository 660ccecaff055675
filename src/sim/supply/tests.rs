use serde_json::json;

use super::*;
use crate::sim::{Setup, Wire};

fn open(task: &str) -> Supply {
    Setup::<Supply>::find(task).unwrap().reset(Seed::small(0))
}

#[test]
fn holding_and_stockouts_come_out_of_cash() {
    let mut supply = open("easy");
    supply.play_day(Order::default(), 10);
    assert_eq!((supply.cash(), supply.last_day.reward), (30_000 + 10 * 1200 - 40 * 2, 0.2));
    supply.play_day(Order::default(), 50);
    assert_eq!((supply.cash(), supply.last_day.reward), (41_920 + 40 * 1200 - 10 * 100, 0.8));
}

#[test]
fn an_order_beyond_the_cash_is_accepted_in_part() {
    let mut supply = open("easy");
    supply.play_day(Order { expedited: 10, standard: 100 }, 0);
    let seen = Supply::observation(&supply, Setup::<Supply>::find("easy").unwrap().task, None);
    assert_eq!(json!([seen["last_order_accepted"], seen["last_order_rejected"]]), json!([36, 74]));
    assert_eq!(seen["warehouse_status"][0]["incoming_shipments"], json!({"1": 26}));
    assert_eq!(supply.stock, 60);
}

#[test]
fn shipments_take_their_lead_time() {
    let mut supply = open("hard");
    let stocks =
        [Order { standard: 5, expedited: 1 }, Order::default(), Order::default(), Order::default()]
            .map(|order| {
                supply.play_day(order, 0);
                supply.stock
            });
    assert_eq!(stocks, [31, 31, 31, 36]);
}

#[test]
fn demand_depends_on_the_seed_alone_and_not_on_other_games() {
    let demands = |order: Order, is_interleaved: bool| {
        let (mut supply, mut other) = (open("medium"), open("medium"));
        let day = |_| {
            supply.step(&order, Seed::small(7)).unwrap();
            if is_interleaved {
                other.step(&order, Seed::small(8)).unwrap();
            }
            supply.last_day.demand
        };
        (0..DAYS).map(day).collect::<Vec<_>>()
    };
    let alone = demands(Order::default(), false);
    assert_eq!(alone, demands(Order { standard: 9, expedited: 3 }, true));
    assert!(
        alone.iter().enumerate().all(|(step, demand)| (*demand >= 35) == (9..17).contains(&step))
    );
}
