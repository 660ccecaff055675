//! The plan that a player has typed but not yet played survives a reload.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::play::use_play;
use super::storage;
use crate::agent::Playable;
use crate::game::Episode;

const NAME: &str = "plan";
const FORMAT: u32 = 1;

/// A plan belongs to one position, so it comes back only if the game has the same hash.
pub fn keep_plan<S: Playable>(draft: RwSignal<S::Action>) {
    let play = use_play();
    let position = move || play.peek(Episode::hash).to_string();
    let kept: Value =
        storage::tab_value(NAME).and_then(|text| text.parse().ok()).unwrap_or_default();
    if kept["format"] == FORMAT
        && kept["position"] == position()
        && let Ok(plan) = S::read_action(&kept["plan"])
    {
        draft.set(plan);
    }
    let game_number = untrack(|| play.game_number());
    let save = move || {
        // A board on its way out must not leave its plan to the next game.
        if untrack(|| play.game_number()) != game_number {
            return;
        }
        let plan = json!(*draft.read_untracked());
        let record = json!({"format": FORMAT, "position": position(), "plan": plan});
        storage::set_tab_value(NAME, &record.to_string());
    };
    Effect::watch(move || draft.track(), move |(), _, _| save(), false);
    // Where the plan stands from one step to the next, only its position changes.
    play.on_change(save);
}
