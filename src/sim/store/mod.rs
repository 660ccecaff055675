//! A shop whose manager may, each day, discount, restock or move one product.
//!
//! `docs/players/store.md` gives the rules in words.

mod accounts;
mod action;
mod customers;
mod day;
mod generate;
mod ledger;
mod names;
mod observation;
pub mod preview;
mod refusal;
mod sales;
mod scenario;
pub(super) mod scenario_json;
mod shelf;
mod tasks;
#[cfg(test)]
pub mod tests;
mod wire;
mod words;

use std::sync::Arc;

use serde_json::Value;
use smallvec::SmallVec;

pub use super::product_list::MAX_PRODUCTS;
pub use super::{PLACEMENT_FEE, Zone};
pub use action::{Action, Discount, OrderSize, ProductId};
pub use customers::{PerProduct, zeros};
pub use ledger::Ledger;
pub use names::GOODS;
pub use observation::ProductState;
pub use refusal::Refusal;
pub use scenario::{Product, Rules, Scenario};
pub use scenario_json::MAX_CUSTOMERS;
pub use shelf::{Lot, Order, Shelf};
pub use tasks::custom;

use super::{Currency, Fingerprint, GameStatus, Money, Seed, Simulator, Task, View, six_decimals};
use crate::sim::ordering::sort_short;
use generate::{ClassicRecipe, MarketRecipe};

/// Where a store comes from.
#[derive(Clone, Debug)]
pub enum Config {
    Classic(ClassicRecipe),
    Market(MarketRecipe),
    Given(Arc<Scenario>),
}

/// A store between two days.
#[derive(Clone, Debug, PartialEq)]
pub struct Store {
    scenario: Arc<Scenario>,
    /// One for each of the scenario's products, in the same order.
    shelves: Vec<Shelf>,
    /// All stock, sorted by expiry.
    lots: Vec<Lot>,
    /// The step at which the next order arrives, or `u32::MAX` if there is none.
    next_arrival: u32,
    step: u32,
    done: bool,
    /// The number of days that began with every shelf empty.
    bare_days: u32,
    last_day: Ledger,
    all_days: Ledger,
}

impl Store {
    pub fn open(scenario: Arc<Scenario>) -> Self {
        let mut lots: Vec<Lot> = scenario
            .products()
            .filter(|(_, product)| product.quantity > 0)
            .map(|(id, product)| Lot::new(id, product.quantity.into(), product.expiry_step))
            .collect();
        sort_short(&mut lots, |lot| lot.expiry_step);
        Self {
            shelves: scenario.products.iter().map(Shelf::opening).collect(),
            lots,
            scenario,
            next_arrival: u32::MAX,
            step: 0,
            done: false,
            bare_days: 0,
            last_day: Ledger::default(),
            all_days: Ledger::default(),
        }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    /// This store on its opening day, as a scenario file holds it.
    pub fn to_scenario_json(&self) -> Value {
        scenario_json::write(&self.scenario)
    }

    pub fn rules(&self) -> Rules {
        self.scenario.rules
    }

    pub fn last_day(&self) -> &Ledger {
        &self.last_day
    }

    pub fn all_days(&self) -> &Ledger {
        &self.all_days
    }

    pub fn profit(&self) -> Money {
        self.all_days.profit()
    }

    pub fn items(&self) -> impl Iterator<Item = Item<'_>> + Clone {
        let with_shelves = self.scenario.products().zip(&self.shelves);
        with_shelves.map(|((id, product), shelf)| Item { id, product, shelf })
    }

    pub fn item(&self, id: ProductId) -> Option<Item<'_>> {
        let product = self.scenario.products.get(id.index())?;
        Some(Item { id, product, shelf: &self.shelves[id.index()] })
    }

    pub fn all_lots(&self) -> &[Lot] {
        &self.lots
    }

    /// The step at which the next pending order arrives.
    pub fn next_arrival(&self) -> Option<u32> {
        Some(self.next_arrival).filter(|step| *step < u32::MAX)
    }

    /// A product's stock, sorted by expiry.
    pub fn lots(&self, id: ProductId) -> impl Iterator<Item = &Lot> {
        self.lots.iter().filter(move |lot| lot.product == id)
    }

    /// [`Store::lots`] of every product, in one pass.
    pub fn lots_by_product(&self) -> Vec<SmallVec<[&Lot; 2]>> {
        let mut lots = vec![SmallVec::new(); self.shelves.len()];
        self.lots.iter().for_each(|lot| lots[lot.product.index()].push(lot));
        lots
    }

    /// The step at which the product's first lot expires. If it is out of stock, this is the expiry
    /// of its last lot.
    pub fn expiry_step(&self, item: Item<'_>) -> u32 {
        self.lots(item.id).next().map_or(item.shelf.last_expiry_step, |lot| lot.expiry_step)
    }

    /// Whether a product is gone permanently, which happens only under the classic rules.
    pub fn is_expired(&self, item: Item<'_>) -> bool {
        self.rules().is_classic() && item.product.expiry_step <= self.step
    }

    /// Whether a product takes up room in its zone.
    pub fn holds_place(&self, item: Item<'_>) -> bool {
        item.shelf.is_active() || !self.rules().is_classic()
    }

    pub fn occupancy(&self, zone: Zone) -> usize {
        self.items().filter(|item| item.shelf.zone == zone && self.holds_place(*item)).count()
    }

    pub fn has_room(&self, zone: Zone) -> bool {
        zone.capacity().is_none_or(|capacity| self.occupancy(zone) < capacity)
    }

    fn score(&self) -> f64 {
        let share = self.profit().dollars() / self.scenario.profit_target.dollars();
        six_decimals(share.clamp(0.0, 1.0))
    }

    fn reward(&self) -> f64 {
        let daily_target =
            self.scenario.profit_target.dollars() / f64::from(self.scenario.max_steps);
        let share = self.last_day.profit().dollars() / daily_target;
        six_decimals(1.0 / (1.0 + libm::exp(-2.0 * share)))
    }
}

/// A product's fixed facts together with its present state.
#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub id: ProductId,
    pub product: &'a Product,
    pub shelf: &'a Shelf,
}

impl Simulator for Store {
    type Config = Config;
    type View = Self;
    type Action = Action;
    type Refusal = Refusal;

    const NAME: &'static str = "store";
    const TASKS: &'static [Task<Config>] = tasks::TASKS;

    fn reset(config: &Config, seed: Seed) -> Self {
        Self::open(match config {
            Config::Classic(recipe) => Arc::new(recipe.draw(seed)),
            Config::Market(recipe) => Arc::new(recipe.draw(seed)),
            Config::Given(scenario) => Arc::clone(scenario),
        })
    }

    fn view(&self) -> &Self {
        self
    }

    fn sample(view: &Self, _: Seed) -> Self {
        view.clone()
    }

    fn step(&mut self, action: &Action, seed: Seed) -> Result<f64, Refusal> {
        self.advance(action, seed).map(|()| self.reward())
    }

    fn advance(&mut self, action: &Action, seed: Seed) -> Result<(), Refusal> {
        self.play_day(*action, |store, picks| store.draw_picks(seed, picks))
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        if self.step == 0 {
            self.scenario.fingerprint(hash);
        }
        hash.number(self.profit().dollars());
        for shelf in &self.shelves {
            hash.whole(shelf.quantity);
            hash.whole(shelf.price.0);
            hash.whole(shelf.zone.number());
            hash.whole(shelf.order.map_or(0, |order| order.units));
        }
    }
}

impl View for Store {
    fn current_step(&self) -> u32 {
        self.step
    }

    fn is_over(&self) -> bool {
        self.done
    }

    fn status(&self) -> GameStatus {
        GameStatus {
            currency: Currency::DOLLAR,
            step_name: "day",
            step: self.step,
            last_step: self.scenario.last_step(),
            max_steps: self.scenario.max_steps,
            done: self.done,
            score: self.score(),
            pass_mark: 1.0,
            success: self.profit() >= self.scenario.profit_target,
            profit: Some(self.profit()),
            profit_target: Some(self.scenario.profit_target),
        }
    }
}
