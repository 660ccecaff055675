//! The accounts of a product or of the shop, for a day or for many.

use std::ops::AddAssign;

use crate::sim::Money;

/// Costs are positive. Only the shop's own ledger has delivery fees and rent.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ledger {
    pub revenue: Money,
    /// What written-off goods fetched.
    pub salvage: Money,
    /// The cost of what was sold.
    pub goods: Money,
    /// The cost of what expired.
    pub waste: Money,
    /// The cost of the stock and orders that were left when the game ended.
    pub leftover: Money,
    pub holding: Money,
    pub delivery_fees: Money,
    pub moves: Money,
    pub rent: Money,
    /// Paid for orders. This is cash turned into stock, and not yet a cost.
    pub purchases: Money,
    pub units: Units,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Units {
    /// On the shelf before the day's delivery. Over many days, their sum.
    pub opening: u64,
    pub ordered: u64,
    /// What a standing rule wanted to order, but had no cash for.
    pub unaffordable: u64,
    pub delivered: u64,
    /// Due, but not delivered.
    pub late: u64,
    pub sold: u64,
    pub expired: u64,
    pub leftover: u64,
}

impl Ledger {
    /// The income statement: income is positive, and costs are negative.
    pub fn lines(&self) -> [(&'static str, Money); 9] {
        [
            ("Sales", self.revenue),
            ("Cost of goods", -self.goods),
            ("Waste", -self.waste),
            ("Left at the end", -self.leftover),
            ("Salvage", self.salvage),
            ("Holding", -self.holding),
            ("Delivery fees", -self.delivery_fees),
            ("Moves", -self.moves),
            ("Rent", -self.rent),
        ]
    }

    pub fn profit(&self) -> Money {
        self.lines().into_iter().map(|(_, amount)| amount).sum()
    }
}

impl AddAssign<&Self> for Ledger {
    fn add_assign(&mut self, other: &Self) {
        self.revenue += other.revenue;
        self.salvage += other.salvage;
        self.goods += other.goods;
        self.waste += other.waste;
        self.leftover += other.leftover;
        self.holding += other.holding;
        self.delivery_fees += other.delivery_fees;
        self.moves += other.moves;
        self.rent += other.rent;
        self.purchases += other.purchases;
        let (units, more) = (&mut self.units, &other.units);
        units.opening += more.opening;
        units.ordered += more.ordered;
        units.unaffordable += more.unaffordable;
        units.delivered += more.delivered;
        units.late += more.late;
        units.sold += more.sold;
        units.expired += more.expired;
        units.leftover += more.leftover;
    }
}
