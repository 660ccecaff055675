//! A shop as its owner meets it: you see what sold, and must work out the rest.
//!
//! [`Shop`] is all that the player knows, and it plays the day. [`Truth`] is what is hidden. It
//! tells the shop only how many customers came, and whether the van did.

mod belief;
mod calendar;
mod cast;
mod check;
mod day;
mod decision;
mod decision_json;
mod demand;
mod generate;
mod ledger;
mod log;
mod luck;
mod news;
mod observation;
mod quick_draws;
mod report;
mod sales;
mod scenario;
pub mod scenario_json;
mod shelf;
mod shop;
mod tasks;
#[cfg(test)]
pub mod tests;
mod topics;
mod truth;
mod wire;
mod words;

use std::borrow::Cow;
use std::sync::Arc;

pub use belief::{Belief, Estimate, Guess};
pub use calendar::{WEEKDAYS, weekday_of};
pub use check::{Intent, MAX_ORDER, Refusal};
pub use day::NIGHTS_TO_BANKRUPTCY;
pub use decision::{Change, Decision, Decisions, Lever, Rule};
pub use demand::{Demand, Law, Outlook, Prior, normal_quantile};
pub use ledger::Ledger;
pub use news::{Effect, News, NewsKind, Notice};
pub use report::Report;
pub use scenario::{Product, Scenario, Season};
pub use shelf::{Lot, Order, Shelf};
pub use shop::{Item, Record, Shop};
pub use topics::Topic;
pub use truth::{Blueprint, Truth};

use super::{Fingerprint, Seed, Simulator, Task, View, six_decimals};

#[derive(Clone, Debug)]
pub struct Grocery {
    shop: Shop,
    truth: Truth,
}

#[derive(Clone, Debug)]
pub enum Config {
    /// Another shop for every seed.
    Drawn(&'static generate::Recipe),
    /// A lesson's shop, with other numbers for every seed.
    Lesson(Topic),
    /// A scenario. The seed decides only the luck.
    Given(Arc<Blueprint>),
}

impl Simulator for Grocery {
    type Config = Config;
    type View = Shop;
    type Action = Decisions;
    type Refusal = Refusal;

    const NAME: &'static str = "grocery";
    const TASKS: &'static [Task<Config>] = tasks::TASKS;
    const HAS_SECRETS: bool = true;

    fn reset(config: &Config, seed: Seed) -> Self {
        match config {
            Config::Drawn(recipe) => recipe.open(seed),
            Config::Lesson(topic) => Self::built(&topic.blueprint(seed), seed),
            Config::Given(blueprint) => Self::built(blueprint, seed),
        }
    }

    fn view(&self) -> &Shop {
        &self.shop
    }

    fn disclosed(&self) -> Cow<'_, Shop> {
        Cow::Owned(self.truth.told_to(&self.shop))
    }

    fn sample(shop: &Shop, seed: Seed) -> Self {
        Self { shop: shop.clone(), truth: Truth::imagined(shop, seed) }
    }

    fn step(&mut self, decisions: &Decisions, seed: Seed) -> Result<f64, Refusal> {
        let Self { shop, truth } = self;
        let earned = shop.profit_that_counts();
        shop.decide(decisions)?;
        let visits = truth.live_day(shop, seed);
        shop.trade(&visits);
        truth.remember(shop.step, &visits);
        truth.drift(&shop.scenario, shop.step, seed);
        truth.tell_news(shop);
        if shop.is_over() {
            shop.truth = Some(Arc::new(truth.clone()));
        }
        // A difference of rounded totals, so that the rewards add up to the score exactly.
        Ok(six_decimals(
            shop.share_of_ceiling(shop.profit_that_counts()) - shop.share_of_ceiling(earned),
        ))
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        if self.shop.step == 0 {
            self.truth.fingerprint(hash);
        }
        self.shop.fingerprint(hash);
    }
}

impl Grocery {
    /// A game that goes on from `shop`, with a truth from [`Truth::in_hindsight`].
    pub fn replayed(shop: &Shop, truth: &Truth) -> Self {
        Self { shop: shop.clone(), truth: truth.clone() }
    }

    fn built(blueprint: &Blueprint, seed: Seed) -> Self {
        let truth = Truth::new(blueprint.secrets.clone(), &blueprint.news, seed);
        let history = truth.history(&blueprint.scenario, seed);
        Self::open(blueprint.scenario.clone(), history, truth)
    }

    fn open(scenario: Arc<Scenario>, history: Arc<[u32]>, truth: Truth) -> Self {
        let mut shop = Shop::new(scenario, history);
        truth.tell_news(&mut shop);
        Self { shop, truth }
    }
}
