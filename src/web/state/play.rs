//! Making and undoing moves. Each also saves the game and tidies the page around it.

use leptos::prelude::*;
use serde_json::Value;

use super::game::ShownGame;
use super::interface::Interface;
use super::loader::Loader;
use super::mode::CurrentMode;
use super::saving::Saving;
use crate::web::logic::interface::{Notice, Panel};

/// It is given the reward.
type StepListener = fn(Play, f64);

/// `switching.rs` adds the ways to put another game on screen, and `arrival.rs` follows the address.
#[derive(Clone, Copy)]
pub struct Play {
    pub game: ShownGame,
    pub interface: Interface,
    pub mode: CurrentMode,
    pub saving: Saving,
    pub loader: Loader,
    step_listener: StoredValue<Option<StepListener>>,
}

impl Play {
    pub(super) fn new(game: ShownGame, interface: Interface, saving: Saving) -> Self {
        Self {
            game,
            interface,
            mode: CurrentMode::new(),
            saving,
            loader: Loader::new(),
            step_listener: StoredValue::new(None),
        }
    }

    /// Returns the reward, or the reason for a refusal, which the page also shows.
    pub fn step(self, action: &Value) -> Result<f64, String> {
        self.catch_up()?;
        let outcome = self.game.step(action).map_err(|error| error.to_string());
        match &outcome {
            Ok(reward) => {
                self.save_change();
                if let Some(listener) = self.step_listener.get_value() {
                    listener(self, *reward);
                }
            }
            Err(refusal) => self.interface.fail(refusal.clone()),
        }
        outcome
    }

    pub fn undo(self) {
        if self.game.undo() {
            self.saving.record(&|game| game.assistance.undos += 1);
            self.save_change();
        }
    }

    /// Hands `listener` each step's reward at once. [`ShownGame::on_step`] may see several steps as one.
    pub fn after_each_step(self, listener: StepListener) {
        self.step_listener.set_value(Some(listener));
    }

    /// Closes whatever was about the game as it stood before a change.
    pub(super) fn tidy_up(self) {
        self.interface.dismiss_notice();
        if self.interface.peek_panel() == Panel::Review {
            self.interface.show_panel(Panel::Controls);
        }
        self.loader.cancel();
    }

    /// The notice of a full storage comes once, and stays until it is dismissed or no longer true.
    fn save_change(self) {
        let is_notice_up = untrack(|| self.interface.notice()) == Some(Notice::NotSaved);
        let was_dismissed = self.saving.is_full() && !is_notice_up;
        self.tidy_up();
        self.game.peek(|episode| self.saving.save(episode));
        if self.saving.is_full() && !was_dismissed {
            self.interface.notify(Notice::NotSaved);
        }
    }
}
