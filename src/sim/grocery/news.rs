//! Events, and the news that comes before them.

use std::sync::Arc;

use super::Estimate;

/// What is public about an event.
#[derive(Clone, Debug, PartialEq)]
pub struct News {
    pub kind: NewsKind,
    /// In place of the kind's own.
    pub headline: Option<String>,
    /// Empty for all of them.
    pub products: Vec<usize>,
    /// The morning on which the player hears of it.
    pub announced: u32,
    pub first_day: u32,
    pub last_day: u32,
    /// The factor on demand or on cost is drawn evenly between `low` and `high`.
    pub low: f64,
    pub high: f64,
    /// Below 1 for a rumour.
    pub chance: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NewsKind {
    HeatWave,
    Rain,
    StreetFair,
    RoadWorks,
    RivalSale,
    Holiday,
    Strike,
    Offer,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Demand,
    /// What a unit costs to order. This is never in doubt.
    Cost,
    NoDeliveries,
}

/// News that the player has heard.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub news: Arc<News>,
    /// Whether it came true. Known once its first day is over.
    pub happened: Option<bool>,
}

impl NewsKind {
    pub const ALL: [Self; 8] = [
        Self::HeatWave,
        Self::Rain,
        Self::StreetFair,
        Self::RoadWorks,
        Self::RivalSale,
        Self::Holiday,
        Self::Strike,
        Self::Offer,
    ];
    pub const NAMES: [&str; 8] = [
        "heat_wave",
        "rain",
        "street_fair",
        "road_works",
        "rival_sale",
        "holiday",
        "strike",
        "offer",
    ];
    const HEADLINES: [&str; 8] = [
        "Heat wave",
        "Heavy rain",
        "Street fair",
        "Road works",
        "A rival's sale",
        "Holiday",
        "Drivers' strike",
        "Supplier's offer",
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    pub fn effect(self) -> Effect {
        match self {
            Self::Strike => Effect::NoDeliveries,
            Self::Offer => Effect::Cost,
            _ => Effect::Demand,
        }
    }
}

impl News {
    pub fn headline(&self) -> &str {
        self.headline.as_deref().unwrap_or(NewsKind::HEADLINES[self.kind as usize])
    }

    pub fn lasts_through(&self, day: i32) -> bool {
        (self.first_day as i32..=self.last_day as i32).contains(&day)
    }

    pub fn concerns(&self, product: usize) -> bool {
        self.products.is_empty() || self.products.binary_search(&product).is_ok()
    }

    /// Whether it has this effect on this product and day, if it comes true.
    pub fn has(&self, effect: Effect, product: usize, day: i32) -> bool {
        self.kind.effect() == effect && self.lasts_through(day) && self.concerns(product)
    }
}

impl Notice {
    /// The chance that it is true, on what is known now.
    pub fn chance(&self) -> f64 {
        self.happened.map_or(self.news.chance, f64::from)
    }

    pub(super) fn demand_factor(&self, product: usize, day: i32) -> Option<Estimate> {
        self.news.has(Effect::Demand, product, day).then(|| {
            let (News { low, high, .. }, chance) = (&*self.news, self.chance());
            let change = (low + high) / 2.0 - 1.0;
            let spread = (high - low) * (high - low) / 12.0;
            let variance = chance * (spread + (1.0 - chance) * change * change);
            Estimate { mean: 1.0 + chance * change, variance }
        })
    }
}
