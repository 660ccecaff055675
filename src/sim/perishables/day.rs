//! One day: the decisions, the customers, and the night that ages every lot.

use super::{
    Decision, Decisions, Lot, Movement, NOISE, Perishables, Refusal, Totals, freshness, lift,
};
use crate::sim::{Money, View};

impl Perishables {
    pub fn cost_of(&self, decisions: &Decisions) -> Money {
        let cost = |decision: &Decision| match *decision {
            Decision::Reorder(product, units) => {
                self.range.products[product].cost.times(units.into())
            }
            _ => Money::ZERO,
        };
        decisions.0.iter().map(cost).sum()
    }

    /// If any decision is illegal, the whole day is refused.
    pub fn check(&self, decisions: &Decisions) -> Result<(), Refusal> {
        if self.is_over() {
            return Err(Refusal::GameOver);
        }
        for decision in &decisions.0 {
            let product = decision.product();
            let shelf = self.shelves.get(product).ok_or(Refusal::NoSuchProduct(product))?;
            let removals = || decisions.0.iter().filter(|other| *other == decision).count();
            if matches!(decision, Decision::Remove(_)) && removals() > shelf.lots.len() {
                return Err(Refusal::NothingToRemove(self.range.products[product].name));
            }
        }
        let (cost, budget) = (self.cost_of(decisions), self.budget());
        if cost > budget { Err(Refusal::OverBudget { cost, budget }) } else { Ok(()) }
    }

    /// Plays decisions that have passed [`Perishables::check`]. `chance` gives a number from 0 to 1
    /// for each product in turn.
    pub fn play_day(&mut self, decisions: &Decisions, mut chance: impl FnMut() -> f64) {
        self.last_day = Totals::default();
        self.shelves.iter_mut().for_each(|shelf| shelf.last_day = Movement::default());
        decisions.0.iter().for_each(|decision| self.apply(*decision));
        for product in 0..self.shelves.len() {
            self.sell(product, 1.0 + NOISE * (2.0 * chance() - 1.0));
            self.age(product);
        }
        self.all_days.add(&self.last_day);
        self.step += 1;
    }

    fn apply(&mut self, decision: Decision) {
        let (product, shelf) =
            (&self.range.products[decision.product()], &mut self.shelves[decision.product()]);
        match decision {
            Decision::Discount(_, percent) => shelf.last_day.discount = percent,
            Decision::Reorder(_, units) => {
                shelf.lots.push(Lot { units, days_left: product.shelf_life });
                self.last_day.spent += product.cost.times(units.into());
                self.last_day.stocked += f64::from(units);
            }
            Decision::Remove(product) => self.write_off_oldest(product),
        }
    }

    fn sell(&mut self, index: usize, noise: f64) {
        let (product, shelf) = (&self.range.products[index], &mut self.shelves[index]);
        let appeal = freshness(shelf.lots.first()) * lift(shelf.last_day.discount);
        let demand = (self.range.demand(index, self.step) * appeal * noise + 0.5) as u32;
        let mut wanted = demand;
        shelf.lots.retain(|lot| {
            let taken = wanted.min(lot.units);
            (wanted, lot.units) = (wanted - taken, lot.units - taken);
            lot.units > 0
        });
        let sold = demand - wanted;
        (shelf.last_day.sold, shelf.last_day.ran_out) = (sold, wanted > 0);
        self.last_day.revenue +=
            product.price.times(sold.into()).less_percent(shelf.last_day.discount);
        self.last_day.goods += product.cost.times(sold.into());
        self.last_day.stockouts += f64::from(wanted > 0);
    }

    fn age(&mut self, product: usize) {
        self.shelves[product].lots.iter_mut().for_each(|lot| lot.days_left -= 1);
        while self.shelves[product].lots.first().is_some_and(|lot| lot.days_left == 0) {
            self.write_off_oldest(product);
        }
    }

    fn write_off_oldest(&mut self, product: usize) {
        let units = self.shelves[product].lots.remove(0).units;
        self.shelves[product].last_day.wasted += units;
        self.last_day.wasted += f64::from(units);
        self.last_day.waste += self.range.products[product].cost.times(units.into());
    }
}
