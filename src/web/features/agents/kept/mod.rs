//! Keeping the Watch log and the race across a reload of this tab.
//!
//! No key is stored, and restoring never lets an agent move in the player's game or calls a model.

mod race;
mod watch;

use std::cell::Cell;

use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::{Value, json};

use super::context::Agents;
use crate::game::{Episode, Part};
use crate::web::browser::storage;
use crate::web::browser::task::{CancellableTask, sleep};
use crate::web::ui::effects::keep_running;
use crate::web::ui::lazy::in_part;

const NAME: &str = "agents";
const FORMAT: u32 = 1;
/// A bot can move many times a second, and one write covers all of those moves.
const SECONDS_BETWEEN_WRITES: f64 = 0.5;
/// Prompts and replies get this much of the tab's storage, so that the game itself still fits.
const MAX_TEXT_BYTES: usize = 1_500_000;

/// Fetches the rest of this module only if there is something to restore.
pub fn restore_if_stored(agents: Agents) {
    if storage::tab_value(NAME).is_some_and(|text| !text.is_empty()) {
        spawn_local(async move { _ = load_start().await.map(|start| start(agents)) });
    }
}

in_part!(
    extras,
    fn load_start() -> fn(Agents) {
        start
    }
);

/// Restores what is stored, and stores every change from now on. A second call does nothing.
pub fn start(agents: Agents) {
    thread_local!(static HAS_STARTED: Cell<bool> = const { Cell::new(false) });
    if !HAS_STARTED.replace(true) {
        agents.race.owner.get_value().with(|| Keeper::new(agents).listen());
    }
}

#[derive(Clone, Copy)]
struct Keeper {
    agents: Agents,
    /// What was stored before the reload, until its game is on screen and it has been restored.
    waiting: StoredValue<Option<Value>>,
    restoring: CancellableTask,
    is_write_due: StoredValue<bool>,
}

impl Keeper {
    fn new(agents: Agents) -> Self {
        let stored = storage::tab_value(NAME).and_then(|text| text.parse::<Value>().ok());
        Self {
            agents,
            waiting: StoredValue::new(stored.filter(|record| record["format"] == FORMAT)),
            restoring: CancellableTask::new(),
            is_write_due: StoredValue::new(false),
        }
    }

    fn listen(self) {
        let Agents { watch, race, .. } = self.agents;
        self.restore();
        race.play.game.on_new_game(move || self.restore());
        keep_running(move || {
            watch::track(watch);
            race::track(race);
            race.play.game.number();
            if !self.restoring.is_running() && !self.is_write_due.get_value() {
                self.is_write_due.set_value(true);
                spawn_local(async move {
                    sleep(SECONDS_BETWEEN_WRITES).await;
                    self.write();
                });
            }
        });
        window_event_listener(leptos::ev::pagehide, move |_| self.write());
    }

    fn game(self) -> String {
        self.agents.race.play.game.peek(Episode::opening_hash).to_string()
    }

    fn restore(self) {
        let Agents { watch, race, .. } = self.agents;
        self.restoring.cancel();
        let Some(record) = self.waiting.get_value().filter(|it| it["game"] == self.game()) else {
            return;
        };
        self.restoring.start(async move {
            // Yield, so that a new game first clears the previous game's log and race.
            sleep(0.0).await;
            // A challenge on the same game must not bring back the help that it hides.
            if untrack(|| race.play.mode.shows(Part::Watch)) {
                watch::restore(watch, &record["watch"]);
                race::restore_rivals(race, &record["race"]).await;
            }
            if untrack(|| race.play.mode.shows(Part::Review)) {
                race::restore_ghost(race, &record["race"]).await;
            }
            self.waiting.set_value(None);
        });
    }

    fn write(self) {
        let was_due = std::mem::take(&mut *self.is_write_due.write_value());
        if !was_due || untrack(|| self.restoring.is_running()) {
            return;
        }
        // If the texts do not fit, the moves and the tokens still may.
        if !untrack(|| self.write_with(MAX_TEXT_BYTES)) {
            untrack(|| self.write_with(0));
        }
    }

    fn write_with(self, text_bytes: usize) -> bool {
        let watch = watch::record(self.agents.watch, text_bytes);
        let race = race::record(self.agents.race);
        if watch.is_none() && race.is_none() {
            return self.waiting.read_value().is_some() || storage::set_tab_value(NAME, "");
        }
        let record = json!({"format": FORMAT, "game": self.game(), "watch": watch, "race": race});
        storage::set_tab_value(NAME, &record.to_string())
    }
}
