//! The supply chain's cash flow, as the receipt and the end screen list it.

use crate::sim::Currency;
use crate::sim::Money;
use crate::sim::supply::{Ledger, Supply};
use crate::web::boards::common::accounts::Receipt;

pub fn lines(ledger: &Ledger) -> [(&'static str, Money); 4] {
    ledger.lines().map(|(name, dollars)| (name, Money::whole(dollars)))
}

pub fn day_receipt(supply: &Supply) -> Receipt {
    let day = &supply.last_day;
    let remark = if supply.step > 0 {
        format!("{} of {} served", day.sold, day.demand)
    } else {
        String::new()
    };
    Receipt {
        heading: Receipt::heading_for(supply.step),
        remark,
        lines: lines(day).map(|(name, amount)| (name.into(), amount)).into(),
        total: "Cash flow",
        currency: Currency::DOLLAR,
    }
}
