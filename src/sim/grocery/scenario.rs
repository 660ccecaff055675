//! The public facts of a shop, which stay the same all game.

use std::f64::consts::TAU;
use std::ops::RangeInclusive;
use std::sync::Arc;

use schemars::JsonSchema;
use serde::Serialize;

use super::{Lever, Outlook, weekday_of};
use crate::sim::{Cents, Currency, Money, Zone};

/// Whole weeks, so that a date falls on the same weekday every year.
pub const YEAR: u32 = 364;
/// A price may be at most this many times the list price.
const MAX_PRICE_RATIO: u32 = 10;

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub name: Option<String>,
    pub max_steps: u32,
    /// On the first morning.
    pub cash: Money,
    pub profit_target: Money,
    /// The profit that scores 1.
    pub profit_ceiling: Money,
    /// Paid once on any day with an order.
    pub delivery_fee: Cents,
    /// For one day.
    pub rent: Cents,
    pub history_days: u32,
    pub levers: Vec<Lever>,
    pub currency: Currency,
    /// How busy each day of the week is, from Monday.
    pub weekdays: [f64; 7],
    pub products: Vec<Product>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Product {
    pub name: Arc<str>,
    pub cost_price: Cents,
    pub list_price: Cents,
    /// The stock on the first morning.
    pub quantity: u32,
    /// The zone on the first morning. In a shop without zones, everything is in the aisle.
    pub zone: Zone,
    pub lead_time: u32,
    /// On how many days a lot can be sold. `None` if it keeps for ever.
    pub shelf_life: Option<u32>,
    /// In dollars, for a unit and a night.
    pub holding_cost: f64,
    /// What a unit fetches when it is written off.
    pub salvage: Cents,
    /// The chance that a delivery which is due is put off by a day.
    pub late_chance: f64,
    pub season: Option<Season>,
    /// The units on the shelf on each day of the history. `None` if there were always enough.
    pub history_stock: Option<u32>,
    /// If there are any, the price can only fall, and only to one of these. The highest first.
    pub sale_prices: Vec<Cents>,
    pub demand: Outlook,
}

/// A wave in demand that repeats each year.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Season {
    pub peak_day: u32,
    /// Demand is multiplied by exp(swing) on the peak day, and divided by it half a year later.
    pub swing: f64,
}

impl Scenario {
    pub fn allows(&self, lever: Lever) -> bool {
        self.levers.contains(&lever)
    }

    pub fn has_zones(&self) -> bool {
        self.allows(Lever::Place)
    }

    /// What the weekday and the season do to a product's demand. History is day 0 and below.
    pub fn rhythm(&self, product: &Product, day: i32) -> f64 {
        let season = product.season.map_or(1.0, |Season { peak_day, swing }| {
            let angle = TAU * (f64::from(day) - f64::from(peak_day)) / f64::from(YEAR);
            libm::exp(swing * libm::cos(angle))
        });
        self.weekdays[weekday_of(day)] * season
    }
}

impl Product {
    /// What a sale at the list price earns, in dollars.
    pub fn margin(&self) -> f64 {
        self.list_price.dollars() - self.cost_price.dollars()
    }

    pub fn highest_price(&self) -> Cents {
        Cents(self.list_price.0 * MAX_PRICE_RATIO)
    }

    /// Round prices are the rungs of a ladder, a few percent apart. Rung 0 is the list price.
    fn rung_height(&self) -> i64 {
        let most = self.list_price.0 / 25;
        let power = 10_u32.pow(most.max(1).ilog10());
        [5 * power, 2 * power].into_iter().find(|height| *height <= most).unwrap_or(power).into()
    }

    pub fn rungs(&self) -> RangeInclusive<i64> {
        let rung =
            |price: Cents| (i64::from(price.0) - i64::from(self.list_price.0)) / self.rung_height();
        rung(Cents(1))..=rung(self.highest_price())
    }

    /// The nearest one.
    pub fn rung_of(&self, price: Cents) -> i64 {
        let height = self.rung_height();
        (i64::from(price.0) - i64::from(self.list_price.0) + height / 2).div_euclid(height)
    }

    pub fn price_at(&self, rung: i64) -> Cents {
        let rung = rung.clamp(*self.rungs().start(), *self.rungs().end());
        Cents((i64::from(self.list_price.0) + rung * self.rung_height()) as u32)
    }

    /// How far `price` is above the list price: 0.2 for a fifth more.
    pub fn price_rise(&self, price: Cents) -> f64 {
        f64::from(price.0) / f64::from(self.list_price.0) - 1.0
    }

    /// The price that earns most from customers of this elasticity, in dollars, if nothing is
    /// wasted.
    pub fn ideal_price(&self, elasticity: f64) -> f64 {
        let price = self.cost_price.dollars() + self.list_price.dollars() / elasticity;
        price.min(self.highest_price().dollars())
    }
}
