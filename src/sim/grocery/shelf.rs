//! One product's stock, from the order to the till or the bin.

use super::{Ledger, Product, Rule};
use crate::sim::{Cents, Money, Zone};

#[derive(Clone, Debug, PartialEq)]
pub struct Shelf {
    pub price: Cents,
    pub zone: Zone,
    pub rule: Option<Rule>,
    /// The oldest first.
    pub lots: Vec<Lot>,
    /// The earliest first.
    pub orders: Vec<Order>,
    /// The latest day's accounts.
    pub latest: Ledger,
    pub total: Ledger,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lot {
    pub quantity: u32,
    /// The last day on which it can be sold.
    pub last_day: Option<u32>,
    pub unit_cost: Cents,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub quantity: u32,
    pub due_day: u32,
    pub unit_cost: Cents,
}

impl Shelf {
    pub(super) fn new(product: &Product) -> Self {
        let mut shelf = Self {
            price: product.list_price,
            zone: product.zone,
            rule: None,
            lots: vec![],
            orders: vec![],
            latest: Ledger::default(),
            total: Ledger::default(),
        };
        if product.quantity > 0 {
            shelf.put(product.quantity, product.cost_price, product, 1);
        }
        shelf
    }

    pub fn stock(&self) -> u32 {
        self.lots.iter().map(|lot| lot.quantity).sum()
    }

    pub fn on_order(&self) -> u32 {
        self.orders.iter().map(|order| order.quantity).sum()
    }

    /// The units that should arrive by `day`.
    pub fn due_by(&self, day: u32) -> u32 {
        self.orders
            .iter()
            .take_while(|order| order.due_day <= day)
            .map(|order| order.quantity)
            .sum()
    }

    /// Stock plus orders, which is what a standing rule looks at.
    pub fn position(&self) -> u32 {
        self.stock() + self.on_order()
    }

    /// What the stock and the orders cost.
    pub fn worth(&self) -> Money {
        self.holdings().map(|(quantity, cost)| cost.times(quantity.into())).sum()
    }

    /// The quantity and unit cost of each lot and each order.
    fn holdings(&self) -> impl Iterator<Item = (u32, Cents)> {
        let lots = self.lots.iter().map(|lot| (lot.quantity, lot.unit_cost));
        lots.chain(self.orders.iter().map(|order| (order.quantity, order.unit_cost)))
    }

    fn put(&mut self, quantity: u32, unit_cost: Cents, product: &Product, day: u32) {
        let last_day = product.shelf_life.map(|days| day + days - 1);
        match self.lots.last_mut() {
            Some(lot) if (lot.last_day, lot.unit_cost) == (last_day, unit_cost) => {
                lot.quantity += quantity;
            }
            _ => self.lots.push(Lot { quantity, last_day, unit_cost }),
        }
    }

    /// Shelves the orders that are due, or puts them off by a day if the van does not come.
    pub(super) fn receive(&mut self, product: &Product, day: u32, has_van: bool) {
        let due = self.orders.partition_point(|order| order.due_day <= day);
        if !has_van {
            for order in &mut self.orders[..due] {
                order.due_day = day + 1;
                self.latest.units.late += u64::from(order.quantity);
            }
            return;
        }
        for index in 0..due {
            let order = self.orders[index];
            self.put(order.quantity, order.unit_cost, product, day);
            self.latest.units.delivered += u64::from(order.quantity);
        }
        self.orders.drain(..due);
    }

    /// Returns how many were sold.
    pub(super) fn sell(&mut self, wanted: u32) -> u32 {
        let mut sold = 0;
        self.lots.retain_mut(|lot| {
            let taken = lot.quantity.min(wanted - sold);
            sold += taken;
            lot.quantity -= taken;
            self.latest.goods += lot.unit_cost.times(taken.into());
            lot.quantity > 0
        });
        self.latest.revenue = self.price.times(sold.into());
        self.latest.units.sold = sold.into();
        sold
    }

    /// Writes off what expires tonight, and charges for keeping the rest.
    pub(super) fn close(&mut self, product: &Product, day: u32) {
        let old = self.lots.partition_point(|lot| lot.last_day.is_some_and(|last| last <= day));
        for Lot { quantity, unit_cost, .. } in self.lots.drain(..old) {
            self.latest.units.expired += u64::from(quantity);
            self.latest.waste += unit_cost.times(quantity.into());
            self.latest.salvage += salvage(product, quantity, unit_cost);
        }
        let holding = product.holding_cost * f64::from(self.stock());
        self.latest.holding = Money::nearest(holding).round_to_cents();
    }

    /// Writes off all stock and orders.
    pub(super) fn sell_off(&mut self, product: &Product) {
        let fetched =
            self.holdings().map(|(quantity, cost)| salvage(product, quantity, cost)).sum();
        self.latest.salvage += fetched;
        self.latest.leftover = self.worth();
        self.latest.units.leftover = self.position().into();
        self.lots.clear();
        self.orders.clear();
    }
}

/// Never more than was paid, or goods on offer could be bought only to be thrown away.
fn salvage(product: &Product, quantity: u32, unit_cost: Cents) -> Money {
    product.salvage.min(unit_cost).times(quantity.into())
}
