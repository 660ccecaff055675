//! One product, ordered daily from a supplier who takes time to deliver.
//!
//! `docs/players/supply.md` gives the rules in words.

mod tasks;
#[cfg(test)]
mod tests;
mod wire;
mod words;

pub use tasks::Market;
pub use wire::Morning;

use super::{
    Fingerprint, GameOver, GameStatus, Money, Purpose, Seed, Simulator, Task, View, six_decimals,
};

pub const DAYS: u32 = 30;
pub const PRICE: i64 = 1200;
pub const UNIT_COST: i64 = 800;
pub const EXPEDITE_FEE: i64 = 100;
pub const HOLDING_COST: i64 = 2;
pub const STOCKOUT_PENALTY: i64 = 100;
pub const MAX_ORDER: u32 = 1_000_000;
pub const PASS_MARK: f64 = 0.1;
const LONGEST_LEAD_TIME: usize = 4;

/// The day's order, in units.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Order {
    pub standard: u32,
    pub expedited: u32,
}

/// The accounts of one day, or of many added up. Money is in dollars.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ledger {
    pub demand: u32,
    pub sold: u32,
    /// Units still in stock at night.
    pub left_over: u32,
    pub accepted: u32,
    pub rejected: u32,
    pub purchases: i64,
    pub reward: f64,
}

/// The state on the morning of a day, after that day's shipments have arrived.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Supply {
    pub market: &'static Market,
    pub step: u32,
    pub stock: u32,
    /// What arrives tomorrow, the day after, and so on.
    pub pipeline: [u32; LONGEST_LEAD_TIME],
    pub last_day: Ledger,
    pub all_days: Ledger,
}

impl Order {
    pub fn cost(self) -> i64 {
        i64::from(self.standard) * UNIT_COST
            + i64::from(self.expedited) * (UNIT_COST + EXPEDITE_FEE)
    }

    pub fn units(self) -> u32 {
        self.standard + self.expedited
    }
}

impl Ledger {
    pub fn lost(&self) -> u32 {
        self.demand - self.sold
    }

    /// Income first, and then each cost as a negative amount.
    pub fn lines(&self) -> [(&'static str, i64); 4] {
        [
            ("Sales", PRICE * i64::from(self.sold)),
            ("Orders", -self.purchases),
            ("Holding", -HOLDING_COST * i64::from(self.left_over)),
            ("Stockouts", -STOCKOUT_PENALTY * i64::from(self.lost())),
        ]
    }

    /// The change in cash. Stock counts as spent when it is ordered, so players are shown this as
    /// cash flow; the JSON calls it profit.
    pub fn profit(&self) -> i64 {
        self.lines().iter().map(|(_, amount)| amount).sum()
    }

    /// The share of demand that was served.
    pub fn fill_rate(&self) -> f64 {
        if self.demand == 0 { 1.0 } else { f64::from(self.sold) / f64::from(self.demand) }
    }

    fn add(&mut self, day: &Self) {
        self.demand += day.demand;
        self.sold += day.sold;
        self.left_over += day.left_over;
        self.accepted += day.accepted;
        self.rejected += day.rejected;
        self.purchases += day.purchases;
        self.reward += day.reward;
    }
}

/// The newsvendor score: the share of stock that sold or, if it ran out, of demand that was served.
pub fn reward(stock: u32, demand: u32) -> f64 {
    f64::from(stock.min(demand)) / f64::from(stock.max(demand).max(1))
}

impl Supply {
    pub fn cash(&self) -> i64 {
        self.market.opening_cash + self.all_days.profit()
    }

    /// As much of an order as the cash covers, the expedited part first.
    pub fn affordable(&self, order: Order) -> Order {
        let most = |cash: i64, price: i64| (cash / price).clamp(0, MAX_ORDER.into()) as u32;
        let expedited = order.expedited.min(most(self.cash(), UNIT_COST + EXPEDITE_FEE));
        let left = self.cash() - Order { expedited, standard: 0 }.cost();
        Order { expedited, standard: order.standard.min(most(left, UNIT_COST)) }
    }

    /// Plays a day with the given demand.
    pub fn play_day(&mut self, order: Order, demand: u32) {
        let accepted = self.affordable(order);
        self.pipeline[0] += accepted.expedited;
        self.pipeline[self.market.lead_time as usize - 1] += accepted.standard;
        let sold = self.stock.min(demand);
        self.last_day = Ledger {
            demand,
            sold,
            left_over: self.stock - sold,
            accepted: accepted.units(),
            rejected: order.units() - accepted.units(),
            purchases: accepted.cost(),
            reward: reward(self.stock, demand),
        };
        self.all_days.add(&self.last_day);
        self.step += 1;
        self.stock = self.last_day.left_over + std::mem::take(&mut self.pipeline[0]);
        self.pipeline.rotate_left(1);
    }
}

impl Simulator for Supply {
    type Config = &'static Market;
    type View = Self;
    type Action = Order;
    type Refusal = GameOver;

    const NAME: &'static str = "supply";
    const TASKS: &'static [Task<&'static Market>] = tasks::TASKS;

    fn reset(market: &&'static Market, _: Seed) -> Self {
        let (last_day, all_days, pipeline) = Default::default();
        Self { market, step: 0, stock: market.opening_stock, pipeline, last_day, all_days }
    }

    fn view(&self) -> &Self {
        self
    }

    fn sample(view: &Self, _: Seed) -> Self {
        *view
    }

    fn step(&mut self, order: &Order, seed: Seed) -> Result<f64, GameOver> {
        if self.is_over() {
            return Err(GameOver);
        }
        let demand =
            seed.stream(Purpose::Customers, self.step).whole(&self.market.demand(self.step));
        self.play_day(*order, demand);
        Ok(six_decimals(self.last_day.reward))
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        hash.whole(self.cash() as u64);
        hash.number(self.all_days.reward);
        [self.stock].into_iter().chain(self.pipeline).for_each(|units| hash.whole(units));
    }
}

impl View for Supply {
    fn current_step(&self) -> u32 {
        self.step
    }

    fn is_over(&self) -> bool {
        self.step >= DAYS
    }

    fn status(&self) -> GameStatus {
        let score = six_decimals(self.all_days.reward / f64::from(DAYS));
        GameStatus {
            pass_mark: PASS_MARK,
            success: score >= PASS_MARK,
            profit: Some(Money::whole(self.all_days.profit())),
            ..GameStatus::scored(self.step, DAYS, score)
        }
    }
}
