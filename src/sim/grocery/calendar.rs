//! What the date and the news are expected to do to demand.

use super::{Estimate, Item, Shop};

pub const WEEKDAYS: [&str; 7] =
    ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/// A position in [`WEEKDAYS`]. Day 1 is a Monday.
pub fn weekday_of(day: i32) -> usize {
    (day - 1).rem_euclid(7) as usize
}

impl Shop {
    /// The factor on a product's demand from the weekday, the season and the news so far.
    pub fn calendar(&self, item: Item<'_>, day: i32) -> Estimate {
        let rhythm = Estimate::exactly(self.scenario.rhythm(item.product, day));
        let effects = self.news.iter().filter_map(|notice| notice.demand_factor(item.id, day));
        effects.fold(rhythm, Estimate::times)
    }
}
