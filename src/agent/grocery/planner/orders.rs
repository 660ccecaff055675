//! Whether to have a delivery today, and how much of each product.

use super::climb::climb;
use super::forecast::Forecast;
use super::luck::{LANES, Luck};
use super::rollout::{Rollout, Trial, Window};
use super::routine::{Schedule, best_cycle};
use crate::sim::grocery::{MAX_ORDER, Outlook, Shop};
use crate::sim::{Cents, Money};

/// When cash is short, each order is weighed in this many slices.
const SLICES: u32 = 6;

/// The futures of every product, and the schedules that could be followed.
pub struct Orders<'a> {
    shop: &'a Shop,
    pub rollouts: Vec<Rollout<'a>>,
    window: Window,
    can_order: bool,
    /// How long the first order could be put off, if demand were average.
    days_to_spare: usize,
}

impl<'a> Orders<'a> {
    /// `budget` is the number of futures.
    pub fn new(
        shop: &'a Shop,
        forecasts: &'a [Forecast<'a>],
        can_order: bool,
        budget: u32,
    ) -> Self {
        let days_left = shop.days_left() as usize;
        let can_order = can_order && forecasts.iter().any(Forecast::can_be_restocked);
        let lead_times = forecasts.iter().map(|it| it.item.product.lead_time as usize);
        let window = if can_order {
            let cycle = best_cycle(forecasts, shop.scenario.delivery_fee.dollars(), days_left);
            Window::new(cycle, lead_times.max().unwrap_or(0), days_left)
        } else {
            Window::new(1, days_left.min(100), days_left)
        };
        // A small shop has the time for more futures, and no other products to even out an error.
        let futures = budget as usize * (8 / forecasts.len()).clamp(1, 4);
        let luck = Luck::new(shop.step, futures.max(LANES));
        let spare = |it: &Forecast<'_>| {
            let days = f64::from(it.item.shelf.position()) / it.daily(it.price).mean;
            (days as usize).saturating_sub(it.item.product.lead_time as usize)
        };
        let days_to_spare = forecasts.iter().map(spare).fold(window.cycle, usize::min);
        let rollouts = forecasts.iter().map(|it| Rollout::new(it, window, &luck)).collect();
        Self { shop, rollouts, window, can_order, days_to_spare }
    }

    /// The schedules worth comparing. On a tie, the earliest wins.
    fn schedules(&self) -> Vec<Schedule> {
        let cycle = self.window.cycle;
        let schedule = |is_today, next| Schedule { is_today, next, cycle };
        match (self.can_order, self.shop.scenario.delivery_fee.0) {
            (false, _) => vec![schedule(false, None)],
            (true, 0) => vec![schedule(true, Some(1))],
            (true, _) => self.follow_ups(false).chain([schedule(true, Some(cycle))]).collect(),
        }
    }

    /// What may follow a morning with or without a delivery.
    pub fn follow_ups(&self, is_today: bool) -> impl Iterator<Item = Schedule> {
        let cycle = self.window.cycle;
        let later = if is_today { cycle } else { self.days_to_spare };
        let nexts = [1].into_iter().chain(Some(later).filter(|day| *day > 1));
        let nexts = nexts.filter(|_| self.can_order).map(Some).chain([None]);
        nexts.map(move |next| Schedule { is_today, next, cycle })
    }

    pub fn best_schedule(&self) -> Schedule {
        let worth = |schedule: Schedule| {
            let each = self.rollouts.iter().map(|rollout| {
                let routine = rollout.routine(schedule);
                let order = rollout.usual_order(&routine);
                rollout.value(Trial { order, price: rollout.forecast.price }, &routine)
            });
            each.sum::<f64>() - self.fees(schedule)
        };
        let schedules = self.schedules();
        if let [only] = schedules[..] {
            return only;
        }
        let each = schedules.into_iter().map(|schedule| (schedule, worth(schedule)));
        each.min_by(|a, b| b.1.total_cmp(&a.1)).expect("there are several").0
    }

    pub fn fees(&self, schedule: Schedule) -> f64 {
        let lead_times = self.shop.items().map(|item| item.product.lead_time);
        let useful_days =
            self.shop.days_left().saturating_sub(lead_times.min().unwrap_or(0)) as usize;
        let horizon = self.window.days.min(useful_days.max(1));
        let deliveries: f64 =
            schedule.days(horizon).map(|day| self.window.weight(day, horizon)).sum();
        deliveries * self.shop.scenario.delivery_fee.dollars()
    }

    /// The best order of each product at today's `prices`, for at most `cash` with the fee.
    pub fn quantities(&self, schedule: Schedule, prices: &[Cents], cash: Money) -> Vec<u32> {
        let best = |(rollout, price)| {
            if schedule.is_today { best_order(rollout, schedule, price) } else { 0 }
        };
        let wanted: Vec<u32> = self.rollouts.iter().zip(prices.iter().copied()).map(best).collect();
        let mut cash = cash - self.shop.scenario.delivery_fee.into();
        let cost = |id: usize| self.shop.unit_cost(self.shop.item(id), self.shop.today());
        let bill: Money =
            wanted.iter().enumerate().map(|(id, it)| cost(id).times((*it).into())).sum();
        if bill <= cash {
            return wanted;
        }
        // Each dollar goes where it earns most for each day that it is tied up.
        let mut slices = vec![];
        for (id, rollout) in self.rollouts.iter().enumerate() {
            let routine = rollout.routine(schedule);
            let value = |order| rollout.value(Trial { order, price: prices[id] }, &routine);
            let (mut below, mut worth_below) = (0, value(0));
            for order in (1..=SLICES).map(|slice| wanted[id] * slice / SLICES) {
                let (worth, units) = (value(order), order - below);
                let spent = (cost(id).dollars() * f64::from(units)).max(1e-9);
                let days = f64::from(rollout.forecast.item.product.lead_time + 1);
                slices.push(((worth - worth_below) / spent / days, id, units));
                (below, worth_below) = (order, worth);
            }
        }
        slices.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut quantities = vec![0; wanted.len()];
        for (_, id, units) in slices {
            let units = units.min(cash.buys(cost(id)));
            quantities[id] += units;
            cash -= cost(id).times(units.into());
        }
        quantities
    }
}

fn best_order(rollout: &Rollout<'_>, schedule: Schedule, price: Cents) -> u32 {
    if !rollout.forecast.can_be_restocked() {
        return 0;
    }
    let room = MAX_ORDER.min(rollout.forecast.item.shelf.room());
    if let Some(order) = newsvendor(rollout.forecast, price) {
        return order.min(room);
    }
    let routine = rollout.routine(schedule);
    let value = |order| rollout.value(Trial { order: order as u32, price }, &routine);
    let usual = i64::from(rollout.usual_order(&routine));
    climb(usual, usual / 8, 0..=room.into(), value).at as u32
}

/// Goods that last one day and have a known demand need no search: stock up to the demand at which
/// one more unit is as likely to lose its cost as to earn its margin.
fn newsvendor(forecast: &Forecast<'_>, price: Cents) -> Option<u32> {
    let (shop, item) = (forecast.shop, forecast.item);
    let (product, lead_time) = (item.product, item.product.lead_time as usize);
    let is_sure = product.late_chance == 0.0 && forecast.strike_chance(lead_time) == 0.0;
    let is_known = matches!(product.demand, Outlook::Known(_));
    if product.shelf_life != Some(1) || !is_known || !is_sure {
        return None;
    }
    let price = if lead_time == 0 { price } else { forecast.price };
    let day = shop.today() + product.lead_time;
    let mean = forecast.rate(price).mean * shop.calendar(item, day as i32).mean;
    let cost = shop.unit_cost(item, shop.today());
    let [price, salvage, cost] = [price, product.salvage.min(cost), cost].map(Cents::dollars);
    let share = ((price - cost) / (price - salvage)).min(1.0 - 1e-6);
    let stock = if lead_time == 0 { item.shelf.stock() } else { 0 };
    let due =
        item.shelf.orders.iter().filter(|order| order.due_day == day).map(|order| order.quantity);
    let level = if price > cost { forecast.belief.law.draw(mean, share) } else { 0 };
    Some(level.saturating_sub(stock + due.sum::<u32>()))
}
