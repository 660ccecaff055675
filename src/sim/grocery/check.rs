//! Which decisions the rules forbid, and why.

use super::{Change, Decision, Decisions, Item, Lever, Rule, Shelf, Shop};
use crate::sim::{Cents, GameOver, Money, PLACEMENT_FEE, View, Zone};

/// The most of one product that can be ordered in a day.
pub const MAX_ORDER: u32 = 1_000_000;
/// The most of one product that can be in stock and on order.
const MAX_POSITION: u32 = 1_000_000_000;

/// Agents match on these messages, so their wording is part of the interface.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    GameOver(#[from] GameOver),
    #[error("Invalid product_id {0}")]
    NoSuchProduct(i64),
    #[error("This shop has no {} lever", .0.name())]
    NoLever(Lever),
    #[error("restock_quantity must be a positive integer")]
    OrderNotPositive,
    #[error("restock_quantity must be at most {MAX_ORDER}")]
    OrderTooLarge,
    #[error("Product '{0}' would have more than {MAX_POSITION} units in stock and on order")]
    NoRoom(String),
    #[error("order_up_to must be from reorder_point to {MAX_ORDER}")]
    BadRule,
    #[error("The price of '{name}' must be from {lowest} to {highest}")]
    BadPrice { name: String, lowest: String, highest: String },
    #[error("The price of '{name}' can only be {prices}")]
    OffLadder { name: String, prices: String },
    #[error("target_zone must be 1, 2 or 3")]
    NoZone,
    #[error("Product '{0}' is already in zone {1}")]
    AlreadyThere(String, Zone),
    #[error("Zone {0} is at capacity")]
    ZoneFull(Zone),
    #[error("Product '{0}' is given two different {1}")]
    Contradiction(String, &'static str),
    #[error("These decisions cost {cost}, and the shop has {cash}")]
    NoCash { cost: String, cash: String },
}

/// All that one morning's decisions say about one product.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    pub order: u32,
    pub rule: Option<Option<Rule>>,
    pub price: Option<Cents>,
    pub zone: Option<Zone>,
}

impl Intent {
    /// What `decisions` say about one product, whether or not they are legal.
    pub fn of(decisions: &Decisions, product: usize) -> Self {
        let mut intent = Self::default();
        for decision in decisions.0.iter().filter(|decision| decision.product == product) {
            match decision.change {
                Change::Order(quantity) => intent.order = intent.order.saturating_add(quantity),
                Change::Rule(rule) => intent.rule = Some(rule),
                Change::Price(price) => intent.price = Some(price),
                Change::Zone(zone) => intent.zone = Some(zone),
            }
        }
        intent
    }

    pub fn changes(self) -> impl Iterator<Item = Change> {
        let order = (self.order > 0).then_some(Change::Order(self.order));
        let settings = [
            self.rule.map(Change::Rule),
            self.price.map(Change::Price),
            self.zone.map(Change::Zone),
        ];
        order.into_iter().chain(settings.into_iter().flatten())
    }
}

impl Shelf {
    /// How many more units may be ordered.
    pub fn room(&self) -> u32 {
        MAX_POSITION.saturating_sub(self.position())
    }
}

impl Decisions {
    /// `intents` has one for each product, in order.
    pub fn of(intents: &[Intent]) -> Self {
        let each = intents.iter().enumerate();
        each.flat_map(|(id, intent)| intent.changes().map(move |change| change.of(id))).collect()
    }
}

impl Shop {
    /// Checks the decisions as a whole, and returns what they mean for each product.
    pub fn check(&self, decisions: &Decisions) -> Result<Vec<Intent>, Refusal> {
        let intents = self.intents(decisions)?;
        let (mut products_in, mut is_entered) = ([0; 3], [false; 3]);
        for (intent, shelf) in intents.iter().zip(&self.shelves) {
            let zone = intent.zone.unwrap_or(shelf.zone).index();
            products_in[zone] += 1;
            is_entered[zone] |= intent.zone.is_some();
        }
        let is_overfilled = |zone: &Zone| {
            is_entered[zone.index()]
                && zone.capacity().is_some_and(|capacity| products_in[zone.index()] > capacity)
        };
        if let Some(zone) = Zone::ALL.into_iter().find(is_overfilled) {
            return Err(Refusal::ZoneFull(zone));
        }
        let cost = self.cost_of(&intents);
        if cost > Money::ZERO && cost > self.cash {
            let [cost, cash] = [cost, self.cash].map(|amount| self.amount(amount));
            return Err(Refusal::NoCash { cost, cash });
        }
        Ok(intents)
    }

    /// The cash that goes on orders, the delivery fee and moves. Standing rules may spend more.
    pub fn cost_of(&self, intents: &[Intent]) -> Money {
        let orders = intents.iter().zip(self.items()).filter(|(intent, _)| intent.order > 0);
        let fee = self.scenario.delivery_fee.times(orders.clone().take(1).count() as u64);
        let goods =
            orders.map(|(it, item)| self.unit_cost(item, self.today()).times(it.order.into()));
        let moves = intents.iter().filter(|intent| intent.zone.is_some()).count();
        goods.sum::<Money>() + fee + PLACEMENT_FEE.times(moves as u64)
    }

    fn intents(&self, decisions: &Decisions) -> Result<Vec<Intent>, Refusal> {
        if self.is_over() {
            return Err(GameOver.into());
        }
        let mut intents = vec![Intent::default(); self.shelves.len()];
        let is_allowed = Lever::ALL.map(|lever| self.scenario.allows(lever));
        for &Decision { product, change } in &decisions.0 {
            let Some(intent) = intents.get_mut(product) else {
                return Err(Refusal::NoSuchProduct(product as i64));
            };
            if !is_allowed[change.lever() as usize] {
                return Err(Refusal::NoLever(change.lever()));
            }
            self.add(intent, self.item(product), change)?;
        }
        Ok(intents)
    }

    fn add(&self, intent: &mut Intent, item: Item<'_>, change: Change) -> Result<(), Refusal> {
        fn set<T: Copy + PartialEq>(slot: &mut Option<T>, value: T) -> bool {
            *slot.get_or_insert(value) == value
        }
        let name = || item.product.name.to_string();
        let (agrees, settings) = match change {
            Change::Order(0) => return Err(Refusal::OrderNotPositive),
            Change::Order(quantity) => {
                intent.order = intent.order.saturating_add(quantity);
                return match intent.order {
                    order if order > MAX_ORDER => Err(Refusal::OrderTooLarge),
                    order if order > item.shelf.room() => Err(Refusal::NoRoom(name())),
                    _ => Ok(()),
                };
            }
            Change::Rule(Some(it)) if !(it.reorder_point..=MAX_ORDER).contains(&it.order_up_to) => {
                return Err(Refusal::BadRule);
            }
            Change::Price(price) if item.ladder().is_some_and(|it| !it.contains(&price)) => {
                let prices = item.ladder().into_iter().flatten().map(|it| self.amount(it));
                let prices = prices.collect::<Vec<_>>().join(" or ");
                return Err(Refusal::OffLadder { name: name(), prices });
            }
            Change::Price(price) if price.0 == 0 || price > item.product.highest_price() => {
                let [lowest, highest] =
                    [Cents(1), item.product.highest_price()].map(|limit| self.amount(limit));
                return Err(Refusal::BadPrice { name: name(), lowest, highest });
            }
            Change::Zone(zone) if zone == item.shelf.zone => {
                return Err(Refusal::AlreadyThere(name(), zone));
            }
            Change::Rule(rule) => (set(&mut intent.rule, rule), "rules"),
            Change::Price(price) => (set(&mut intent.price, price), "prices"),
            Change::Zone(zone) => (set(&mut intent.zone, zone), "zones"),
        };
        if agrees { Ok(()) } else { Err(Refusal::Contradiction(name(), settings)) }
    }
}
