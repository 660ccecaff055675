//! Everything that a board can read from its game and do to it.

use leptos::prelude::*;
use serde_json::json;

use crate::agent::Playable;
use crate::web::browser::dom::focus_soon;
use crate::web::logic::interface::{Notice, Panel};
use crate::web::state::{Hints, Play};
use crate::web::ui::effects::keep_running;
use crate::web::ui::widgets::button;

/// It exposes the simulator's `View`, but never the state or the seed that would reveal the state.
pub struct BoardContext<S: Playable> {
    pub view: Memo<S::View>,
    /// The action that the Next button will play. It begins as the idle action.
    pub draft: RwSignal<S::Action>,
    play: Play,
    hints: Hints,
}

// Deriving these would require `S` to be `Copy` too.
impl<S: Playable> Copy for BoardContext<S> {}
impl<S: Playable> Clone for BoardContext<S> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<S: Playable> BoardContext<S> {
    pub fn new(play: Play, hints: Hints) -> Self {
        Self { view: play.game.view::<S>(), draft: RwSignal::new(S::idle()), play, hints }
    }

    /// Plays an action at once. If it is refused, the page says why.
    pub fn act(self, action: S::Action) {
        self.try_to(action);
    }

    /// [`BoardContext::act`], which returns whether the action was played.
    pub fn try_to(self, action: S::Action) -> bool {
        self.play.step(&json!(action)).is_ok()
    }

    /// An assignment can hide some of the simulator's `LEVERS`.
    pub fn offers(self, lever: &str) -> bool {
        self.play.mode.offers_lever(lever)
    }

    pub fn remark(self, message: String) {
        self.play.interface.notify(Notice::Remark(message));
    }

    pub fn fail(self, message: String) {
        self.play.interface.fail(message);
    }

    /// Runs `react` after each step that is taken from now on.
    pub fn on_step(self, react: impl Fn() + 'static) {
        self.play.game.on_step(react);
    }

    /// Maps each step so far with `read`, which gets the views before and after the step.
    pub fn history<T>(self, read: impl Fn(&S::View, &S::View) -> T) -> Vec<T> {
        let mut steps = vec![];
        self.play.game.with(|episode| {
            if let Some(game) = episode.game::<S>() {
                game.retrace(|before, _, after| steps.push(read(before, after)));
            }
        });
        steps
    }

    /// Whether the board's controls are showing, and not Watch or Review.
    pub fn has_controls(self) -> bool {
        self.play.interface.peek_panel() == Panel::Controls
    }

    pub fn show_controls(self) {
        self.play.interface.show_panel(Panel::Controls);
    }

    /// The actions of the hint that is showing.
    pub fn hinted_plan(self) -> Vec<S::Action> {
        self.hints.plan().iter().filter_map(|json| S::read_action(json).ok()).collect()
    }

    /// Puts each hint into the draft, where the player can read it and change it. Returns a button
    /// that appears when a hint replaces the player's own plan, and restores that plan.
    pub fn fill_draft_from_hints(self) -> AnyView {
        let Self { draft, hints, .. } = self;
        let replaced = RwSignal::new(None);
        keep_running(move || {
            let Some(hinted) = self.hinted_plan().into_iter().next() else { return };
            let own = draft.get_untracked();
            if own != hinted && own != S::idle() {
                replaced.set(Some(own));
            }
            draft.set(hinted);
            hints.mark_filled_in();
        });
        self.play.game.on_change(move || replaced.set(None));
        hints.on_decline(move || draft.set(replaced.write().take().unwrap_or_else(S::idle)));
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
}
