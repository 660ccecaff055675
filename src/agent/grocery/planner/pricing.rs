//! What to charge: as a rule, and today.

use super::climb::climb;
use super::forecast::Forecast;
use super::rollout::{Rollout, Routine, Trial};
use crate::sim::Cents;
use crate::sim::grocery::{Guess, Product};

/// A price is changed only for a gain of this share of a day's margin. Less is noise and fuss.
const WORTH_CHANGING: f64 = 0.05;
/// A trial of a price is taken to last this long.
const TRIAL_DAYS: f64 = 3.0;
/// Part of what a trial teaches would soon be learned without it.
const LESSON_SHARE: f64 = 0.5;

/// The best of the product's round prices, by some measure.
fn best_price(product: &Product, start: Cents, measure: impl Fn(Cents) -> f64) -> (Cents, f64) {
    let peak =
        climb(product.rung_of(start), 2, product.rungs(), |rung| measure(product.price_at(rung)));
    (product.price_at(peak.at), peak.value)
}

/// The price that earns most in the long run, on what is known.
pub fn regular_price(forecast: &Forecast<'_>) -> Cents {
    let now = forecast.item.shelf.price;
    let start = now.min(Cents(2 * forecast.item.product.list_price.0));
    let (best, margin) =
        best_price(forecast.item.product, start, |price| forecast.margin_at(price));
    if margin - forecast.margin_at(now) > WORTH_CHANGING * margin.abs() / 2.0 { best } else { now }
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

    pub fn best(&self) -> Cents {
        let forecast = self.rollout.forecast;
        let worth = |price| self.profit(price) + self.lesson(price);
        let (best, value) = best_price(forecast.item.product, forecast.price, worth);
        let fuss = WORTH_CHANGING * forecast.margin_at(forecast.price).abs();
        let is_as_good = |price: &Cents| value - worth(*price) <= fuss;
        [forecast.item.shelf.price, forecast.price].into_iter().find(is_as_good).unwrap_or(best)
    }

    pub fn profit(&self, price: Cents) -> f64 {
        self.rollout.value(Trial { order: self.order, price }, self.routine)
    }

    /// What a day's sales at `price` would add to later profit, by what they teach.
    pub fn lesson(&self, price: Cents) -> f64 {
        let forecast = self.rollout.forecast;
        let (belief, rise) = (&forecast.belief, forecast.item.product.price_rise(price));
        let elasticity = belief.elasticity();
        if self.ignorance <= 0.0 || elasticity.variance <= 1e-9 {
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
