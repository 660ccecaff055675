//! The end screen's account of the whole game.

use leptos::prelude::*;

use crate::sim::Simulator;
use crate::sim::store::Store;
use crate::sim::wording::count;
use crate::web::accounts;

pub fn where_the_money_went(store: &Store) -> AnyView {
    let ledger = store.all_days();
    let lines: Vec<_> = [("Sales", ledger.revenue)]
        .into_iter()
        .chain(ledger.costs().map(|(name, cost)| (name, -cost)))
        .collect();
    accounts::summary("Where the money went", accounts::money_bars(&lines), remarks(store))
}

fn remarks(store: &Store) -> String {
    let (ledger, end) = (store.all_days(), store.standing());
    let mut text =
        format!("{} sold, {} thrown out.", count(ledger.units_sold, "unit"), ledger.units_expired);
    if ledger.lost_sales > 0 {
        text += &format!(
            " {} came for something that had run out.",
            count(ledger.lost_sales, "customer")
        );
    }
    if end.step < end.last_step {
        text += &format!(
            " Bare shelves closed the store {} early.",
            count(end.last_step - end.step, "day")
        );
    }
    text
}
