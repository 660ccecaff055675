//! The store's accounts as players read them.

use std::cmp::Reverse;

use super::{Item, Ledger, Store};
use crate::sim::printing::profit_against;
use crate::sim::wording::count;
use crate::sim::{Money, View};

/// The report names at most this many products, and only counts the rest.
const MAX_NAMED: usize = 3;

impl Store {
    /// The last day's accounts in whole cents. Its profit is the change in the printed total, so
    /// the receipts of a game add up to that total.
    pub fn printed_day(&self) -> Ledger {
        let before = self.printed(self.profit() - self.last_day.profit());
        with_profit(self.last_day, self.printed(self.profit()) - before)
    }

    /// The accounts of the whole game in whole cents.
    pub fn printed_totals(&self) -> Ledger {
        with_profit(self.all_days, self.printed(self.profit()))
    }

    /// What was sold and wasted, and for how long shelves were empty.
    pub fn stock_report(&self) -> String {
        let (all, end) = (&self.all_days, self.status());
        let mut text =
            format!("{} sold, {} thrown out.", count(all.units_sold, "unit"), all.units_expired);

        // Customers never pick a product that is out of stock, so `lost_sales` misses whole days.
        let mut empty: Vec<Item<'_>> =
            self.items().filter(|item| self.days_out_of_stock(*item) > 0).collect();
        if empty.is_empty() && all.lost_sales > 0 {
            let customers = count(all.lost_sales, "customer");
            text += &format!(" {customers} came for something that had run out.");
        }
        for place in 0..MAX_NAMED {
            let longest =
                (0..empty.len()).min_by_key(|index| Reverse(self.days_out_of_stock(empty[*index])));
            let Some(item) = longest.map(|index| empty.remove(index)) else { break };
            text += if place == 0 { " Out of stock: " } else { ", " };
            let days = count(self.days_out_of_stock(item), "day");
            text += &format!("{} for {days}", item.product.name);
            if empty.is_empty() {
                text += ".";
            }
        }
        if !empty.is_empty() {
            text += &format!(", and {}.", count(empty.len() as u32, "other product"));
        }

        if self.bare_days > 0 {
            text += &format!(" Every shelf was empty for {}.", count(self.bare_days, "day"));
        }
        if end.step < end.last_step {
            let days = count(end.last_step - end.step, "day");
            text += &format!(" The store closed {days} early, because every shelf was empty.");
        }
        text
    }

    /// The days after a classic product has expired do not count, since it cannot be ordered.
    fn days_out_of_stock(&self, item: Item<'_>) -> u32 {
        let expired = if self.is_expired(item) { self.step - item.product.expiry_step } else { 0 };
        u32::from(item.shelf.empty_days).saturating_sub(expired)
    }

    fn printed(&self, profit: Money) -> Money {
        profit_against(profit, self.scenario.profit_target)
    }
}

/// Holding is the only line with fractions of a cent, so it absorbs all of the rounding.
fn with_profit(ledger: Ledger, profit: Money) -> Ledger {
    Ledger { holding: ledger.holding + ledger.profit() - profit, ..ledger }
}
