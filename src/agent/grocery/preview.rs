//! What an owner could work out from the shop's own sales, before deciding.

use super::planner::Forecast;
use crate::sim::grocery::{Estimate, MAX_ORDER, Rule};
use crate::sim::round;

/// A range leaves out this share of the outcomes at each end.
const TAIL: f64 = 0.1;
/// An order is followed for at most this many days on the shelf.
const LONGEST_LOOK: u32 = 60;

/// What would become of the stock, if demand were steady.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fate {
    /// How many days, from today, would pass before the shelf was empty for good.
    pub days: u32,
    /// How many units of today's order would never be sold.
    pub unsold: f64,
}

/// A low and a high value.
pub fn likely_range(estimate: Estimate) -> [f64; 2] {
    [TAIL, 1.0 - TAIL].map(|share| estimate.quantile(share))
}

impl Forecast<'_> {
    /// For how many days the stock would last, with today's delivery, before it sold or expired.
    pub fn days_of_cover(&self) -> f64 {
        let shelf = self.item.shelf;
        let (today, due) = (self.shop.today(), shelf.due_by(self.shop.today()));
        let freshest = shelf.lots.last().and_then(|lot| Some(lot.last_day? + 1 - today));
        let keeps = if due > 0 { self.item.product.shelf_life } else { freshest };
        let days = f64::from(shelf.stock() + due) / self.daily(self.price).mean.max(1e-9);
        days.min(keeps.map_or(f64::MAX, f64::from))
    }

    /// The total demand on these days, with both the doubt about it and its chance.
    fn total(&self, days: &[Estimate]) -> Estimate {
        let sum = |of: &dyn Fn(&Estimate) -> f64| days.iter().map(of).sum::<f64>();
        let (doubt, chance) =
            (sum(&|day| day.variance.sqrt()), sum(&|day| self.belief.law.variance(day.mean)));
        Estimate { mean: sum(&|day| day.mean), variance: doubt * doubt + chance }
    }

    /// What becomes of the stock with an order of `quantity` today, if demand is low and if high.
    pub fn fates(&self, quantity: u32) -> [Fate; 2] {
        let (product, days_left) = (self.item.product, self.shop.days_left());
        let life = product.shelf_life.unwrap_or(u32::MAX).min(LONGEST_LOOK);
        let days = self.days((product.lead_time + life).min(days_left) as usize);
        let units = f64::from(self.item.shelf.position() + quantity);
        let selling_days = (units / self.daily(self.price).mean.max(1e-9)).ceil() as usize;
        let total = self.total(&days[..selling_days.max(1).min(days.len())]);
        likely_range(total).map(|demand| self.fate(quantity, &days, demand / total.mean.max(1e-9)))
    }

    fn fate(&self, quantity: u32, days: &[Estimate], factor: f64) -> Fate {
        let (product, shelf, today) = (self.item.product, self.item.shelf, self.shop.today());
        let last_day = |due: u32| product.shelf_life.map_or(u32::MAX, |life| due + life - 1);
        let on_shelf =
            shelf.lots.iter().map(|lot| (lot.quantity, today, lot.last_day.unwrap_or(u32::MAX)));
        let ordered = shelf.orders.iter().map(|order| (order.quantity, order.due_day));
        let coming = ordered
            .chain([(quantity, today + product.lead_time)])
            .map(|(units, due)| (units, due, last_day(due)));
        let mut lots: Vec<_> = on_shelf
            .chain(coming)
            .map(|(units, first, last)| (f64::from(units), first..=last))
            .collect();
        let mut selling_days = 0;
        for (day, mean) in (today..).zip(days) {
            let mut wanted = mean.mean * factor;
            for (units, _) in
                lots.iter_mut().filter(|(units, days)| *units > 0.0 && days.contains(&day))
            {
                let sold = units.min(wanted);
                (*units, wanted, selling_days) = (*units - sold, wanted - sold, day - today + 1);
            }
        }
        let end = last_day(today + product.lead_time).min(self.shop.scenario.max_steps);
        let unseen_days =
            (end + 1).saturating_sub(today + (days.len() as u32).max(product.lead_time));
        let later_sales = f64::from(unseen_days) * self.daily(self.price).mean * factor;
        Fate { days: selling_days, unsold: (lots[lots.len() - 1].0 - later_sales).max(0.0) }
    }

    /// Whether most of an order of `quantity` would still be unsold when the game ends.
    pub fn is_too_late_for(&self, quantity: u32) -> bool {
        let product = self.item.product;
        let is_near_the_end = product.lead_time + product.shelf_life.unwrap_or(u32::MAX).min(14)
            >= self.shop.days_left();
        let unsold = || self.fates(quantity).iter().map(|fate| fate.unsold / 2.0).sum::<f64>();
        quantity > 0 && is_near_the_end && unsold() > f64::from(quantity) / 2.0
    }

    /// What is expected to be wanted in `count` days, from the day that an order would come.
    pub fn demand_after_arrival(&self, count: u32) -> u32 {
        let lead_time = self.item.product.lead_time;
        let days = self.days((lead_time + count).min(self.shop.days_left()) as usize);
        (round(days.iter().skip(lead_time as usize).map(|day| day.mean).sum()) as u32)
            .min(MAX_ORDER)
    }

    /// The textbook's rule: reorder when stock would only just last the lead time and a day, and
    /// then order a few days' worth if it keeps.
    pub fn textbook_rule(&self) -> Rule {
        let (product, daily) = (self.item.product, self.daily(self.price));
        let life = product.shelf_life.unwrap_or(u32::MAX);
        let wait = self.total(&vec![daily; product.lead_time.min(LONGEST_LOOK) as usize + 1]);
        let safety = if life > 2 { 1.0 } else { 0.3 } * wait.variance.sqrt();
        let reorder_point = wait.mean + safety;
        let order_up_to = reorder_point + daily.mean * f64::from((life / 4).min(2));
        let [reorder_point, order_up_to] =
            [reorder_point, order_up_to].map(|it| (round(it) as u32).min(MAX_ORDER));
        Rule { reorder_point, order_up_to }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::sim::Simulator;
    use crate::sim::grocery::tests::open;

    #[test]
    fn an_order_sells_after_the_older_stock_and_only_while_it_keeps() {
        let game =
            open(json!({}), &[json!({"quantity": 25, "restock_lead_time": 1, "shelf_life": 3})]);
        let forecast = Forecast::of(game.view(), game.view().item(0));
        let fate = |quantity| forecast.fates(quantity).map(|fate| (fate.days, fate.unsold.round()));
        assert_eq!([fate(0), fate(15), fate(40)], [[(3, 0.0); 2], [(4, 0.0); 2], [(4, 25.0); 2]]);
        assert_eq!((forecast.days_of_cover(), forecast.demand_after_arrival(2)), (2.5, 20));
    }

    #[test]
    fn an_order_is_too_late_once_most_of_it_would_be_left_at_the_end() {
        let game =
            open(json!({"max_steps": 4}), &[json!({"quantity": 20, "restock_lead_time": 1})]);
        let forecast = Forecast::of(game.view(), game.view().item(0));
        assert_eq!(
            [0, 35, 45].map(|quantity| forecast.is_too_late_for(quantity)),
            [false, false, true]
        );
    }

    #[test]
    fn an_order_that_comes_after_the_end_is_never_sold() {
        let game = open(json!({"max_steps": 2}), &[json!({"restock_lead_time": 2})]);
        assert_eq!(Forecast::of(game.view(), game.view().item(0)).fates(7)[1].unsold, 7.0);
    }
}
