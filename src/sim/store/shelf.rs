//! The changing state of a product and its stock.

use super::{Discount, Product, ProductId, Zone};
use crate::sim::Cents;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shelf {
    pub price: Cents,
    /// How much the price multiplies the product's weight with customers.
    pub appeal: f64,
    /// The product's zone, or its last zone if it is out of stock.
    pub zone: Zone,
    /// These three are derived from the other fields, and cached because they are read so often.
    pub(super) pull: f64,
    pub(super) weight: f64,
    pub(super) holding_cost: f64,
    /// The units in all its lots.
    pub quantity: u64,
    /// The expiry of the last lot that was removed. It is reported while the shelf is empty.
    pub last_expiry_step: u32,
    pub order: Option<Order>,
    /// The number of days that began with no stock.
    pub(super) empty_days: u16,
    pub last_day: Movement,
}

/// What happened to one product in one day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    pub discount: Discount,
    pub sold: u32,
    /// Customers who picked it after it had run out.
    pub lost: u32,
    pub delivered: u32,
    pub expired: u64,
}

/// Stock on its way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order {
    pub units: u32,
    pub arrival_step: u32,
}

/// Units of one product that expire together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lot {
    pub product: ProductId,
    pub units: u64,
    pub expiry_step: u32,
    /// Market rules: the product's markdown ends when this lot is gone.
    pub ends_markdown: bool,
}

impl Shelf {
    pub(super) fn opening(product: &Product) -> Self {
        let pull = product.base_probability * product.zone.multiplier();
        Self {
            price: product.selling_price,
            appeal: 1.0,
            zone: product.zone,
            pull,
            weight: if product.quantity > 0 { pull } else { 0.0 },
            holding_cost: product.holding_cost(),
            quantity: product.quantity.into(),
            last_expiry_step: product.expiry_step,
            order: None,
            empty_days: 0,
            last_day: Movement::default(),
        }
    }

    pub(super) fn arrange(&mut self, product: &Product, zone: Zone, appeal: f64) {
        (self.zone, self.appeal) = (zone, appeal);
        self.pull = product.base_probability * zone.multiplier() * appeal;
        self.reweigh();
    }

    /// Call this whenever the shelf may have been emptied or refilled.
    pub(super) fn reweigh(&mut self) {
        self.weight = if self.is_active() { self.pull } else { 0.0 };
    }

    /// The units in stock, as a float.
    pub fn stock(&self) -> f64 {
        // A signed number converts in one instruction.
        self.quantity as i64 as f64
    }

    /// The units in stock and on order.
    pub fn supply(&self) -> f64 {
        self.stock() + f64::from(self.order.map_or(0, |order| order.units))
    }

    /// Whether customers can pick it.
    pub fn is_active(&self) -> bool {
        self.quantity > 0
    }
}

impl Lot {
    pub(super) fn new(product: ProductId, units: u64, expiry_step: u32) -> Self {
        Self { product, units, expiry_step, ends_markdown: false }
    }
}
