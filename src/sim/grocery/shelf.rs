//! One product's stock, from the order to the till or the bin.

use smallvec::SmallVec;

use super::{Ledger, Product, Rule};
use crate::sim::{Cents, Money, Zone};

#[derive(Clone, Debug, PartialEq)]
pub struct Shelf {
    pub price: Cents,
    pub zone: Zone,
    pub rule: Option<Rule>,
    /// The oldest first.
    pub lots: SmallVec<[Lot; 4]>,
    /// The earliest first.
    pub orders: SmallVec<[Order; 4]>,
    /// The units in all the lots and in all the orders, which are read many times a day.
    stock: u32,
    on_order: u32,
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
            lots: SmallVec::new(),
            orders: SmallVec::new(),
            stock: 0,
            on_order: 0,
            latest: Ledger::default(),
            total: Ledger::default(),
        };
        if product.quantity > 0 {
            shelf.put(product.quantity, product.cost_price, product, 1);
        }
        shelf
    }

    pub fn stock(&self) -> u32 {
        self.stock
    }

    pub fn on_order(&self) -> u32 {
        self.on_order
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

    pub(super) fn add_order(&mut self, order: Order) {
        self.on_order += order.quantity;
        self.orders.push(order);
    }

    fn put(&mut self, quantity: u32, unit_cost: Cents, product: &Product, day: u32) {
        self.stock += quantity;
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
        if !has_van {
            for order in self.orders.iter_mut().take_while(|order| order.due_day <= day) {
                order.due_day = day + 1;
                self.latest.units.late += u64::from(order.quantity);
            }
        }
        while self.orders.first().is_some_and(|order| order.due_day <= day) {
            let order = self.orders.remove(0);
            self.on_order -= order.quantity;
            self.put(order.quantity, order.unit_cost, product, day);
            self.latest.units.delivered += u64::from(order.quantity);
        }
    }

    /// Returns how many were sold.
    pub(super) fn sell(&mut self, wanted: u32) -> u32 {
        let mut sold = 0;
        while let Some(lot) = self.lots.first_mut() {
            let taken = lot.quantity.min(wanted - sold);
            sold += taken;
            lot.quantity -= taken;
            self.latest.goods += lot.unit_cost.times(taken.into());
            if lot.quantity > 0 {
                break;
            }
            self.lots.remove(0);
        }
        self.stock -= sold;
        self.latest.revenue = self.price.times(sold.into());
        self.latest.units.sold = sold.into();
        sold
    }

    /// Writes off what expires tonight, and charges for keeping the rest.
    pub(super) fn close(&mut self, product: &Product, day: u32) {
        while self.lots.first().is_some_and(|lot| lot.last_day.is_some_and(|last| last <= day)) {
            let Lot { quantity, unit_cost, .. } = self.lots.remove(0);
            self.stock -= quantity;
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
        (self.stock, self.on_order) = (0, 0);
    }
}

/// Never more than was paid, or goods on offer could be bought only to be thrown away.
fn salvage(product: &Product, quantity: u32, unit_cost: Cents) -> Money {
    product.salvage.min(unit_cost).times(quantity.into())
}
