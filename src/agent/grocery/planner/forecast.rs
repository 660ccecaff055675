//! What a product is expected to sell, at one price and in one zone.

use crate::sim::grocery::{Belief, Effect, Estimate, Intent, Item, Lever, Shop};
use crate::sim::{Cents, Zone};

/// A layout and a regular price are chosen for the demand of about this many days.
const USUAL_DAYS: u32 = 14;

#[derive(Clone)]
pub struct Forecast<'a> {
    pub shop: &'a Shop,
    pub item: Item<'a>,
    pub belief: Belief,
    /// The price that is expected to hold from tomorrow.
    pub price: Cents,
    pub zone: Zone,
    /// The calendar's mean factor over the coming days.
    pub usual_calendar: f64,
}

impl<'a> Forecast<'a> {
    /// At the price and in the zone that the product has now.
    pub fn of(shop: &'a Shop, item: Item<'a>) -> Self {
        let days = USUAL_DAYS.min(shop.days_left()).max(1);
        let factors =
            (0..days).map(|ahead| shop.calendar(item, (shop.today() + ahead) as i32).mean);
        let usual_calendar = factors.sum::<f64>() / f64::from(days);
        let (price, zone) = (item.shelf.price, item.shelf.zone);
        Self { shop, item, belief: Belief::of(shop, item), price, zone, usual_calendar }
    }

    /// At the price and in the zone that it would have after `intent`.
    pub fn with(shop: &'a Shop, item: Item<'a>, intent: Intent) -> Self {
        let now = Self::of(shop, item);
        Self {
            price: intent.price.unwrap_or(now.price),
            zone: intent.zone.unwrap_or(now.zone),
            ..now
        }
    }

    /// Units a day at `price`, before the calendar.
    pub fn rate(&self, price: Cents) -> Estimate {
        let zone = Estimate::exactly(self.zone.multiplier());
        self.belief.rate(self.item.product.price_rise(price)).times(zone)
    }

    /// The mean demand on a usual one of the coming days.
    pub fn daily(&self, price: Cents) -> Estimate {
        self.rate(price).times(Estimate::exactly(self.usual_calendar))
    }

    /// The mean demand on each of the next `count` days, from today.
    pub fn days(&self, count: usize) -> Vec<Estimate> {
        let (rate, drift) = (self.rate(self.price), self.item.product.demand.drift());
        let day = |ahead: usize| {
            // The sales will show a drift in time, so only a week of it is a surprise.
            let drifted = Estimate { mean: 1.0, variance: drift * drift * ahead.min(7) as f64 };
            let calendar = self.shop.calendar(self.item, self.shop.today() as i32 + ahead as i32);
            rate.times(calendar).times(drifted)
        };
        (0..count).map(day).collect()
    }

    /// The chance that a strike stops deliveries, `ahead` days from today.
    pub fn strike_chance(&self, ahead: usize) -> f64 {
        let day = self.shop.today() as i32 + ahead as i32;
        let strikes =
            self.shop.news.iter().filter(|it| it.news.has(Effect::NoDeliveries, self.item.id, day));
        strikes.map(|strike| strike.chance()).fold(0.0, f64::max)
    }

    /// Whether an order placed today would come before the game ends.
    pub fn can_be_restocked(&self) -> bool {
        self.shop.scenario.allows(Lever::Restock)
            && self.item.product.lead_time < self.shop.days_left()
    }

    /// What a day's sales earn at `price`, if `rate` units are wanted on an ordinary day.
    pub fn daily_margin(&self, price: Cents, rate: f64) -> f64 {
        let Item { product, shelf, .. } = self.item;
        let wanted = rate * self.usual_calendar;
        if self.can_be_restocked() {
            return (price.dollars() - product.cost_price.dollars()) * wanted;
        }
        // No more will come, so the stock is shared out over the days that it can still be sold.
        let days = self.shop.days_left().min(product.shelf_life.unwrap_or(u32::MAX)).max(1);
        let share = f64::from(shelf.position()) / f64::from(days);
        (price.dollars() - product.salvage.dollars()) * wanted.min(share)
    }

    /// [`Forecast::daily_margin`] at the expected rate.
    pub fn margin_at(&self, price: Cents) -> f64 {
        self.daily_margin(price, self.rate(price).mean)
    }
}
