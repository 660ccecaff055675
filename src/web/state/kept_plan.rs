//! The plan that a player has typed but not yet played survives a reload, and an undo.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::game::ShownGame;
use crate::agent::Playable;
use crate::game::Episode;
use crate::web::browser::storage;
use crate::web::ui::effects::after_change;

const NAME: &str = "plan";
const FORMAT: u32 = 1;

/// A plan belongs to one position, so it comes back only if the game has the same hash.
pub fn keep_plan<S: Playable>(game: ShownGame, draft: RwSignal<S::Action>) {
    let position = move || game.peek(Episode::hash).to_string();
    let kept: Value =
        storage::tab_value(NAME).and_then(|text| text.parse().ok()).unwrap_or_default();
    if kept["format"] == FORMAT
        && kept["position"] == position()
        && let Ok(plan) = S::read_action(&kept["plan"])
    {
        draft.set(plan);
    }
    let game_number = untrack(|| game.number());
    let save = move || {
        // A board that is being removed must not leave its plan to the next game.
        if untrack(|| game.number()) != game_number {
            return;
        }
        let plan = json!(*draft.read_untracked());
        let record = json!({"format": FORMAT, "position": position(), "plan": plan});
        storage::set_tab_value(NAME, &record.to_string());
    };
    after_change(move || draft.track(), save);
    // Where the plan stands from one step to the next, only its position changes.
    game.on_change(save);
}

/// After a step the draft is `fresh`. After an undo it holds the undone action, unless that was idle.
pub fn redraft_undone<S: Playable>(
    game: ShownGame,
    draft: RwSignal<S::Action>,
    fresh: impl Fn() -> S::Action + 'static,
) {
    let latest = move || {
        game.peek(|episode| {
            (episode.turns().len(), episode.game::<S>().and_then(|it| it.actions().last().cloned()))
        })
    };
    let before = StoredValue::new(latest());
    game.on_change(move || {
        let (steps, action) = std::mem::replace(&mut *before.write_value(), latest());
        match action.filter(|_| before.read_value().0 + 1 == steps) {
            Some(undone) if undone == S::idle() => {}
            undone => draft.set(undone.unwrap_or_else(&fresh)),
        }
    });
}
