//! How customers choose products.

use smallvec::SmallVec;
use wide::i32x16;

use super::{Item, Store};
use crate::sim::{Purpose, Seed};

/// One value for each product. A store of ordinary size needs no allocation for it.
pub type PerProduct<T> = SmallVec<[T; FEW_PRODUCTS]>;

const FEW_PRODUCTS: usize = 16;

/// Quicker than `smallvec!`, which writes its elements one by one.
pub fn zeros<T: Copy + Default>(products: usize) -> PerProduct<T> {
    if products <= FEW_PRODUCTS {
        SmallVec::from_buf_and_len([T::default(); FEW_PRODUCTS], products)
    } else {
        vec![T::default(); products].into()
    }
}

impl Item<'_> {
    /// How strongly the product draws customers when it is in stock.
    pub fn pull(self) -> f64 {
        self.shelf.pull
    }

    /// Its pull, or 0 if it is out of stock.
    pub fn weight(self) -> f64 {
        self.shelf.weight
    }
}

impl Store {
    pub fn customers_today(&self) -> u32 {
        self.scenario.customers(self.step)
    }

    /// The total weight of a customer's choices, including walking out. It is never zero.
    pub fn total_weight(&self) -> f64 {
        let products: f64 = self.items().map(Item::weight).sum();
        (products + self.rules().walk_away_weight()).max(f64::MIN_POSITIVE)
    }

    /// The chance that a customer picks this product.
    pub fn share(&self, item: Item<'_>) -> f64 {
        item.weight() / self.total_weight()
    }

    /// The mean number of customers a day over the coming week, which evens out the weekdays.
    pub fn usual_customers(&self) -> f64 {
        if self.scenario.traffic.is_empty() {
            return self.scenario.num_customers.into();
        }
        f64::from(self.week_ahead().sum::<u32>()) / 7.0
    }

    /// The number of customers on each of the next seven days.
    pub fn week_ahead(&self) -> impl Iterator<Item = u32> {
        (self.step..self.step + 7).map(|step| self.scenario.customers(step))
    }

    /// How many customers a day would pick this product if it were in stock.
    pub fn daily_demand(&self, item: Item<'_>) -> f64 {
        self.demands()(item)
    }

    /// Like [`Store::daily_demand`], but computes the total weight only once. Use it in loops.
    pub fn demands(&self) -> impl Fn(Item<'_>) -> f64 + Copy + use<> {
        let (customers, total) = (self.usual_customers(), self.total_weight());
        move |item| customers * item.pull() / ((total - item.weight()).max(0.0) + item.pull())
    }

    /// The chance that a customer picks nothing.
    pub fn walk_out_share(&self) -> f64 {
        self.rules().walk_away_weight() / self.total_weight()
    }

    /// Each customer has a random number, their "taste", that depends only on the seed and the day.
    /// The range of tastes is divided among the products by weight, and customers whose taste is in
    /// the remainder walk out.
    pub(super) fn draw_picks(&self, seed: Seed, picks: &mut [u32]) {
        let customers = self.customers_today() as usize;
        if customers <= Seed::FIRST_WORDS && picks.len() <= FEW_PRODUCTS {
            let words = seed.first_words(Purpose::Customers, self.step);
            let mut bounds = [0; FEW_PRODUCTS];
            self.divide_tastes(&mut bounds);
            // Comparing every taste with every bound needs no branches, so it is faster than a
            // search. A true comparison gives −1.
            let (bounds, mut within) = (i32x16::from_array(bounds), i32x16::ZERO);
            for &word in &words[..customers] {
                within -= i32x16::splat(taste(word)).simd_lt(bounds);
            }
            let mut served = 0;
            for (within, picks) in within.to_array().into_iter().zip(picks) {
                (*picks, served) = ((within - served) as u32, within);
            }
        } else {
            let (mut bounds, mut rng) =
                (zeros(picks.len()), seed.stream(Purpose::Customers, self.step));
            self.divide_tastes(&mut bounds);
            for taste in (0..customers).map(|_| taste(rng.word())) {
                if let Some(count) = picks.get_mut(bounds.partition_point(|&bound| bound <= taste))
                {
                    *count += 1;
                }
            }
        }
    }

    /// Sets each product's bound: the exclusive upper end of its range of tastes.
    fn divide_tastes(&self, bounds: &mut [i32]) {
        // Adding this rounds a number into the low bits, far quicker than a cast does.
        const ROUNDER: f64 = (1_u64 << 52) as f64;
        let per_weight = (f64::from(1 << 30) / self.total_weight()).min(f64::MAX);
        let mut reached = 0.0;
        for (item, bound) in self.items().zip(bounds) {
            reached += item.weight();
            *bound = (reached * per_weight + ROUNDER).to_bits() as i32;
        }
    }
}

/// A taste has 30 bits, so that the upper end of the range also fits in an `i32`.
fn taste(word: u32) -> i32 {
    (word >> 2) as i32
}
