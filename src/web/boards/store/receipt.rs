//! The receipt for the last day.

use crate::sim::Currency;
use crate::sim::View;
use crate::sim::store::Store;
use crate::web::boards::common::accounts::Receipt;

pub fn day_receipt(store: &Store) -> Receipt {
    let ledger = store.printed_day();
    let remark = match (ledger.lost_sales, ledger.walk_outs) {
        (0, 0) => String::new(),
        (lost, 0) => format!("{lost} found none left"),
        (0, walked) => format!("{walked} bought nothing"),
        (lost, walked) => format!("{walked} bought nothing, {lost} found none"),
    };
    let sales = (format!("Sales × {}", ledger.units_sold), ledger.revenue);
    let lines = [sales].into_iter().chain(ledger.costs().map(|(name, cost)| (name.into(), -cost)));
    Receipt {
        heading: Receipt::heading_for(store.current_step()),
        remark,
        lines: lines.collect(),
        total: "Profit",
        currency: Currency::DOLLAR,
    }
}
