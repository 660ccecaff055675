//! A hint fills in the board's controls, so that the player can read it there and change it.

use leptos::prelude::*;

use super::agents::use_agents;
use super::play::use_play;
use super::widgets::{button, focus_soon};
use crate::agent::Playable;

/// Puts each hint into `draft`. If that replaces a plan of the player's, it offers that plan back.
pub fn fill_from_hints<S: Playable>(draft: RwSignal<S::Action>) -> AnyView {
    let hints = use_agents().hints;
    let replaced = RwSignal::new(None);
    Effect::new(move || {
        let Some(hinted) = hints.plan().first().and_then(|json| S::read_action(json).ok()) else {
            return;
        };
        let own = draft.get_untracked();
        if own != hinted && own != S::idle() {
            replaced.set(Some(own));
        }
        draft.set(hinted);
        hints.is_filled_in.set(true);
    });
    use_play().on_change(move || replaced.set(None));
    let restore = move || {
        if let Some(own) = replaced.write().take() {
            draft.set(own);
        }
        hints.dismiss();
        focus_soon(".dock .next");
    };
    let offer =
        move || replaced.read().is_some().then(|| button("undo", "Back to my plan", restore));
    offer.into_any()
}
