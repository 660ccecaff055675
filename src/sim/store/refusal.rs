//! Which actions the rules forbid, and why.

use super::{Action, Item, OrderSize, Store, Zone};

/// Agents match on these messages, so their wording is part of the interface.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("{}", crate::sim::GameOver)]
    GameOver,
    #[error("Invalid product_id {0}")]
    NoSuchProduct(i64),
    #[error("Product '{0}' is no longer active")]
    Inactive(String),
    #[error("restock_quantity must be a positive integer")]
    OrderNotPositive,
    #[error("restock_quantity must be at most {}", OrderSize::MAX)]
    OrderTooLarge,
    #[error("Product '{0}' already has a pending restock order")]
    OrderPending(String),
    #[error("Product '{0}' has expired and cannot be restocked")]
    Expired(String),
    #[error(
        "Product '{name}' expires at step {expiry_step}, and an order would not arrive until step {arrival_step}"
    )]
    ArrivesTooLate { name: String, arrival_step: u32, expiry_step: u32 },
    #[error("target_zone must be 1, 2 or 3")]
    NoZone,
    #[error("Product '{0}' is already in zone {1}")]
    AlreadyThere(String, Zone),
    #[error("Zone {0} is at capacity")]
    ZoneFull(Zone),
}

/// A refusal without its message. Bots check many actions, and a message needs an allocation.
#[derive(Clone, Copy)]
enum Obstacle {
    Inactive,
    Expired,
    OrderPending,
    ArrivesTooLate,
    AlreadyThere,
    ZoneFull(Zone),
}

impl Store {
    pub fn check(&self, action: Action) -> Result<(), Refusal> {
        if self.done {
            return Err(Refusal::GameOver);
        }
        let Some(id) = action.product() else { return Ok(()) };
        let item = self.item(id).ok_or(Refusal::NoSuchProduct(id.0.into()))?;
        let Some(obstacle) = self.obstacle(item, action) else { return Ok(()) };
        let name = item.product.name.to_string();
        Err(match obstacle {
            Obstacle::Inactive => Refusal::Inactive(name),
            Obstacle::Expired => Refusal::Expired(name),
            Obstacle::OrderPending => Refusal::OrderPending(name),
            Obstacle::ArrivesTooLate => Refusal::ArrivesTooLate {
                name,
                arrival_step: self.arrival_step(item),
                expiry_step: item.product.expiry_step,
            },
            Obstacle::AlreadyThere => Refusal::AlreadyThere(name, item.shelf.zone),
            Obstacle::ZoneFull(zone) => Refusal::ZoneFull(zone),
        })
    }

    pub fn allows(&self, action: Action) -> bool {
        let is_clear = |id| self.item(id).is_some_and(|item| self.obstacle(item, action).is_none());
        !self.done && action.product().is_none_or(is_clear)
    }

    /// The step at which an order placed now would be on the shelf.
    pub fn arrival_step(&self, item: Item<'_>) -> u32 {
        self.step + item.product.restock_lead_time
    }

    /// On how many days an order placed now could be sold.
    pub fn selling_days(&self, item: Item<'_>) -> u32 {
        let arrival_step = self.arrival_step(item);
        let expiry_step = item.product.delivery_expiry(self.rules(), arrival_step);
        expiry_step.min(self.scenario.max_steps).saturating_sub(arrival_step)
    }

    fn obstacle(&self, item: Item<'_>, action: Action) -> Option<Obstacle> {
        let is_too_late =
            self.rules().is_classic() && self.arrival_step(item) >= item.product.expiry_step;
        Some(match action {
            Action::Discount(..) if !item.shelf.is_active() => Obstacle::Inactive,
            Action::Restock(..) if self.is_expired(item) => Obstacle::Expired,
            Action::Restock(..) if item.shelf.order.is_some() => Obstacle::OrderPending,
            Action::Restock(..) if is_too_late => Obstacle::ArrivesTooLate,
            Action::Place(..) if !self.holds_place(item) => Obstacle::Inactive,
            Action::Place(_, zone) if zone == item.shelf.zone => Obstacle::AlreadyThere,
            Action::Place(_, zone) if !self.has_room(zone) => Obstacle::ZoneFull(zone),
            _ => return None,
        })
    }
}
