//! The end screen's account of the whole game.

use leptos::prelude::*;

use crate::sim::store::Store;
use crate::sim::wording::count;
use crate::sim::{Money, Simulator};

pub fn where_the_money_went(store: &Store) -> impl IntoView + use<> {
    let ledger = store.all_days();
    let largest = ledger
        .costs()
        .iter()
        .fold(ledger.revenue.dollars(), |most, (_, cost)| most.max(cost.dollars()));
    let row = |name: &'static str, amount: Money| {
        let width = format!("{:.1}%", amount.dollars().abs() / largest.max(0.01) * 100.0);
        view! {
            <div class:cost={amount <= Money::ZERO}>
                <dt>{name}</dt>
                <dd><span class="meter"><i style:width=width /></span><span>{amount.to_string()}</span></dd>
            </div>
        }
    };
    view! {
        <div class="accounts">
            <h3>"Where the money went"</h3>
            <dl>
                {row("Sales", ledger.revenue)}
                {ledger.costs().map(|(name, cost)| row(name, -cost)).into_iter().collect_view()}
            </dl>
            <p class="aside">{remarks(store)}</p>
        </div>
    }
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
