//! What to charge: as a rule, and today.

use std::ops::RangeInclusive;

use super::clearance;
use super::climb::climb;
use super::forecast::Forecast;
use super::rollout::{Rollout, Routine, Trial};
use crate::sim::Cents;
use crate::sim::grocery::{Guess, Outlook};

/// A price is changed only for a gain of this share of a day's margin. A smaller one may be chance.
const WORTH_CHANGING: f64 = 0.05;
/// A trial of a price is taken to last this long.
const TRIAL_DAYS: f64 = 3.0;
/// Part of what a trial teaches would soon be learned without it.
const LESSON_SHARE: f64 = 0.5;

/// Where demand is hidden, a price is at most this far below and above those that have been tried.
/// Further out, the expected sales rest on the least likely guesses.
const BOLDEST_STEPS: [f64; 2] = [0.85, 1.25];

/// The best of the round prices that the planner dares to charge, by some measure.
fn best_price(
    forecast: &Forecast<'_>,
    start: Cents,
    measure: impl Fn(Cents) -> f64,
) -> (Cents, f64) {
    let product = forecast.item.product;
    let worth = |rung| measure(product.price_at(rung));
    let peak = climb(product.rung_of(start), 2, trusted_rungs(forecast), worth);
    (product.price_at(peak.at), peak.value)
}

fn trusted_rungs(&Forecast { shop, item, .. }: &Forecast<'_>) -> RangeInclusive<i64> {
    let product = item.product;
    if matches!(product.demand, Outlook::Known(_)) {
        return product.rungs();
    }
    let (mut lowest, mut highest) = (product.list_price, product.list_price);
    for record in shop.past_days(90).map(|day| shop.record(item, day)).filter(|it| it.sold > 0) {
        highest = highest.max(record.price);
        // A low price that sold out has shown little.
        lowest = if record.is_sold_out() { lowest } else { lowest.min(record.price) };
    }
    let rung = |price: Cents, step: f64| product.rung_of(Cents::nearest(price.dollars() * step));
    rung(lowest, BOLDEST_STEPS[0])..=rung(highest, BOLDEST_STEPS[1])
}

/// The price that earns most in the long run, on what is known.
pub fn regular_price(forecast: &Forecast<'_>) -> Cents {
    if let Some(ladder) = forecast.item.ladder() {
        return clearance::best_price(forecast, &ladder);
    }
    let worth = |price| forecast.margin_at(price);
    let now = forecast.item.shelf.price;
    let start = now.min(Cents(2 * forecast.item.product.list_price.0));
    let (best, margin) = best_price(forecast, start, worth);
    let is_trusted = trusted_rungs(forecast).contains(&forecast.item.product.rung_of(now));
    let is_as_good = margin - worth(now) <= WORTH_CHANGING * margin.abs() / 2.0;
    if is_trusted && is_as_good { now } else { best }
}

/// Today's price may differ from the regular one: to clear a glut, to make a short supply last, or
/// to learn.
pub struct PriceToday<'a> {
    rollout: &'a Rollout<'a>,
    routine: &'a Routine,
    order: u32,
    /// What it would be worth, over the rest of the game, to know the elasticity.
    ignorance: f64,
}

impl<'a> PriceToday<'a> {
    pub fn new(rollout: &'a Rollout<'a>, routine: &'a Routine) -> Self {
        let (order, ignorance) =
            (rollout.usual_order(routine), cost_of_ignorance(rollout.forecast));
        Self { rollout, routine, order, ignorance }
    }

    /// If so, a price cannot be tried for a day, since it cannot go back up.
    fn is_clearance(&self) -> bool {
        !self.rollout.forecast.item.product.sale_prices.is_empty()
    }

    pub fn best(&self) -> Cents {
        let forecast = self.rollout.forecast;
        if self.is_clearance() {
            return forecast.price;
        }
        let worth = |price| self.profit(price) + self.lesson(price);
        let (best, value) = best_price(forecast, forecast.price, worth);
        let fuss = WORTH_CHANGING * forecast.margin_at(forecast.price).abs();
        let is_as_good = |price: &Cents| value - worth(*price) <= fuss;
        [forecast.item.shelf.price, forecast.price].into_iter().find(is_as_good).unwrap_or(best)
    }

    pub fn profit(&self, price: Cents) -> f64 {
        if self.is_clearance() {
            return clearance::takings(self.rollout.forecast, price);
        }
        self.rollout.value(Trial { order: self.order, price }, self.routine)
    }

    /// What a day's sales at `price` would add to later profit, by what they teach.
    pub fn lesson(&self, price: Cents) -> f64 {
        let forecast = self.rollout.forecast;
        let (belief, rise) = (&forecast.belief, forecast.item.product.price_rise(price));
        let elasticity = belief.elasticity();
        if self.is_clearance() || self.ignorance <= 0.0 || elasticity.variance <= 1e-9 {
            return 0.0;
        }
        let log_rate = |guess: &Guess| libm::log(guess.level) - guess.elasticity * rise;
        let each = belief
            .guesses
            .iter()
            .map(|it| it.weight * (it.elasticity - elasticity.mean) * log_rate(it));
        let covariance: f64 = each.sum();
        let signal = covariance * covariance / elasticity.variance;
        let wanted = forecast.daily(price).mean.max(1e-6);
        let noise =
            belief.doubt + belief.law.variance(wanted).max(0.1) / (wanted * wanted) / TRIAL_DAYS;
        LESSON_SHARE * self.ignorance * signal / (signal + noise) / TRIAL_DAYS
    }
}

fn cost_of_ignorance(forecast: &Forecast<'_>) -> f64 {
    let product = forecast.item.product;
    let margin = |guess: &Guess, price: Cents| {
        forecast
            .daily_margin(price, guess.rate(product.price_rise(price)) * forecast.zone.multiplier())
    };
    let regret = |guess: &Guess| {
        let ideal = Cents::nearest(product.ideal_price(guess.elasticity));
        guess.weight * (margin(guess, ideal) - margin(guess, forecast.price)).max(0.0)
    };
    let days = f64::from(forecast.shop.days_left()) - TRIAL_DAYS - f64::from(product.lead_time);
    forecast.belief.guesses.iter().map(regret).sum::<f64>() * days.clamp(0.0, 90.0)
}
