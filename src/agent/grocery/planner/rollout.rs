//! What one product earns over the coming days, on average over many futures.
//!
//! The oldest stock leaves first, so lots need not be kept apart. Two running totals are enough:
//! the units that have come, and the units that have gone. A day's waste is whatever came a shelf
//! life ago and has not gone yet.

use wide::f32x8;

use super::climb::climb;
use super::forecast::Forecast;
use super::futures::{Day, Futures};
use super::luck::{LANES, Luck};
use super::routine::{Schedule, TopUp};
use crate::sim::grocery::{Estimate, Item};
use crate::sim::{Cents, round};

/// The routine's levels are tuned in steps of this many standard deviations.
const LEVEL_STEP: f32 = 0.2;

/// How far the planner looks, in days on which it could order.
#[derive(Clone, Copy)]
pub struct Window {
    pub days: usize,
    /// The last days count for less and less, so that it does not matter where in a cycle of
    /// deliveries the window ends. It is 0 if the window reaches the end of the game.
    pub fade: usize,
    pub cycle: usize,
}

impl Window {
    pub fn new(cycle: usize, longest_lead_time: usize, days_left: usize) -> Self {
        let fade = cycle * 2_usize.div_ceil(cycle);
        let days = (2 * cycle).max(5) + fade;
        if days + longest_lead_time < days_left {
            Self { days, fade, cycle }
        } else {
            Self { days: days_left, fade: 0, cycle }
        }
    }

    /// How much `day` counts, among the days before `horizon`.
    pub fn weight(self, day: usize, horizon: usize) -> f64 {
        if self.fade == 0 { 1.0 } else { ((horizon - day) as f64 / self.fade as f64).min(1.0) }
    }
}

/// What is tried today. The forecast's price and the routine take over tomorrow.
#[derive(Clone, Copy)]
pub struct Trial {
    pub order: u32,
    pub price: Cents,
}

pub struct Rollout<'a> {
    pub forecast: &'a Forecast<'a>,
    means: Vec<Estimate>,
    futures: Futures,
    days: Vec<Fixed>,
    lead_time: usize,
    life: usize,
}

/// What is the same about a day in every future.
struct Fixed {
    mean: f32,
    weight: f32,
    /// What an offer saves on a unit ordered that day.
    saving: f32,
    /// The stock of this morning and the earlier orders that are due by then.
    promised: f32,
    /// How much of this morning's stock is past its last day by that night.
    stale: f32,
}

/// The routine's orders under one schedule.
pub struct Routine(Vec<Option<TopUp>>);

impl<'a> Rollout<'a> {
    pub fn new(forecast: &'a Forecast<'a>, window: Window, luck: &Luck) -> Self {
        let (shop, item @ Item { product, shelf, .. }) = (forecast.shop, forecast.item);
        let (lead_time, days_left) = (product.lead_time as usize, shop.days_left() as usize);
        let horizon = (window.days + lead_time).min(days_left);
        let means = forecast.days((horizon + window.cycle + 2).min(days_left));
        let fixed = |ahead: usize| {
            let day = shop.today() + ahead as u32;
            let stale =
                shelf.lots.iter().take_while(|lot| lot.last_day.is_some_and(|it| it <= day));
            Fixed {
                mean: means[ahead].mean as f32,
                weight: window.weight(ahead, horizon) as f32,
                saving: (product.cost_price.dollars() - shop.unit_cost(item, day).dollars()) as f32,
                promised: (shelf.stock() + shelf.due_by(day)) as f32,
                stale: stale.map(|lot| lot.quantity).sum::<u32>() as f32,
            }
        };
        let life = product.shelf_life.unwrap_or(u32::MAX / 2) as usize;
        let (days, decisive) =
            ((0..horizon).map(fixed).collect(), lead_time + window.cycle.min(life));
        let futures = Futures::draw(forecast, &means[..horizon], decisive, luck);
        Self { forecast, means, futures, days, lead_time, life }
    }

    /// The schedule's levels come from a rough formula, so they are tuned on the futures.
    pub fn routine(&self, schedule: Schedule) -> Routine {
        let top_ups = schedule.top_ups(self.forecast, &self.means, self.days.len());
        let shifted = |steps: i64| {
            let shift = |it: TopUp| TopUp {
                level: it.level + steps as f32 * LEVEL_STEP * it.deviation,
                ..it
            };
            Routine(top_ups.iter().map(|top_up| top_up.map(shift)).collect())
        };
        let worth = |steps| {
            let routine = shifted(steps);
            self.value(
                Trial { order: self.usual_order(&routine), price: self.forecast.price },
                &routine,
            )
        };
        shifted(if schedule.next.is_some() { climb(0, 1, -8..=8, worth).at } else { 0 })
    }

    /// What the routine itself would order today.
    pub fn usual_order(&self, routine: &Routine) -> u32 {
        let come: Vec<f32x8> = self.days.iter().map(|day| day.promised.into()).collect();
        let order =
            routine.0[0].map_or(f32x8::ZERO, |it| self.shortfall(it, 0, &come, f32x8::ZERO));
        round(order.to_array()[0].into()) as u32
    }

    /// The profit up to the horizon, before the delivery fees and the rent.
    pub fn value(&self, today: Trial, routine: &Routine) -> f64 {
        let rate = |price| self.forecast.rate(price).mean.max(f64::MIN_POSITIVE);
        let is_regular = today.price == self.forecast.price;
        let pull =
            if is_regular { 1.0 } else { (rate(today.price) / rate(self.forecast.price)).min(1e9) };
        let mut come = vec![f32x8::ZERO; self.days.len()];
        let batch = |future| -> f64 {
            let profits = self.play(future, (today, pull as f32), routine, &mut come);
            profits.to_array().map(f64::from).iter().sum()
        };
        self.futures.batches().map(batch).sum::<f64>()
            / (self.futures.batches().len() * LANES) as f64
    }

    /// `pull` is what today's price does to today's demand. `come` is room to work in: for each
    /// day, the units that have come by then, or are due to.
    fn play(
        &self,
        future: &[Day],
        (today, pull): (Trial, f32),
        routine: &Routine,
        come: &mut [f32x8],
    ) -> f32x8 {
        let product = self.forecast.item.product;
        let cost = product.cost_price.dollars() as f32;
        let (waste, holding) =
            ((cost - product.salvage.dollars() as f32).max(0.0), product.holding_cost as f32);
        let [first_margin, margin] =
            [today.price, self.forecast.price].map(|it| it.dollars() as f32 - cost);
        come.iter_mut().zip(&self.days).for_each(|(come, day)| *come = day.promised.into());
        let (mut ordered, mut gone) = (f32x8::splat(today.order as f32), f32x8::ZERO);
        let mut arrived = f32x8::splat(self.forecast.item.shelf.stock() as f32);
        let mut profit = ordered * self.days[0].saving;
        for (index, (day, luck)) in self.days.iter().zip(future).enumerate() {
            let due = index + self.lead_time;
            if due < come.len() {
                come[due] += ordered;
                if let Some(top_up) = routine.0[index].filter(|_| index > 0) {
                    let order = self.shortfall(top_up, index, come, gone);
                    (ordered, come[due]) = (ordered + order, come[due] + order);
                    profit += order * day.saving;
                }
            }
            arrived += luck.van * (come[index] - arrived);
            come[index] = arrived;
            let (wanted, margin) =
                if index == 0 { (luck.wanted * pull, first_margin) } else { (luck.wanted, margin) };
            let sold = wanted.fast_min(arrived - gone);
            let expired = (self.stale(index, come, index) - gone - sold).fast_max(f32x8::ZERO);
            gone += sold + expired;
            profit += (sold * margin - expired * waste - (arrived - gone) * holding) * day.weight;
        }
        let position = self.forecast.item.shelf.position() as f32;
        if self.days.len() == self.forecast.shop.days_left() as usize {
            return profit - (ordered + position - gone) * waste;
        }
        profit - self.cost_of_glut(position + today.order as f32 - gone, waste, holding)
    }

    /// How many units are past their last day on the night of `day`, sold or not. `come` is right
    /// up to the day `known`.
    fn stale(&self, day: usize, come: &[f32x8], known: usize) -> f32x8 {
        match (day + 1).checked_sub(self.life) {
            Some(arrival) => come[arrival.min(known)],
            None => self.days[day.min(self.days.len() - 1)].stale.into(),
        }
    }

    /// What to order on `day`, if demand is average until the order has been sold.
    fn shortfall(&self, top_up: TopUp, day: usize, come: &[f32x8], mut gone: f32x8) -> f32x8 {
        let (due, mut useful) = (day + self.lead_time, f32x8::ZERO);
        for later in day..top_up.until.min(come.len()) {
            let sold = (come[later.min(due)] - gone).fast_min(self.days[later].mean.into());
            gone =
                (gone + sold).fast_max(self.stale(later, come, due).fast_min(come[later.min(due)]));
            if later >= top_up.arrival {
                useful += sold;
            }
        }
        (top_up.level - useful - (come[due] - gone)).fast_max(f32x8::ZERO).round()
    }

    /// The holding and waste, after the horizon, of stock that is bought by today and still there.
    fn cost_of_glut(&self, left: f32x8, waste: f32, holding: f32) -> f32x8 {
        let last = (self.lead_time + self.life).min(self.forecast.shop.days_left() as usize);
        let days = last.saturating_sub(self.days.len()) as f32;
        let total: f32 = self.days.iter().map(|day| day.mean).sum();
        let daily = (total / self.days.len() as f32).max(1e-6);
        let left = left.fast_max(f32x8::ZERO);
        let sold = left.fast_min((daily * days).into());
        sold * sold * (holding / (2.0 * daily)) + (left - sold) * (waste + holding * days)
    }
}
