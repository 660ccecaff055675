//! One product on one day, as a row of the exported books.

use serde::Serialize;

use super::{Cents, Money};

/// A figure that a simulator does not have, or does not know yet, is `None`.
#[derive(Default, Serialize)]
pub struct SalesRow {
    /// From 1. The days before the game are 0 and below.
    pub day: i32,
    pub product: String,
    pub price: Cents,
    pub zone: Option<u8>,
    /// Before the day's delivery.
    pub opening_stock: Option<u64>,
    pub delivered: Option<u64>,
    pub ordered: Option<u64>,
    pub sold: u64,
    pub expired: Option<u64>,
    pub revenue: Money,
    pub cost_of_goods: Money,
    pub waste_cost: Option<Money>,
    pub salvage: Option<Money>,
    pub holding_cost: Option<Money>,
    pub order_cost: Option<Money>,
    pub move_cost: Option<Money>,
    /// These two belong to the whole shop, so only each day's first row has them.
    pub shop_delivery_fee: Option<Money>,
    pub shop_rent: Option<Money>,
    pub demand: Option<u32>,
}

/// One step of a game, and the game as it stands now.
pub struct Day<'a, View, Action> {
    pub before: &'a View,
    pub action: &'a Action,
    pub after: &'a View,
    pub latest: &'a View,
}
