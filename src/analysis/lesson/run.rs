//! A lesson's game, as the shop on each of its mornings.

use crate::game::{Game, Position};
use crate::sim::grocery::{Decisions, Grocery, Record, Shop};
use crate::sim::{Money, View};

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    /// From the opening to the latest.
    shops: Vec<Shop>,
}

impl Run {
    pub fn of(game: &Game<Grocery>) -> Self {
        let mut shops = vec![game.opening().view().clone()];
        game.retrace(|_, _, after| shops.push(after.clone()));
        Self { shops }
    }

    /// The whole of `game`, played another way. The same customers come.
    pub fn beside(game: &Game<Grocery>, decide: &dyn Fn(&Shop) -> Decisions) -> Self {
        let mut position: Position<Grocery> = game.opening().clone();
        let mut shops = vec![position.view().clone()];
        while !position.view().is_over() {
            position.advance(&decide(position.view())).expect("a lesson's ways to play are legal");
            shops.push(position.view().clone());
        }
        Self { shops }
    }

    /// As it stood after `days` days.
    pub fn until(&self, days: u32) -> Self {
        Self { shops: self.shops.iter().take(days as usize + 1).cloned().collect() }
    }

    pub fn opening(&self) -> &Shop {
        &self.shops[0]
    }

    pub fn latest(&self) -> &Shop {
        &self.shops[self.shops.len() - 1]
    }

    /// The shop after each day.
    pub fn nights(&self) -> &[Shop] {
        &self.shops[1..]
    }

    /// How a product sold on each day, from day 1.
    pub fn records(&self, product: usize) -> Vec<Record> {
        let shop = self.latest();
        (1..=shop.step as i32).map(|day| shop.record(shop.item(product), day)).collect()
    }

    /// A product's order on each day, from day 1.
    pub fn orders(&self, product: usize) -> Vec<f64> {
        self.nights().iter().map(|shop| shop.shelves[product].latest.units.ordered as f64).collect()
    }

    /// A sum of money at the opening and after each day, against the day.
    pub fn curve(&self, of: impl Fn(&Shop) -> Money) -> Vec<(f64, f64)> {
        self.shops.iter().map(|shop| (shop.step.into(), of(shop).dollars())).collect()
    }

    /// A product's stock at the start and the end of each day, against the day.
    pub fn sawtooth(&self, product: usize) -> Vec<(f64, f64)> {
        let ends = |(day, record): (u32, Record)| {
            [
                (day.into(), record.stocked().into()),
                ((day + 1).into(), record.left.unwrap_or(0).into()),
            ]
        };
        (0..).zip(self.records(product)).flat_map(ends).collect()
    }
}

/// `values` against the day, from day 1.
pub fn by_day(values: impl IntoIterator<Item = f64>) -> Vec<(f64, f64)> {
    (1..).map(f64::from).zip(values).collect()
}

/// 0 if there are none.
pub fn average(values: impl IntoIterator<Item = f64>) -> f64 {
    let (count, sum) = values.into_iter().fold((0, 0.0), |(count, sum), it| (count + 1, sum + it));
    sum / f64::from(count.max(1))
}
