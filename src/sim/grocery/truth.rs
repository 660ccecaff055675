//! What the owner cannot see: the real demand, and what will come of the news.

use std::sync::Arc;

use super::day::Visit;
use super::log::Log;
use super::luck::Luck;
use super::quick_draws::{LANES, QuickDraws};
use super::{Belief, Demand, Effect, News, Notice, Outlook, Scenario, Shop, normal_quantile};
use crate::sim::{Cents, Fingerprint, Purpose, Seed, Zone};

/// The share of its drift that a level keeps overnight, so that it never wanders far.
const DRIFT_KEPT: f64 = 0.99;

/// A scenario in full, with its hidden values.
#[derive(Clone, Debug, PartialEq)]
pub struct Blueprint {
    pub(super) scenario: Arc<Scenario>,
    pub(super) secrets: Arc<[Secret]>,
    /// In the order in which it is announced.
    pub(super) news: Vec<Arc<News>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Secret {
    pub demand: Demand,
    pub craze: Option<Craze>,
}

/// A product that comes into fashion, and goes out again.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Craze {
    pub peak_day: u32,
    /// This many days from the peak, 61% of the rise is left.
    pub days: u32,
    /// On demand, at the peak.
    pub factor: f64,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Truth {
    pub(super) secrets: Arc<[Secret]>,
    pub(super) events: Arc<[Event]>,
    /// How far the logarithm of each product's level has drifted.
    drift: Vec<f64>,
    /// Day by day, and then product by product.
    unseen: Log<Unseen>,
    /// When a game is played again, the levels are those of the first time, and do not drift.
    fate: Option<Log<Unseen>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Event {
    news: Arc<News>,
    pub factor: f64,
    pub happens: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Unseen {
    wanted: u32,
    level: f32,
}

impl Event {
    fn draw(news: &Arc<News>, index: usize, seed: Seed) -> Self {
        let mut luck = Luck::new(seed, Purpose::News, index as u32);
        let factor = news.low + (news.high - news.low) * luck.next();
        Self { news: news.clone(), factor, happens: luck.next() < news.chance }
    }
}

impl Truth {
    pub(super) fn new(secrets: Arc<[Secret]>, news: &[Arc<News>], seed: Seed) -> Self {
        let events = news.iter().enumerate().map(|(index, news)| Event::draw(news, index, seed));
        Self {
            drift: vec![0.0; secrets.len()],
            secrets,
            events: events.collect(),
            unseen: Log::EMPTY,
            fate: None,
        }
    }

    /// A truth that could lie behind `shop`. It has no news that the shop has not heard.
    pub(super) fn imagined(shop: &Shop, seed: Seed) -> Self {
        let mut luck = Luck::new(seed, Purpose::Opening, 0);
        let secret = |item| {
            let demand = Belief::of(shop, item).draw(luck.next(), luck.next());
            Secret { demand, craze: None }
        };
        let event = |(index, notice): (usize, &Notice)| {
            let event = Event::draw(&notice.news, index, seed);
            Event { happens: notice.happened.unwrap_or(event.happens), ..event }
        };
        let events = shop.news.iter().enumerate().map(event).collect();
        Self { events, ..Self::new(shop.items().map(secret).collect(), &[], seed) }
    }

    /// What lay behind a game, as far as its `latest` view tells: the real thing once the game is
    /// over, and until then a guess.
    pub fn in_hindsight(latest: &Shop, seed: Seed) -> Self {
        let truth =
            latest.truth.as_deref().cloned().unwrap_or_else(|| Self::imagined(latest, seed));
        Self { fate: Some(truth.unseen), unseen: Log::EMPTY, ..truth }
    }

    /// The mean demand for a product on one day, at this price and in this zone.
    pub fn mean(
        &self,
        scenario: &Scenario,
        product: usize,
        day: i32,
        (price, zone): (Cents, Zone),
    ) -> f64 {
        let rise = scenario.products[product].price_rise(price);
        let price = Demand::price_effect(self.elasticity(product), rise);
        self.level(product, day) * self.calendar(scenario, product, day) * zone.multiplier() * price
    }

    /// [`Truth::mean`] on a day that is past, with the level that it had then.
    pub(super) fn mean_in_hindsight(
        &self,
        scenario: &Scenario,
        product: usize,
        day: u32,
        offer: (Cents, Zone),
    ) -> f64 {
        let drifted = self.demand(product, day).mean / self.level(product, day as i32);
        self.mean(scenario, product, day as i32, offer) * drifted
    }

    pub fn elasticity(&self, product: usize) -> f64 {
        self.secrets[product].demand.elasticity
    }

    /// How many units were wanted on a day of the game.
    pub fn wanted(&self, product: usize, day: u32) -> Option<u32> {
        Some(self.unseen_on(product, day)?.wanted)
    }

    /// A product's real demand on a day of the game, before the calendar, its zone and its price.
    pub fn demand(&self, product: usize, day: u32) -> Demand {
        let past = self.unseen_on(product, day).map(|unseen| f64::from(unseen.level));
        let mean = past.unwrap_or_else(|| self.level(product, day as i32));
        Demand { mean, ..self.secrets[product].demand }
    }

    fn unseen_on(&self, product: usize, day: u32) -> Option<Unseen> {
        self.unseen.get(day.checked_sub(1)? as usize * self.secrets.len() + product)
    }

    /// With the drift so far.
    #[inline]
    pub(super) fn level(&self, product: usize, day: i32) -> f64 {
        let Secret { demand, craze } = self.secrets[product];
        if let Some(fate) = &self.fate {
            let fated = fate.get((day.max(1) - 1) as usize * self.secrets.len() + product);
            return fated.map_or(demand.mean, |unseen| unseen.level.into());
        }
        let fashion = craze.map_or(0.0, |Craze { peak_day, days, factor }| {
            let distance = (f64::from(day) - f64::from(peak_day)) / f64::from(days);
            libm::log(factor) * libm::exp(-distance * distance / 2.0)
        });
        let change = self.drift[product] + fashion;
        if change == 0.0 { demand.mean } else { demand.mean * libm::exp(change) }
    }

    /// What the weekday, the season and the events really do to a product's demand.
    pub(super) fn calendar(&self, scenario: &Scenario, product: usize, day: i32) -> f64 {
        let events = self.under_way(Effect::Demand, product, day).map(|event| event.factor);
        scenario.rhythm(&scenario.products[product], day) * events.product::<f64>()
    }

    /// [`Truth::calendar`] for many products. It is quicker on the many days without an event.
    pub(super) fn calendar_on(&self, scenario: &Scenario, day: i32) -> impl Fn(usize) -> f64 {
        let is_quiet = self.is_quiet_on(day);
        move |product| match is_quiet {
            true => scenario.rhythm(&scenario.products[product], day),
            false => self.calendar(scenario, product, day),
        }
    }

    fn is_quiet_on(&self, day: i32) -> bool {
        !self.events.iter().any(|event| event.happens && event.news.lasts_through(day))
    }

    fn under_way(&self, effect: Effect, product: usize, day: i32) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |it| it.happens && it.news.has(effect, product, day))
    }

    /// Tells `put` how many of each product are wanted on `day`, at its `offer`.
    fn draw_demands(
        &self,
        scenario: &Scenario,
        day: i32,
        offer: impl Fn(usize) -> (Cents, Zone),
        mut luck: Luck,
        mut put: impl FnMut(usize, u32),
    ) {
        let calendar = self.calendar_on(scenario, day);
        for (chunk, secrets) in self.secrets.chunks(LANES).enumerate() {
            let (mut quick, mut lucks) = (QuickDraws::default(), [0.0; LANES]);
            for (lane, Secret { demand, .. }) in secrets.iter().enumerate() {
                let (id, luck) = (chunk * LANES + lane, luck.next());
                let (price, zone) = offer(id);
                let mean = self.level(id, day) * calendar(id) * zone.multiplier();
                let exponent = -demand.elasticity * scenario.products[id].price_rise(price);
                quick.set(lane, demand.law, mean, exponent, luck);
                lucks[lane] = luck;
            }
            for (lane, (secret, count)) in secrets.iter().zip(quick.counts()).enumerate() {
                let id = chunk * LANES + lane;
                let exact =
                    || secret.demand.law.draw(self.mean(scenario, id, day, offer(id)), lucks[lane]);
                put(id, count.unwrap_or_else(exact));
            }
        }
    }

    /// The sales before the game, at the list prices.
    pub(super) fn history(&self, scenario: &Scenario, seed: Seed) -> Arc<[u32]> {
        let products = &scenario.products;
        let mut sales = Vec::with_capacity(scenario.history_days as usize * products.len());
        for days_ago in (0..scenario.history_days).rev() {
            let luck = Luck::new(seed, Purpose::History, days_ago);
            let offer = |id: usize| (products[id].list_price, products[id].zone);
            self.draw_demands(scenario, -(days_ago as i32), offer, luck, |id, wanted| {
                sales.push(wanted.min(products[id].history_stock.unwrap_or(u32::MAX)));
            });
        }
        sales.into()
    }

    pub(super) fn live_day(&self, shop: &Shop, seed: Seed) -> Vec<Visit> {
        let (scenario, day) = (&*shop.scenario, shop.today() as i32);
        let customers = Luck::new(seed, Purpose::Customers, shop.step);
        let can_be_late = scenario.products.iter().any(|product| product.late_chance > 0.0);
        let mut roads = can_be_late.then(|| Luck::new(seed, Purpose::Deliveries, shop.step));
        let offer = |id: usize| (shop.shelves[id].price, shop.shelves[id].zone);
        let (mut visits, is_quiet) =
            (Vec::with_capacity(shop.shelves.len()), self.is_quiet_on(day));
        self.draw_demands(scenario, day, offer, customers, |id, wanted| {
            let late_chance = scenario.products[id].late_chance;
            let is_late = roads.as_mut().is_some_and(|luck| luck.next() < late_chance);
            let has_strike = !is_quiet && self.under_way(Effect::NoDeliveries, id, day).count() > 0;
            visits.push(Visit { wanted, has_van: !is_late && !has_strike });
        });
        visits
    }

    /// Keeps what really happened on `day`, for the end of the game.
    pub(super) fn remember(&mut self, day: u32, visits: &[Visit]) {
        for (product, visit) in visits.iter().enumerate() {
            let level = self.level(product, day as i32) as f32;
            self.unseen.push(Unseen { wanted: visit.wanted, level });
        }
    }

    /// Moves each level on, in the night after `day`.
    pub(super) fn drift(&mut self, scenario: &Scenario, day: u32, seed: Seed) {
        if scenario.products.iter().any(|product| product.demand.drift() > 0.0) {
            let mut luck = Luck::new(seed, Purpose::Drift, day);
            for (drift, product) in self.drift.iter_mut().zip(&scenario.products) {
                *drift =
                    DRIFT_KEPT * *drift + product.demand.drift() * normal_quantile(luck.next());
            }
        }
    }

    /// Brings the shop's news up to this morning.
    pub(super) fn tell_news(&self, shop: &mut Shop) {
        let (today, played) = (shop.today(), shop.step);
        let fresh =
            self.events[shop.news.len()..].iter().take_while(|it| it.news.announced <= today);
        shop.news.extend(fresh.map(|event| Notice { news: event.news.clone(), happened: None }));
        for (notice, event) in shop.news.iter_mut().zip(self.events.iter()) {
            notice.happened = (event.news.first_day <= played).then_some(event.happens);
        }
    }

    /// `shop` as it would be if the owner were told its demand, and the truth of the news so far.
    pub fn told_to(&self, shop: &Shop) -> Shop {
        let mut shop = shop.clone();
        let today = shop.today();
        for (id, product) in Arc::make_mut(&mut shop.scenario).products.iter_mut().enumerate() {
            product.demand = Outlook::Known(self.demand(id, today));
        }
        for (notice, &Event { factor, happens, .. }) in shop.news.iter_mut().zip(self.events.iter())
        {
            let news = Arc::make_mut(&mut notice.news);
            (news.low, news.high, notice.happened) = (factor, factor, Some(happens));
        }
        shop
    }

    pub(super) fn fingerprint(&self, hash: &mut Fingerprint) {
        for Secret { demand, .. } in self.secrets.iter() {
            hash.number(demand.mean);
            hash.number(demand.elasticity);
        }
        for event in self.events.iter() {
            hash.whole(event.news.first_day);
            hash.number(if event.happens { event.factor } else { 1.0 });
        }
    }
}
