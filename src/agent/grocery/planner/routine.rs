//! The simple way of ordering that the planner expects to follow after today.
//!
//! Every few days it orders each product up to a level on the day of arrival. That level balances
//! the margin of a lost sale against holding and waste, for demand on a normal curve.

use super::forecast::Forecast;
use super::normal::Normal;
use crate::sim::grocery::Estimate;

const LONGEST_CYCLE: usize = 120;

/// The days on which orders are placed, counted from today.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Schedule {
    pub is_today: bool,
    /// The first after today, if there is one.
    pub next: Option<usize>,
    /// The days between the later ones.
    pub cycle: usize,
}

/// One order of the routine.
#[derive(Clone, Copy)]
pub struct TopUp {
    pub arrival: usize,
    /// It has to last until this morning.
    pub until: usize,
    /// The stock to have on arrival.
    pub level: f32,
    /// The standard deviation of the demand that it has to meet.
    pub deviation: f32,
}

impl Schedule {
    pub fn days(self, limit: usize) -> impl Iterator<Item = usize> {
        let later = (self.next.unwrap_or(limit)..limit).step_by(self.cycle);
        (self.is_today && limit > 0).then_some(0).into_iter().chain(later)
    }

    /// The day of the next order after `day`'s.
    fn after(self, day: usize) -> Option<usize> {
        if day == 0 { self.next } else { Some(day + self.cycle) }
    }

    /// The order, if any, on each day of the horizon. `means` may reach beyond it.
    pub fn top_ups(
        self,
        forecast: &Forecast<'_>,
        means: &[Estimate],
        horizon: usize,
    ) -> Vec<Option<TopUp>> {
        let (product, end) = (forecast.item.product, forecast.shop.days_left() as usize);
        let (lead_time, life) =
            (product.lead_time as usize, product.shelf_life.unwrap_or(u32::MAX));
        let arrival_of = |day: usize| {
            (day + lead_time..end).find(|day| forecast.strike_chance(*day) < 0.5).unwrap_or(end)
        };
        let mut top_ups = vec![None; horizon];
        for day in self.days(horizon.saturating_sub(lead_time)) {
            let arrival = arrival_of(day);
            let expiry = arrival.saturating_add(life as usize).min(end);
            let until = self.after(day).map_or(end, arrival_of).min(expiry).min(means.len());
            if arrival < until {
                let cover =
                    Cover::of(forecast, &means[day..], [arrival, until, expiry].map(|it| it - day));
                top_ups[day] = Some(TopUp {
                    arrival,
                    until,
                    level: cover.best_level() as f32,
                    deviation: cover.demand.deviation as f32,
                });
            }
        }
        top_ups
    }
}

/// How many days should pass between orders, for the delivery fee to be worth paying.
pub fn best_cycle(forecasts: &[Forecast<'_>], fee: f64, days_left: usize) -> usize {
    let usual: Vec<Estimate> = forecasts.iter().map(|it| it.daily(it.price)).collect();
    let daily_cost = |cycle: usize| {
        let each = forecasts.iter().zip(&usual).filter(|(it, _)| it.can_be_restocked());
        (fee + each.map(|(it, mean)| cost_of_cycle(it, *mean, cycle)).sum::<f64>()) / cycle as f64
    };
    let (mut cycle, mut cost) = (1, daily_cost(1));
    while fee > 0.0 && cycle < days_left.min(LONGEST_CYCLE) {
        match daily_cost(cycle + 1) {
            longer if longer < cost => (cycle, cost) = (cycle + 1, longer),
            _ => break,
        }
    }
    cycle
}

/// Holding, waste and lost margin, between two deliveries that are `cycle` days apart.
fn cost_of_cycle(forecast: &Forecast<'_>, mean: Estimate, cycle: usize) -> f64 {
    let product = forecast.item.product;
    let (arrival, life) = (
        product.lead_time as usize,
        product.shelf_life.unwrap_or(u32::MAX).min(forecast.shop.days_left()) as usize,
    );
    let days = cycle.min(life);
    let cover =
        Cover::of(forecast, &vec![mean; arrival + days], [arrival, arrival + days, arrival + life]);
    let holding = product.holding_cost * mean.mean * (days * (days - 1)) as f64 / 2.0;
    let bare_shelf = cover.margin * mean.mean * (cycle - days) as f64;
    cover.cost_at(cover.best_level()) + holding + bare_shelf
}

/// What is at stake in one delivery.
struct Cover {
    /// Until the next delivery.
    demand: Normal,
    /// Until this delivery expires.
    lifetime_demand: Normal,
    /// The cost of a unit too few, of a unit that outlasts the next delivery, and of one wasted.
    margin: f64,
    holding: f64,
    waste: f64,
}

impl Cover {
    /// `means` starts on the day of the order, and the three days are counted from there.
    fn of(
        forecast: &Forecast<'_>,
        means: &[Estimate],
        [arrival, until, expiry]: [usize; 3],
    ) -> Self {
        let (product, law) = (forecast.item.product, forecast.belief.law);
        let lateness = product.late_chance * means[arrival].mean * means[arrival].mean;
        // What sells during the wait matters only if old stock can still be there afterwards.
        let keeps = product.shelf_life.is_none_or(|life| life as usize > until - arrival);
        let demand_until = |end: usize| {
            let known = &means[arrival..end.min(means.len())];
            let stretch = (end - arrival) as f64 / known.len() as f64;
            let total = |of: &dyn Fn(&Estimate) -> f64| {
                let waiting: f64 = means[..arrival].iter().filter(|_| keeps).map(of).sum();
                waiting + stretch * known.iter().map(of).sum::<f64>()
            };
            let doubt = total(&|day| day.variance.sqrt());
            let variance = total(&|day| law.variance(day.mean)) + doubt * doubt + lateness;
            let mean = stretch * known.iter().map(|day| day.mean).sum::<f64>();
            Normal { mean, deviation: variance.sqrt().max(1e-3) }
        };
        let cost = product.cost_price.dollars();
        Self {
            demand: demand_until(until),
            lifetime_demand: demand_until(expiry),
            margin: (forecast.price.dollars() - cost).max(0.0),
            holding: product.holding_cost * (until - arrival) as f64,
            waste: (cost - product.salvage.dollars()).max(0.0),
        }
    }

    /// The level at which one more unit would gain as much as it would cost.
    fn best_level(&self) -> f64 {
        let Normal { mean, deviation } = self.demand;
        let (mut level, mut stride) = (mean, 2.0 * deviation);
        for _ in 0..8 {
            let unsold = self.demand.chance_below(level);
            let cost =
                self.holding * unsold + self.waste * self.lifetime_demand.chance_from_0_to(level);
            level += stride.copysign(self.margin * (1.0 - unsold) - cost);
            stride /= 2.0;
        }
        if self.margin > 0.0 { level.max(0.0) } else { 0.0 }
    }

    fn cost_at(&self, level: f64) -> f64 {
        let left = self.demand.left_of(level);
        self.margin * (left + self.demand.mean - level)
            + self.holding * left
            + self.waste * self.lifetime_demand.waste_of(level)
    }
}
