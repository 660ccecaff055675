//! One day in the store, from opening to the night's deliveries.

use super::customers::zeros;
use super::shelf::Movement;
use super::{
    Action, Discount, Item, Ledger, Lot, Order, PLACEMENT_FEE, ProductId, Refusal, Rules, Store,
    Zone,
};
use crate::sim::{Cents, Money};

impl Item<'_> {
    /// The price after a discount, and its appeal on the day.
    pub(super) fn discounted(self, tier: Discount, rules: Rules) -> (Cents, f64) {
        let price = tier.applied_to(self.shelf.price);
        let appeal = if rules.is_classic() {
            1.0 + f64::from(tier.percent()) / 100.0
        } else {
            libm::pow(
                self.product.selling_price.dollars() / price.dollars(),
                self.product.elasticity,
            )
        };
        (price, appeal)
    }
}

impl Store {
    /// Plays a day. `choose` gets the store after the action, and fills in how many customers pick
    /// each product.
    pub fn play_day(
        &mut self,
        action: Action,
        choose: impl FnOnce(&Self, &mut [u32]),
    ) -> Result<(), Refusal> {
        self.check(action)?;
        let holding = self.shelves.iter().map(|shelf| shelf.stock() * shelf.holding_cost);
        let holding = Money::nearest(holding.sum());
        self.last_day = Ledger { holding, ..Ledger::default() };
        self.bare_days += u32::from(self.lots.is_empty());
        self.apply(action);

        let mut picks = zeros(self.shelves.len());
        choose(self, &mut picks);
        self.sell(&picks);
        if let Action::Discount(id, tier) = action {
            self.end_offer(id, tier);
        }

        self.step += 1;
        self.clear_lots(&mut picks);
        if self.next_arrival <= self.step {
            self.receive_orders();
        }
        self.all_days += self.last_day;
        self.done = self.step >= self.scenario.max_steps
            || (self.rules().is_classic() && self.lots.is_empty());
        Ok(())
    }

    /// Carries out an action that has passed [`Store::check`].
    pub(super) fn apply(&mut self, action: Action) {
        let Some(item) = action.product().and_then(|id| self.item(id)) else { return };
        match action {
            Action::Wait | Action::Discount(_, Discount::None) => {}
            Action::Discount(id, tier) => {
                let (price, appeal) = item.discounted(tier, self.rules());
                let shelf = &mut self.shelves[id.index()];
                shelf.price = price;
                shelf.arrange(&self.scenario.products[id.index()], shelf.zone, appeal);
                if !self.rules().is_classic() {
                    self.tie_markdown_to_first_lot(id);
                }
            }
            Action::Restock(id, size) => {
                let order = Order { units: size.units(), arrival_step: self.arrival_step(item) };
                self.last_day.restock =
                    item.product.order_charge(self.rules()).times(order.units.into());
                self.shelves[id.index()].order = Some(order);
                self.next_arrival = self.next_arrival.min(order.arrival_step);
            }
            Action::Place(id, zone) => {
                self.last_day.placement = PLACEMENT_FEE.into();
                self.place(id, zone);
            }
        }
    }

    fn place(&mut self, id: ProductId, zone: Zone) {
        let shelf = &mut self.shelves[id.index()];
        shelf.arrange(&self.scenario.products[id.index()], zone, shelf.appeal);
    }

    fn tie_markdown_to_first_lot(&mut self, id: ProductId) {
        for (position, lot) in self.lots.iter_mut().filter(|lot| lot.product == id).enumerate() {
            lot.ends_markdown = position == 0;
        }
    }

    fn sell(&mut self, picks: &[u32]) {
        let (mut revenue, mut goods, mut units_sold, mut picked) = (0_i64, 0_i64, 0, 0);
        for ((shelf, product), &picks) in
            self.shelves.iter_mut().zip(&self.scenario.products).zip(picks)
        {
            let sold = shelf.quantity.min(picks.into()) as u32;
            shelf.empty_days += u16::from(!shelf.is_active());
            shelf.quantity -= u64::from(sold);
            shelf.last_day = Movement { sold, lost: picks - sold, ..Movement::default() };
            revenue += i64::from(shelf.price.0) * i64::from(sold);
            goods += i64::from(product.cost_price.0) * i64::from(sold);
            (units_sold, picked) = (units_sold + sold, picked + picks);
        }
        let ledger = &mut self.last_day;
        (ledger.revenue, ledger.goods) = (Money::cents(revenue), Money::cents(goods));
        (ledger.units_sold, ledger.lost_sales) = (units_sold.into(), (picked - units_sold).into());
        ledger.walk_outs = self.scenario.customers(self.step).saturating_sub(picked).into();
    }

    /// A classic discount draws customers only on its own day.
    fn end_offer(&mut self, id: ProductId, tier: Discount) {
        let shelf = &mut self.shelves[id.index()];
        shelf.last_day.discount = tier;
        if self.scenario.rules.is_classic() {
            shelf.arrange(&self.scenario.products[id.index()], shelf.zone, 1.0);
        }
    }

    /// Takes the day's `picks` out of the lots, writes off expired stock, and drops empty lots.
    fn clear_lots(&mut self, picks: &mut [u32]) {
        for lot in &mut self.lots {
            let wanted = &mut picks[lot.product.index()];
            let sold = lot.units.min((*wanted).into());
            (lot.units, *wanted) = (lot.units - sold, *wanted - sold as u32);
        }
        self.lots.retain(|lot| {
            if lot.units > 0 && lot.expiry_step > self.step {
                return true;
            }
            let product = &self.scenario.products[lot.product.index()];
            let shelf = &mut self.shelves[lot.product.index()];
            shelf.quantity -= lot.units;
            shelf.reweigh();
            shelf.last_day.expired += lot.units;
            shelf.last_expiry_step = lot.expiry_step;
            self.last_day.waste += product.cost_price.times(lot.units);
            self.last_day.units_expired += lot.units;
            if lot.ends_markdown {
                shelf.price = product.selling_price;
                shelf.arrange(product, shelf.zone, 1.0);
            }
            false
        });
    }

    fn receive_orders(&mut self) {
        self.next_arrival = u32::MAX;
        for index in 0..self.shelves.len() {
            let Some(order) = self.shelves[index].order else { continue };
            if order.arrival_step <= self.step {
                self.shelves[index].order = None;
                self.receive(ProductId(index as u16), order.units);
            } else {
                self.next_arrival = self.next_arrival.min(order.arrival_step);
            }
        }
    }

    fn receive(&mut self, id: ProductId, units: u32) {
        let Some(item) = self.item(id) else { return };
        let expiry_step = item.product.delivery_expiry(self.rules(), self.step);
        let zone = if self.holds_place(item) {
            item.shelf.zone
        } else {
            let has_room = |zone: &Zone| *zone >= item.shelf.zone && self.has_room(*zone);
            Zone::ALL.into_iter().find(has_room).unwrap_or(Zone::Back)
        };
        self.place(id, zone);
        let shelf = &mut self.shelves[id.index()];
        shelf.quantity += u64::from(units);
        shelf.reweigh();
        shelf.last_day.delivered = units;

        // All of a classic product's stock is one lot.
        let is_classic = self.rules().is_classic();
        if let Some(lot) = self.lots.iter_mut().find(|lot| is_classic && lot.product == id) {
            lot.units += u64::from(units);
        } else {
            let position = self.lots.partition_point(|lot| lot.expiry_step <= expiry_step);
            self.lots.insert(position, Lot::new(id, units.into(), expiry_step));
        }
    }
}
