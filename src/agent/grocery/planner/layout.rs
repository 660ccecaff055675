//! Which product should stand where.

use super::forecast::Forecast;
use crate::sim::{PLACEMENT_FEE, Zone};

/// A move has to earn its fee within this many days.
const PAYBACK_DAYS: u32 = 10;
/// A move also leaves the wrong stock on the shelf, which costs this share of a day's margin.
const UPSET: f64 = 0.25;

pub struct Layouts {
    /// A day's margin of each product, if it stood in the aisle.
    margins: Vec<f64>,
    /// For how many days a move of each product would tell.
    days: Vec<f64>,
    now: Vec<Zone>,
}

impl Layouts {
    pub fn of(forecasts: &[Forecast<'_>]) -> Self {
        let margin = |it: &Forecast<'_>| {
            let can_grow = it.can_be_restocked() || it.item.shelf.position() > 0;
            if can_grow { it.margin_at(it.price).max(0.0) / it.zone.multiplier() } else { 0.0 }
        };
        // More customers are of no use until the goods for them have come.
        let days = |it: &Forecast<'_>| {
            f64::from(
                it.shop.days_left().saturating_sub(it.item.product.lead_time + 1).min(PAYBACK_DAYS),
            )
        };
        Self {
            margins: forecasts.iter().map(margin).collect(),
            days: forecasts.iter().map(days).collect(),
            now: forecasts.iter().map(|it| it.item.shelf.zone).collect(),
        }
    }

    /// What a day's sales earn with this layout.
    pub fn daily_margin(&self, zones: &[Zone]) -> f64 {
        self.margins.iter().zip(zones).map(|(margin, zone)| margin * zone.multiplier()).sum()
    }

    fn worth(&self, id: usize, zone: Zone) -> f64 {
        let (margin, change) = (self.margins[id], zone.multiplier() - self.now[id].multiplier());
        let fee = if zone == self.now[id] { 0.0 } else { PLACEMENT_FEE.dollars() };
        margin * change * self.days[id] - fee - UPSET * margin * change.abs()
    }

    /// Makes the move or the swap that gains most, until none gains anything.
    pub fn best(&self) -> Vec<Zone> {
        let mut zones = self.now.clone();
        while let Some((id, zone, other)) = self.best_change(&zones) {
            if let Some(other) = other {
                zones[other] = zones[id];
            }
            zones[id] = zone;
        }
        zones
    }

    /// A product, its new zone, and the product that makes way for it.
    fn best_change(&self, zones: &[Zone]) -> Option<(usize, Zone, Option<usize>)> {
        let gain = |id: usize, zone| self.worth(id, zone) - self.worth(id, zones[id]);
        let (mut best, mut most) = (None, 0.01);
        for zone in Zone::ALL {
            let Some(capacity) = zone.capacity() else { continue };
            let there: Vec<usize> = (0..zones.len()).filter(|id| zones[*id] == zone).collect();
            let free_place = (there.len() < capacity).then_some(None);
            for other in there.iter().copied().map(Some).chain(free_place) {
                for id in (0..zones.len()).filter(|id| zones[*id] != zone) {
                    let total = gain(id, zone) + other.map_or(0.0, |other| gain(other, zones[id]));
                    if total > most {
                        (best, most) = (Some((id, zone, other)), total);
                    }
                }
            }
        }
        best
    }
}
