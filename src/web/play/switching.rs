//! Putting another game on screen. The one that it replaces stays among the recent games.

use leptos::prelude::*;

use super::loader::Attempt;
use super::{Notice, Panel, Play, now_in_ms};
use crate::game::saves::{Challenge, SavedGame};
use crate::game::{Episode, Replay};
use crate::sim::{InputError, Seed};
use crate::web::{address, embed};

impl Play {
    /// Starting a challenge's game again is another attempt at the challenge.
    pub fn begin(self, episode: Episode) {
        self.begin_as(episode, self.challenge.get_untracked());
    }

    /// Starts the present task or scenario over.
    pub fn restart(self, seed: Seed) {
        let was_finished = self.peek(Episode::status).done;
        self.begin(Episode::new(self.peek(|episode| episode.setup().clone()), Some(seed)));
        if was_finished
            && untrack(|| self.shows("share") && self.is_challenge())
            && !embed::is_embedded()
        {
            let remark = "Your finished attempt is kept. You can go back to it from Share.";
            self.notice.set(Some(Notice::Remark(remark.into())));
        }
    }

    /// Goes on with the player's unfinished game from this opening, or else begins it.
    pub fn choose(self, opening: Episode) {
        if self.is_under_way() && opening.hash() == self.peek(Episode::opening_hash) {
            self.offer_to_start_over();
        } else {
            self.go_on_or_begin(opening, self.challenge.get_untracked());
        }
    }

    /// Whether the game on screen is the player's own, begun and not finished.
    pub fn is_under_way(self) -> bool {
        let status = self.peek(Episode::status);
        let is_own = self.saves.read_value().on_screen().is_some_and(|game| game.slot.is_some());
        is_own && status.step > 0 && !status.done
    }

    /// Goes on with a saved game. A challenge is still one, and its helps are still hidden.
    pub fn resume_saved(self, saved: SavedGame) -> Result<(), InputError> {
        self.load(saved.replay()?, move |episode| {
            self.show_saved(episode, saved.challenge(), saved);
            self.saves.read_value().mark_as_latest(now_in_ms());
        })
    }

    /// Opens a replay file, which may be that of a challenge.
    pub(super) fn open_replay(self, json: &serde_json::Value) -> Result<(), InputError> {
        let challenge = Challenge::read(json);
        self.load(Replay::read(json)?, move |episode| {
            let Some(Challenge { hidden, .. }) = challenge else { return self.begin(episode) };
            let challenge = Some(Challenge::new(&episode, hidden.clone()));
            if episode.turns().is_empty() {
                self.go_on_or_begin(episode, challenge);
            } else {
                self.begin_as(episode, challenge);
            }
            self.hide(hidden);
        })
    }

    /// Hands the replay's game to `then`: at once, or later if it takes long to play.
    pub(super) fn load(
        self,
        replay: Replay,
        then: impl FnOnce(Episode) + 'static,
    ) -> Result<(), InputError> {
        match Attempt::of(replay)? {
            Attempt::Ready(episode) => then(episode),
            Attempt::Slow(replay) => self.load_slowly(replay, then),
        }
        Ok(())
    }

    pub(super) fn load_slowly(self, replay: Replay, then: impl FnOnce(Episode) + 'static) {
        let finish = move |outcome: Result<Episode, InputError>| match outcome {
            Ok(episode) => then(episode),
            Err(error) => self.fail(format!("This game cannot be opened: {error}.")),
        };
        self.loader.start(replay, Box::new(finish));
    }

    /// A finished challenge is taken up too, since its result may not have been handed in.
    pub(super) fn go_on_or_begin(self, opening: Episode, challenge: Option<Challenge>) {
        let active = challenge.as_ref().filter(|challenge| challenge.is_of(&opening));
        let saved = self.saves.read_value().latest_of(&opening, active);
        let saved =
            saved.filter(|game| !game.is_empty() && (active.is_some() || !game.is_finished()));
        self.begin_as(opening, challenge.clone());
        let Some(saved) = saved else { return };
        let loading = saved.replay().and_then(|replay| {
            self.load(replay, move |episode| {
                self.show_saved(episode, challenge, saved);
                self.saves.read_value().mark_as_latest(now_in_ms());
                self.offer_to_start_over();
            })
        });
        if let Err(error) = loading {
            self.fail(format!("Your saved game could not be opened: {error}."));
        }
    }

    /// On a shared computer, the game that goes on may be someone else's.
    pub(super) fn offer_to_start_over(self) {
        let is_attempt = untrack(|| self.is_challenge()) && self.peek(Episode::status).step > 0;
        if is_attempt || self.is_under_way() {
            self.notice.set(Some(Notice::GoingOn));
        }
    }

    pub(super) fn begin_as(self, episode: Episode, challenge: Option<Challenge>) {
        let active = challenge.as_ref().filter(|challenge| challenge.is_of(&episode));
        self.saves.write_value().begin(&episode, active, now_in_ms());
        self.replace(episode, challenge);
    }

    pub(super) fn show_saved(
        self,
        episode: Episode,
        challenge: Option<Challenge>,
        saved: SavedGame,
    ) {
        self.saves.write_value().resume(saved);
        self.replace(episode, challenge);
    }

    /// Hides these parts, and also the helps of a challenge. A challenge that is met again
    /// without its link may be left, so that does not hide the other tasks.
    pub(super) fn hide(self, mut parts: Vec<String>) {
        for part in untrack(|| self.challenge()).into_iter().flat_map(|challenge| challenge.hidden)
        {
            if part != "tasks" && !parts.contains(&part) {
                parts.push(part);
            }
        }
        parts.retain(|part| address::HIDEABLE.contains(&part.as_str()));
        address::hide(&parts);
        self.hidden.set(parts);
        if !untrack(|| self.shows(self.panel.get().name())) {
            self.panel.set(Panel::Controls);
        }
    }

    fn replace(self, episode: Episode, challenge: Option<Challenge>) {
        // What a challenge hid comes back when it is left, unless an embed's author hid it.
        let mut hidden = self.hidden.get_untracked();
        let is_left = |left: &Challenge| !left.is_of(&episode) && !embed::is_embedded();
        if let Some(left) = untrack(|| self.challenge()).filter(is_left) {
            hidden.retain(|part| !left.hidden.contains(part));
        }
        *self.game_number.write() += 1;
        self.episode.set(episode);
        self.challenge.set(challenge);
        self.hide(hidden);
        self.ghost.set(None);
        self.is_storage_full.set_value(false);
        self.show_in_address();
        self.changed();
    }
}
