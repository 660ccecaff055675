//! Fresh food on a budget: any number of decisions a day, and lots that age.
//!
//! `docs/players/perishables.md` gives the rules in words.

mod day;
mod grader;
mod range;
mod sales;
mod tasks;
#[cfg(test)]
mod tests;
mod wire;
mod words;

use std::sync::Arc;

use smallvec::SmallVec;

pub use grader::{Grader, Totals};
pub use range::{Product, Range};
pub use wire::Snapshot;

use super::{Fingerprint, GameStatus, Money, Purpose, Seed, Simulator, Task, View, six_decimals};

pub const MAX_DISCOUNT: u32 = 80;
pub const MAX_ORDER: u32 = 1_000_000;
pub const STOCKOUT_PENALTY: f64 = 5.0;
/// Demand lies within this share of its estimate, either way.
pub const NOISE: f64 = 0.2;
pub const PASS_MARK: f64 = 0.8;

/// A day's decisions, carried out in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions(pub Vec<Decision>);

/// The first field of each variant is the product's index.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Discount(usize, u32),
    Reorder(usize, u32),
    Remove(usize),
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", crate::sim::GameOver)]
    GameOver,
    #[error("Invalid product_id P{:02}", .0 + 1)]
    NoSuchProduct(usize),
    #[error("The reorders cost {cost}, and only {budget} of the budget is left")]
    OverBudget { cost: Money, budget: Money },
    #[error("Product '{0}' has no lot left to remove")]
    NothingToRemove(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Lot {
    pub units: u32,
    /// The days on which it can still be sold, today included.
    pub days_left: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Shelf {
    /// Sorted with the oldest first.
    pub lots: SmallVec<[Lot; 4]>,
    pub last_day: Movement,
}

/// What happened to one product in one day.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Movement {
    pub discount: u32,
    pub sold: u32,
    pub wasted: u32,
    pub ran_out: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Perishables {
    pub range: Arc<Range>,
    pub shelves: Vec<Shelf>,
    pub step: u32,
    pub last_day: Totals,
    pub all_days: Totals,
}

impl Decision {
    pub fn product(self) -> usize {
        let (Self::Discount(product, _) | Self::Reorder(product, _) | Self::Remove(product)) = self;
        product
    }
}

impl Shelf {
    pub fn stock(&self) -> u32 {
        self.lots.iter().map(|lot| lot.units).sum()
    }
}

/// The factor on demand from the lot at the front of a shelf. Stock near its expiry sells less.
pub fn freshness(front: Option<&Lot>) -> f64 {
    match front.map(|lot| lot.days_left) {
        Some(1) => 0.3,
        Some(2) => 0.6,
        _ => 1.0,
    }
}

/// How much a discount multiplies demand.
pub fn lift(discount: u32) -> f64 {
    1.0 + 0.015 * f64::from(discount)
}

impl Perishables {
    pub fn budget(&self) -> Money {
        self.range.budget - self.all_days.spent
    }

    /// Today's demand at the full price, without its noise.
    pub fn estimate(&self, product: usize) -> f64 {
        self.range.demand(product, self.step) * freshness(self.shelves[product].lots.first())
    }

    /// The stock that would be on sale today after these decisions, and the demand to expect.
    pub fn outlook(&self, decisions: &Decisions, product: usize) -> (u32, f64) {
        let (mut lots, mut discount) = (self.shelves[product].lots.clone(), 0);
        let days_left = self.range.products[product].shelf_life;
        for decision in decisions.0.iter().filter(|decision| decision.product() == product) {
            match *decision {
                Decision::Discount(_, percent) => discount = percent,
                Decision::Reorder(_, units) => lots.push(Lot { units, days_left }),
                Decision::Remove(_) if lots.is_empty() => {}
                Decision::Remove(_) => _ = lots.remove(0),
            }
        }
        let appeal = freshness(lots.first()) * lift(discount);
        (lots.iter().map(|lot| lot.units).sum(), self.range.demand(product, self.step) * appeal)
    }

    /// Whether these decisions leave less of a product on sale than is expected to sell.
    pub fn leaves_short(&self, decisions: &Decisions, product: usize) -> bool {
        let (stock, demand) = self.outlook(decisions, product);
        f64::from(stock) < demand.round()
    }

    /// The last day's accounts in whole cents. Discounts put fractions of a cent into sales, so
    /// these are the change in the rounded total, and the receipts of a game add up.
    pub fn printed_day(&self) -> Totals {
        let total = self.all_days.revenue;
        let before = total - self.last_day.revenue;
        Totals { revenue: total.round_to_cents() - before.round_to_cents(), ..self.last_day }
    }
}

impl Simulator for Perishables {
    type Config = tasks::Recipe;
    type View = Self;
    type Action = Decisions;
    type Refusal = Refusal;

    const NAME: &'static str = "perishables";
    const TASKS: &'static [Task<tasks::Recipe>] = tasks::TASKS;

    fn reset(recipe: &tasks::Recipe, seed: Seed) -> Self {
        let range = Range::draw(recipe, &mut seed.stream(Purpose::Opening, 0));
        let shelf = |product: &Product| Shelf {
            lots: [product.opening].into_iter().collect(),
            ..Shelf::default()
        };
        let all_days = Totals {
            stocked: range.products.iter().map(|product| f64::from(product.opening.units)).sum(),
            ..Totals::default()
        };
        Self {
            shelves: range.products.iter().map(shelf).collect(),
            range: Arc::new(range),
            step: 0,
            last_day: Totals::default(),
            all_days,
        }
    }

    fn view(&self) -> &Self {
        self
    }

    fn sample(view: &Self, _: Seed) -> Self {
        view.clone()
    }

    fn step(&mut self, decisions: &Decisions, seed: Seed) -> Result<f64, Refusal> {
        self.check(decisions)?;
        let mut rng = seed.stream(Purpose::Customers, self.step);
        self.play_day(decisions, || rng.unit());
        Ok(self.last_day.reward().dollars())
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        hash.number(self.budget().dollars());
        hash.number(self.all_days.profit().dollars());
        hash.number(self.status().score);
        for lot in self.shelves.iter().flat_map(|shelf| &shelf.lots) {
            hash.whole(lot.units);
            hash.whole(lot.days_left);
        }
    }
}

impl View for Perishables {
    fn current_step(&self) -> u32 {
        self.step
    }

    fn is_over(&self) -> bool {
        self.step >= self.range.days
    }

    fn status(&self) -> GameStatus {
        let score = six_decimals(self.range.grade(&self.all_days, self.step));
        GameStatus {
            pass_mark: PASS_MARK,
            success: score >= PASS_MARK,
            profit: Some(self.all_days.profit()),
            ..GameStatus::scored(self.step, self.range.days, score)
        }
    }
}
