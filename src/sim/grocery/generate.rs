//! Draws a shop from a seed.
//!
//! The hidden levels are scaled so that a perfect owner would make exactly the task's ceiling.
//! One ceiling then suits every seed, and the score gives nothing away.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::cast::{GOODS, Good, HOLIDAY, HOLIDAYS, OFFER, Reach, SURPRISES, Story, WARM_DAYS};
use super::truth::{Craze, Secret};
use super::{
    Demand, Grocery, Law, Lever, News, NewsKind, Outlook, Prior, Product, Scenario, Truth,
};
use crate::sim::ordering::sort_short;
use crate::sim::{Cents, Currency, Money, Purpose, Seed, Stream, Zone, round};

const LAW: Law = Law::NegativeBinomial { dispersion: 20.0 };
const ELASTICITY: RangeInclusive<f64> = 0.8..=6.0;
const MARKUP: RangeInclusive<f64> = 1.5..=2.1;
/// A level is drawn within this factor of the product's usual one.
const LEVEL_SPREAD: f64 = 2.0;
/// Once scaled to the ceiling, it is within this factor, which is public.
const LEVEL_LIMIT: f64 = 3.0;
const WEEKDAYS: [f64; 7] = [0.85, 0.8, 0.9, 1.0, 1.2, 1.4, 0.85];
/// For a night, as a share of the cost price.
const HOLDING_RATE: f64 = 0.01;
const RUMOUR_SHARE: f64 = 1.0 / 3.0;
const RUMOUR_CHANCE: f64 = 0.6;
/// The perfect owner lays the shop out afresh this often.
const LAYOUT_DAYS: u32 = 28;

#[derive(Debug)]
pub struct Recipe {
    pub days: u32,
    pub products: usize,
    /// The amounts are whole dollars.
    pub cash: i64,
    pub target: i64,
    pub ceiling: i64,
    pub delivery_fee: u32,
    pub rent: u32,
    pub history_days: u32,
    pub surprises: RangeInclusive<u32>,
    pub offers: u32,
    pub drift: f64,
    pub late_chance: f64,
    pub has_seasons: bool,
    /// How many products rise and fade.
    pub crazes: usize,
}

impl Recipe {
    pub(super) fn open(&self, seed: Seed) -> Grocery {
        let mut stream = seed.stream(Purpose::Opening, 0);
        let mut scenario = self.scenario(&mut stream);
        let mut truth = Truth::new(self.secrets(&mut stream), &self.news(&mut stream), seed);
        // Nearly every first draw fits.
        while !self.fit_to_ceiling(&mut truth, &scenario, seed) {
            truth.secrets = self.secrets(&mut stream);
        }
        let history = truth.history(&scenario, seed);
        for (id, product) in scenario.products.iter_mut().enumerate() {
            // Enough to last until a first order comes. It follows the history, which is public.
            let sold: u32 = history[id..].iter().step_by(self.products).sum();
            product.quantity = (sold * (product.lead_time + 1)).div_ceil(self.history_days);
        }
        Grocery::open(Arc::new(scenario), history, truth)
    }

    fn goods(&self) -> &'static [Good] {
        &GOODS[..self.products]
    }

    fn scenario(&self, stream: &mut Stream) -> Scenario {
        let mut zones: Vec<Zone> = (0..self.products).map(Zone::filling).collect();
        stream.shuffle(&mut zones);
        let product = |(good, zone): (&Good, Zone)| {
            let list_price = Cents(good.list_cents);
            let cost_price = Cents::nearest(list_price.dollars() / stream.between(&MARKUP));
            let mean = good.usual_level / LEVEL_LIMIT..=good.usual_level * LEVEL_LIMIT;
            Product {
                name: good.name.into(),
                cost_price,
                list_price,
                quantity: 0,
                zone,
                lead_time: good.lead_time,
                shelf_life: Some(good.shelf_life),
                holding_cost: round(f64::from(cost_price.0) * HOLDING_RATE * 10.0) / 1000.0,
                salvage: Cents(0),
                late_chance: self.late_chance,
                season: good.mood.season().filter(|_| self.has_seasons),
                history_stock: None,
                sale_prices: vec![],
                demand: Outlook::Hidden(Prior {
                    law: LAW,
                    mean,
                    elasticity: ELASTICITY,
                    drift: self.drift,
                }),
            }
        };
        Scenario {
            name: None,
            max_steps: self.days,
            cash: Money::whole(self.cash),
            profit_target: Money::whole(self.target),
            profit_ceiling: Money::whole(self.ceiling),
            delivery_fee: Cents(self.delivery_fee * 100),
            rent: Cents(self.rent * 100),
            history_days: self.history_days,
            levers: Lever::ALL.into(),
            currency: Currency::DOLLAR,
            weekdays: WEEKDAYS,
            products: self.goods().iter().zip(zones).map(product).collect(),
        }
    }

    fn secrets(&self, stream: &mut Stream) -> Arc<[Secret]> {
        let levels = spread(stream, self.products, &(1.0 / LEVEL_SPREAD..=LEVEL_SPREAD));
        let elasticities = spread(stream, self.products, &ELASTICITY);
        let mut secrets: Vec<Secret> = (self.goods().iter().zip(levels).zip(elasticities))
            .map(|((good, level), elasticity)| Secret {
                demand: Demand { law: LAW, mean: good.usual_level * level, elasticity },
                craze: None,
            })
            .collect();
        for product in some_of(stream, self.products, self.crazes) {
            secrets[product].craze = Some(Craze {
                peak_day: stream.whole(&(self.days / 5..=self.days * 9 / 10)),
                days: stream.whole(&(15..=30)),
                factor: stream.between(&(2.0..=3.0)),
            });
        }
        secrets.into()
    }

    fn news(&self, stream: &mut Stream) -> Vec<Arc<News>> {
        let mut news = vec![];
        let mut deck: Vec<&Story> = vec![];
        let count = stream.whole(&self.surprises);
        for index in 0..count {
            let first_day = self.day_in_part(stream, index, count);
            if deck.is_empty() {
                deck.extend(&SURPRISES);
                stream.shuffle(&mut deck);
            }
            let is_cold = self.has_seasons && !WARM_DAYS.contains(&first_day);
            let story = deck.pop().filter(|story| !is_cold || story.kind != NewsKind::HeatWave);
            let chance = if stream.unit() < RUMOUR_SHARE { RUMOUR_CHANCE } else { 1.0 };
            news.push(News {
                chance,
                ..self.tell(story.unwrap_or(&SURPRISES[1]), first_day, stream)
            });
        }
        for index in 0..self.offers {
            news.push(self.tell(&OFFER, self.day_in_part(stream, index, self.offers), stream));
        }
        for (first_day, name) in HOLIDAYS.into_iter().filter(|_| self.has_seasons) {
            let holiday = self.tell(&HOLIDAY, first_day, stream);
            news.push(News { headline: Some(name.into()), announced: first_day - 7, ..holiday });
        }
        sort_short(&mut news, |news| news.announced);
        news.into_iter().map(Arc::new).collect()
    }

    /// A day in one of `parts` equal parts of the game, so that events are spread out.
    fn day_in_part(&self, stream: &mut Stream, part: u32, parts: u32) -> u32 {
        const QUIET_DAYS: u32 = 5;
        let length = (self.days - QUIET_DAYS) / parts;
        QUIET_DAYS + 1 + part * length + stream.whole(&(0..=length - 4))
    }

    fn tell(&self, story: &Story, first_day: u32, stream: &mut Stream) -> News {
        let products = match story.reach {
            Reach::All => vec![],
            Reach::Those(mood) => (0..self.products).filter(|id| GOODS[*id].mood == mood).collect(),
            Reach::Any(count) => some_of(stream, self.products, count),
        };
        News {
            kind: story.kind,
            headline: None,
            products,
            announced: first_day - stream.whole(&(3..=4)),
            first_day,
            last_day: first_day + stream.whole(&story.days) - 1,
            low: story.factor.0,
            high: story.factor.1,
            chance: 1.0,
        }
    }

    /// Scales the levels, unless that would take one outside its public range.
    fn fit_to_ceiling(&self, truth: &mut Truth, scenario: &Scenario, seed: Seed) -> bool {
        let wanted = self.ceiling as f64 + f64::from(self.rent * self.days);
        let scale = wanted / perfect_margin(truth.clone(), scenario, seed);
        let secrets = Arc::make_mut(&mut truth.secrets);
        secrets.iter_mut().zip(self.goods()).all(|(Secret { demand, .. }, good)| {
            demand.mean *= scale;
            (1.0 / LEVEL_LIMIT..=LEVEL_LIMIT).contains(&(demand.mean / good.usual_level))
        })
    }
}

/// What an owner would expect to make on sales with the best prices and places, and with no shelf
/// ever empty and nothing wasted.
pub(super) fn perfect_margin(mut truth: Truth, scenario: &Scenario, seed: Seed) -> f64 {
    let margin_for_level = |(id, product): (usize, &Product)| {
        let price = product.ideal_price(truth.elasticity(id));
        let rise = price / product.list_price.dollars() - 1.0;
        (price - product.cost_price.dollars()) * Demand::price_effect(truth.elasticity(id), rise)
    };
    let margins: Vec<f64> = scenario.products.iter().enumerate().map(margin_for_level).collect();
    let (mut total, mut in_aisle) = (0.0, vec![0.0; margins.len()]);
    for day in 1..=scenario.max_steps {
        let calendar = truth.calendar_on(scenario, day as i32);
        for (id, sum) in in_aisle.iter_mut().enumerate() {
            *sum += margins[id] * truth.level(id, day as i32) * calendar(id);
        }
        drop(calendar);
        truth.drift(scenario, day, seed);
        if day % LAYOUT_DAYS == 0 || day == scenario.max_steps {
            sort_short(&mut in_aisle, |sum| -sum);
            for (rank, sum) in in_aisle.iter_mut().enumerate() {
                total += std::mem::take(sum) * Zone::filling(rank).multiplier();
            }
        }
    }
    total
}

/// One value from each of `count` parts of a range, equal in ratio, in a random order.
fn spread(stream: &mut Stream, count: usize, range: &RangeInclusive<f64>) -> Vec<f64> {
    let width = libm::log(range.end() / range.start()) / count as f64;
    let value = |part| range.start() * libm::exp(width * (part as f64 + stream.unit()));
    let mut values: Vec<f64> = (0..count).map(value).collect();
    stream.shuffle(&mut values);
    values
}

/// `count` different numbers below `limit`, in order.
fn some_of(stream: &mut Stream, limit: usize, count: usize) -> Vec<usize> {
    let mut all: Vec<usize> = (0..limit).collect();
    stream.shuffle(&mut all);
    (0..limit).filter(|number| all[..count].contains(number)).collect()
}
