//! The floor as a whole, and what its parts share.

use leptos::prelude::*;

use super::drag::{Drag, DragPreview, Mover};
use crate::agent::Playable;
use crate::web::boards::common::context::BoardContext;

#[derive(Clone, Copy)]
pub struct Floor {
    pub(super) drag: Drag,
    /// The product whose controls are showing.
    pub selected: RwSignal<Option<usize>>,
    pub(super) show_controls: Callback<()>,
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
