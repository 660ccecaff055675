//! All that the owner knows.

use std::sync::Arc;

use super::log::Log;
use super::{Effect, Ledger, Notice, Product, Scenario, Shelf, Truth};
use crate::sim::{Cents, Fingerprint, GameStatus, Money, View, Zone, six_decimals};

#[derive(Clone, Debug, PartialEq)]
pub struct Shop {
    pub scenario: Arc<Scenario>,
    /// How many days have been played.
    pub step: u32,
    pub cash: Money,
    pub shelves: Vec<Shelf>,
    /// In the order in which it was heard.
    pub news: Vec<Notice>,
    /// The latest day's accounts.
    pub latest: Ledger,
    pub total: Ledger,
    /// How many nights in a row have ended with less than no cash.
    pub nights_in_debt: u32,
    pub is_bankrupt: bool,
    /// What was hidden. `None` until the game is over.
    pub truth: Option<Arc<Truth>>,
    /// Units sold before the game, day by day and then product by product.
    history: Arc<[u32]>,
    /// The days of the game, in the same order.
    pub(super) diary: Log<Record>,
}

/// A product and its shelf.
#[derive(Clone, Copy)]
pub struct Item<'a> {
    pub id: usize,
    pub product: &'a Product,
    pub shelf: &'a Shelf,
}

/// How one product sold on one day.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    pub price: Cents,
    pub zone: Zone,
    pub sold: u32,
    /// On the shelf at closing time. `None` before the game, if there was always enough.
    pub left: Option<u32>,
}

impl Item<'_> {
    /// Today's price and the sale prices below it. `None` if any price may be charged.
    pub fn ladder(self) -> Option<Vec<Cents>> {
        let (now, sales) = (self.shelf.price, &self.product.sale_prices);
        let lower = sales.iter().copied().filter(|price| *price < now);
        (!sales.is_empty()).then(|| [now].into_iter().chain(lower).collect())
    }
}

impl Record {
    /// The units that were for sale that day, as far as is known.
    pub fn stocked(self) -> u32 {
        self.sold + self.left.unwrap_or(0)
    }

    /// If so, more may have been wanted than was sold.
    pub fn is_sold_out(self) -> bool {
        self.left == Some(0)
    }
}

impl Shop {
    pub(super) fn new(scenario: Arc<Scenario>, history: Arc<[u32]>) -> Self {
        Self {
            step: 0,
            cash: scenario.cash,
            shelves: scenario.products.iter().map(Shelf::new).collect(),
            news: vec![],
            latest: Ledger::default(),
            total: Ledger::default(),
            nights_in_debt: 0,
            is_bankrupt: false,
            truth: None,
            history,
            diary: Log::EMPTY,
            scenario,
        }
    }

    /// The day that is about to be played, from 1.
    pub fn today(&self) -> u32 {
        self.step + 1
    }

    /// Today included.
    pub fn days_left(&self) -> u32 {
        if self.is_bankrupt { 0 } else { self.scenario.max_steps - self.step }
    }

    pub fn item(&self, id: usize) -> Item<'_> {
        Item { id, product: &self.scenario.products[id], shelf: &self.shelves[id] }
    }

    pub fn items(&self) -> impl ExactSizeIterator<Item = Item<'_>> + Clone {
        (0..self.shelves.len()).map(|id| self.item(id))
    }

    /// The latest `count` days that have a record, the earliest first. History is day 0 and below.
    pub fn past_days(&self, count: u32) -> std::ops::RangeInclusive<i32> {
        let known = count.min(self.step + self.scenario.history_days);
        self.today() as i32 - known as i32..=self.step as i32
    }

    /// `day` must be one of [`Shop::past_days`].
    #[inline]
    pub fn record(&self, item: Item<'_>, day: i32) -> Record {
        let place = |days_before: i32| days_before as usize * self.shelves.len() + item.id;
        if day > 0 {
            return self.diary.get(place(day - 1)).expect("the day has been played");
        }
        let sold = self.history[place(day - 1 + self.scenario.history_days as i32)];
        let left = item.product.history_stock.map(|stock| stock - sold);
        Record { price: item.product.list_price, zone: item.product.zone, sold, left }
    }

    /// How many of each product were sold on all of [`Shop::past_days`].
    pub fn sold_over(&self, days: u32) -> Vec<u32> {
        let (products, mut sold) = (self.shelves.len(), vec![0_u32; self.shelves.len()]);
        let earlier = days.saturating_sub(self.step).min(self.scenario.history_days) as usize;
        for day in self.history[self.history.len() - earlier * products..].chunks(products) {
            sold.iter_mut().zip(day).for_each(|(sum, units)| *sum = sum.saturating_add(*units));
        }
        let mut id = 0;
        for mut page in self.diary.since(self.step.saturating_sub(days) as usize * products) {
            // A page may begin and end in the middle of a day.
            while let Some(day) =
                page.split_off(..(products - id).min(page.len())).filter(|it| !it.is_empty())
            {
                sold[id..]
                    .iter_mut()
                    .zip(day)
                    .for_each(|(sum, it)| *sum = sum.saturating_add(it.sold));
                id = if id + day.len() == products { 0 } else { id + day.len() };
            }
        }
        sold
    }

    #[inline]
    pub fn latest_record(&self, item: Item<'_>) -> Option<Record> {
        (self.step + self.scenario.history_days > 0).then(|| self.record(item, self.step as i32))
    }

    /// What a unit costs to order on `day`, with the best offer that has been announced.
    pub fn unit_cost(&self, item: Item<'_>, day: u32) -> Cents {
        let offers = self.news.iter().filter(|it| it.news.has(Effect::Cost, item.id, day as i32));
        let cost = item.product.cost_price;
        offers.map(|offer| Cents::nearest(cost.dollars() * offer.news.low)).min().unwrap_or(cost)
    }

    pub fn profit(&self) -> Money {
        self.total.profit()
    }

    /// A bankrupt shop keeps its losses, but no gain.
    pub(super) fn profit_that_counts(&self) -> Money {
        let profit = self.profit();
        if self.is_bankrupt && profit > Money::ZERO { Money::ZERO } else { profit }
    }

    pub(super) fn share_of_ceiling(&self, profit: Money) -> f64 {
        six_decimals(profit.dollars() / self.scenario.profit_ceiling.dollars())
    }

    pub(super) fn fingerprint(&self, hash: &mut Fingerprint) {
        hash.whole(self.step);
        hash.number(self.cash.dollars());
        hash.number(self.profit().dollars());
        for Shelf { price, zone, rule, lots, orders, .. } in &self.shelves {
            let rule = rule.map_or([0; 2], |rule| [rule.reorder_point + 1, rule.order_up_to]);
            let sizes = [lots.len() as u32, orders.len() as u32];
            let lots = lots.iter().flat_map(|lot| [lot.quantity, lot.last_day.unwrap_or(0)]);
            let orders = orders.iter().flat_map(|order| [order.quantity, order.due_day]);
            let settings = [[price.0, zone.number().into()], rule, sizes].into_iter().flatten();
            settings.chain(lots).chain(orders).for_each(|number| hash.whole(number));
        }
    }
}

impl View for Shop {
    fn current_step(&self) -> u32 {
        self.step
    }

    fn is_over(&self) -> bool {
        self.days_left() == 0
    }

    fn status(&self) -> GameStatus {
        let Scenario { max_steps, profit_target, currency, .. } = *self.scenario;
        let earned = self.profit_that_counts();
        let score = self.share_of_ceiling(earned).clamp(0.0, 1.0);
        GameStatus {
            done: self.is_over(),
            // Stock that is left over costs money, so a target is not made until the end.
            success: self.is_over() && earned >= profit_target,
            pass_mark: self.share_of_ceiling(profit_target).min(1.0),
            profit: Some(self.profit()),
            profit_target: Some(profit_target),
            currency,
            ..GameStatus::scored(self.step, max_steps, score)
        }
    }
}
