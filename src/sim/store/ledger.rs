//! Where the money came from and went.

use std::ops::AddAssign;

use crate::sim::Money;

/// The accounts of one day, or of many added up. Costs are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ledger {
    pub revenue: Money,
    /// The cost price of what was sold.
    pub goods: Money,
    pub holding: Money,
    pub restock: Money,
    pub placement: Money,
    /// The cost price of what expired.
    pub waste: Money,
    pub units_sold: u64,
    pub units_expired: u64,
    pub lost_sales: u64,
    pub walk_outs: u64,
}

impl Ledger {
    /// Each cost, under the name that players see.
    pub fn costs(&self) -> [(&'static str, Money); 5] {
        [
            ("Cost of goods", self.goods),
            ("Holding", self.holding),
            ("Orders", self.restock),
            ("Moves", self.placement),
            ("Waste", self.waste),
        ]
    }

    /// Income first, and then each cost as a negative amount.
    pub fn lines(&self) -> Vec<(&'static str, Money)> {
        let costs = self.costs().map(|(name, cost)| (name, -cost));
        [("Sales", self.revenue)].into_iter().chain(costs).collect()
    }

    pub fn profit(&self) -> Money {
        self.revenue - self.costs().into_iter().map(|(_, cost)| cost).sum()
    }
}

impl AddAssign for Ledger {
    fn add_assign(&mut self, day: Self) {
        self.revenue += day.revenue;
        self.goods += day.goods;
        self.holding += day.holding;
        self.restock += day.restock;
        self.placement += day.placement;
        self.waste += day.waste;
        self.units_sold += day.units_sold;
        self.units_expired += day.units_expired;
        self.lost_sales += day.lost_sales;
        self.walk_outs += day.walk_outs;
    }
}
