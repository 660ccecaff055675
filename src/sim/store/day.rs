//! One day in the store, from opening to the night's deliveries.

use smallvec::smallvec;

use super::customers::PerProduct;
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
    /// Plays a day. `choose` is shown the store after the action, and counts for each product the
    /// customers who pick it.
    pub fn play_day(
        &mut self,
        action: Action,
        choose: impl FnOnce(&Self, &mut [u32]),
    ) -> Result<(), Refusal> {
        self.check(action)?;
        self.open_books();
        self.apply(action);

        let mut picks: PerProduct<u32> = smallvec![0; self.shelves.len()];
        choose(self, &mut picks);
        self.sell(&picks);

        self.step += 1;
        self.clear_shelves();
        self.receive_orders();
        self.all_days += self.last_day;
        let is_bare = || !self.shelves.iter().any(|shelf| shelf.is_active());
        self.done =
            self.step >= self.scenario.max_steps || (self.rules().is_classic() && is_bare());
        Ok(())
    }

    fn open_books(&mut self) {
        let holding = |item: Item<'_>| item.shelf.quantity as f64 * item.product.holding_cost();
        let holding = Money::nearest(self.items().map(holding).sum());
        self.last_day = Ledger { holding, ..Ledger::default() };
        for shelf in &mut self.shelves {
            shelf.last_day = Movement::default();
        }
    }

    /// Carries out an action that has passed [`Store::check`].
    pub(super) fn apply(&mut self, action: Action) {
        let Some(item) = action.product().and_then(|id| self.item(id)) else { return };
        match action {
            Action::Wait | Action::Discount(_, Discount::None) => {}
            Action::Discount(id, tier) => {
                let (price, appeal) = item.discounted(tier, self.rules());
                let shelf = &mut self.shelves[id.index()];
                (shelf.price, shelf.appeal, shelf.last_day.discount) = (price, appeal, tier);
                if !self.rules().is_classic() {
                    self.tie_markdown_to_first_lot(id);
                }
            }
            Action::Restock(id, size) => {
                let order = Order { units: size.units(), arrival_step: self.arrival_step(item) };
                self.last_day.restock =
                    item.product.order_charge(self.rules()).times(order.units.into());
                self.shelves[id.index()].order = Some(order);
            }
            Action::Place(id, zone) => {
                self.last_day.placement = PLACEMENT_FEE.into();
                self.shelves[id.index()].zone = zone;
            }
        }
    }

    fn tie_markdown_to_first_lot(&mut self, id: ProductId) {
        for (position, lot) in self.lots.iter_mut().filter(|lot| lot.product == id).enumerate() {
            lot.ends_markdown = position == 0;
        }
    }

    fn sell(&mut self, picks: &[u32]) {
        for lot in &mut self.lots {
            let shelf = &mut self.shelves[lot.product.index()];
            let units = lot.units.min((picks[lot.product.index()] - shelf.last_day.sold).into());
            lot.units -= units;
            shelf.quantity -= units;
            shelf.last_day.sold += units as u32;
        }

        let ledger = &mut self.last_day;
        for ((shelf, product), picks) in
            self.shelves.iter_mut().zip(&self.scenario.products).zip(picks)
        {
            let sold = shelf.last_day.sold;
            shelf.last_day.lost = picks - sold;
            ledger.revenue += shelf.price.times(sold.into());
            ledger.goods += product.cost_price.times(sold.into());
            ledger.units_sold += u64::from(sold);
            ledger.lost_sales += u64::from(shelf.last_day.lost);
        }
        let customers = u64::from(self.scenario.customers(self.step));
        ledger.walk_outs = customers.saturating_sub(ledger.units_sold + ledger.lost_sales);
    }

    /// Writes off what has expired, drops the lots that are gone, and ends the day's offers.
    fn clear_shelves(&mut self) {
        self.lots.retain(|lot| {
            if lot.units > 0 && lot.expiry_step > self.step {
                return true;
            }
            let product = &self.scenario.products[lot.product.index()];
            let shelf = &mut self.shelves[lot.product.index()];
            shelf.quantity -= lot.units;
            shelf.last_day.expired += lot.units;
            shelf.last_expiry_step = lot.expiry_step;
            self.last_day.waste += product.cost_price.times(lot.units);
            self.last_day.units_expired += lot.units;
            if lot.ends_markdown {
                (shelf.price, shelf.appeal) = (product.selling_price, 1.0);
            }
            false
        });
        if self.rules().is_classic() {
            for shelf in &mut self.shelves {
                shelf.appeal = 1.0;
            }
        }
    }

    fn receive_orders(&mut self) {
        for index in 0..self.shelves.len() {
            let is_due = |order: &mut Order| order.arrival_step <= self.step;
            if let Some(order) = self.shelves[index].order.take_if(is_due) {
                self.receive(ProductId(index as u16), order.units);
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
        let shelf = &mut self.shelves[id.index()];
        shelf.zone = zone;
        shelf.quantity += u64::from(units);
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
