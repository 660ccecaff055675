//! A shop floor: zones of shelves, cards that can be dragged between them, and shoppers.

mod card;
mod drag;
mod shoppers;
mod whole;
mod zone;

pub use card::{card, chosen_heading, close_controls, close_while_loading, fact, product_controls};
pub use drag::{Mover, Spot};
pub use shoppers::{Sales, Traffic, shoppers};
pub use whole::{Floor, floor};
pub use zone::{Shelves, cards, zone};
