//! One day in the shop: the morning's decisions, the trade, and the night.

use super::ledger::Units;
use super::{Decisions, Ledger, Order, Record, Refusal, Shop};
use crate::sim::{Money, PLACEMENT_FEE};

/// A shop that is in debt for this many nights in a row is bankrupt.
pub const NIGHTS_TO_BANKRUPTCY: u32 = 7;

/// What the world outside does to one product on one day.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    pub wanted: u32,
    pub has_van: bool,
}

impl Shop {
    /// The shop as it would open its doors: after these decisions and the standing rules. Its
    /// `latest` accounts are then this morning's.
    pub fn after(&self, decisions: &Decisions) -> Result<Self, Refusal> {
        let mut shop = self.clone();
        shop.decide(decisions).map(|()| shop)
    }

    pub(super) fn decide(&mut self, decisions: &Decisions) -> Result<(), Refusal> {
        let intents = self.check(decisions)?;
        self.latest = Ledger::default();
        for (id, intent) in intents.iter().enumerate() {
            let shelf = &mut self.shelves[id];
            let units = Units { opening: shelf.stock().into(), ..Units::default() };
            shelf.latest = Ledger { units, ..Ledger::default() };
            shelf.price = intent.price.unwrap_or(shelf.price);
            shelf.rule = intent.rule.unwrap_or(shelf.rule);
            if let Some(zone) = intent.zone {
                shelf.zone = zone;
                shelf.latest.moves = PLACEMENT_FEE.into();
                self.cash -= shelf.latest.moves;
            }
            self.order(id, intent.order);
        }
        for id in (0..intents.len()).filter(|id| intents[*id].order == 0) {
            self.follow_rule(id);
        }
        Ok(())
    }

    fn follow_rule(&mut self, id: usize) {
        let item = self.item(id);
        let Some(rule) = item.shelf.rule else { return };
        let wanted = rule.wants(item.shelf.position());
        let (cost, fee) = (self.unit_cost(item, self.today()), self.unpaid_fee());
        let bill = cost.times(wanted.into()) + fee;
        let is_affordable = bill == Money::ZERO || bill <= self.cash;
        let quantity = if is_affordable { wanted } else { (self.cash - fee).buys(cost) };
        self.shelves[id].latest.units.unaffordable = (wanted - quantity).into();
        self.order(id, quantity);
    }

    fn unpaid_fee(&self) -> Money {
        Money::from(self.scenario.delivery_fee) - self.latest.delivery_fees
    }

    fn order(&mut self, id: usize, quantity: u32) {
        if quantity == 0 {
            return;
        }
        let item = self.item(id);
        let (unit_cost, fee) = (self.unit_cost(item, self.today()), self.unpaid_fee());
        let due_day = self.today() + item.product.lead_time;
        let shelf = &mut self.shelves[id];
        shelf.add_order(Order { quantity, due_day, unit_cost });
        shelf.latest.units.ordered = quantity.into();
        shelf.latest.purchases = unit_cost.times(quantity.into());
        self.latest.delivery_fees += fee;
        self.cash -= shelf.latest.purchases + fee;
    }

    pub(super) fn trade(&mut self, visits: &[Visit]) {
        let day = self.today();
        let products = &self.scenario.products;
        for ((shelf, product), visit) in self.shelves.iter_mut().zip(products).zip(visits) {
            shelf.receive(product, day, visit.has_van);
            let sold = shelf.sell(visit.wanted);
            let left = Some(shelf.stock());
            self.diary.push(Record { price: shelf.price, zone: shelf.zone, sold, left });
            shelf.close(product, day);
            self.cash += shelf.latest.revenue + shelf.latest.salvage - shelf.latest.holding;
        }
        self.latest.rent = self.scenario.rent.into();
        self.cash -= self.latest.rent;
        self.nights_in_debt = if self.cash < Money::ZERO { self.nights_in_debt + 1 } else { 0 };
        self.is_bankrupt = self.nights_in_debt >= NIGHTS_TO_BANKRUPTCY;
        self.step = day;
        let is_last_night = self.days_left() == 0;
        for (shelf, product) in self.shelves.iter_mut().zip(products) {
            if is_last_night {
                let fetched = shelf.latest.salvage;
                shelf.sell_off(product);
                self.cash += shelf.latest.salvage - fetched;
            }
            shelf.total += &shelf.latest;
            self.latest += &shelf.latest;
        }
        self.total += &self.latest;
    }
}
