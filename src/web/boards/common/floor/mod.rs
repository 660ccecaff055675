//! A shop floor: zones of shelves, cards that can be dragged between them, and shoppers.

mod card;
mod drag;
mod shoppers;
mod zone;

use leptos::prelude::*;

pub use card::{card, card_selector, chosen_heading, close_controls, fact, product_controls};
use drag::{Drag, DragPreview};
pub use drag::{Mover, Spot};
pub use shoppers::{Sales, Traffic, shoppers};
pub use zone::{Shelves, cards, zone};

use super::BoardContext;
use crate::agent::Playable;

/// What the parts of a floor share.
#[derive(Clone, Copy)]
pub struct Floor {
    drag: Drag,
    /// The product whose controls are showing.
    pub selected: RwSignal<Option<usize>>,
    show_controls: Callback<()>,
}

impl Floor {
    pub fn new<S: Playable>(board: BoardContext<S>) -> Self
    where
        BoardContext<S>: Mover,
    {
        let show_controls = Callback::new(move |()| board.show_controls());
        Self { drag: Drag::new(board), selected: RwSignal::new(None), show_controls }
    }
}

pub fn floor(Floor { drag, .. }: Floor, content: AnyView) -> AnyView {
    view! {
        <div
            class="floor"
            class:dragging=move || drag.product().is_some()
            // This must be listening before a touch begins, or the browser scrolls without asking.
            on:touchmove=move |event| drag.hold_page_still(&event)
        >
            {content}
            <DragPreview drag />
        </div>
    }
    .into_any()
}
