//! Putting another game on screen. The one that it replaces stays among the recent games.

use leptos::prelude::*;

use super::loader::Attempt;
use super::play::Play;
use crate::game::saves::SavedGame;
use crate::game::{Challenge, Episode, Part, Replay, file};
use crate::sim::grocery::Topic;
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed};
use crate::web::browser::location::{self, is_embedded};
use crate::web::logic::interface::{Notice, Panel, Screen};
use crate::web::logic::mode::Mode;

impl Play {
    /// Starting a challenge's game again is another attempt at the challenge.
    pub fn begin(self, episode: Episode) {
        self.begin_as(episode, self.mode.peek().latest_challenge().cloned());
    }

    /// Starts the present task or scenario over.
    pub fn restart(self, seed: Seed) {
        let was_finished = self.game.peek(Episode::status).done;
        self.begin(self.game.peek(|episode| episode.opening_on(seed)));
        if was_finished
            && untrack(|| self.mode.shows(Part::Share) && self.mode.is_challenge())
            && !is_embedded()
        {
            let remark = "Your finished attempt is kept. You can go back to it from Share.";
            self.interface.notify(Notice::Remark(remark.into()));
        }
    }

    /// Plays on from the day that a review shows.
    pub fn retry(self) {
        let ghost = self.game.ghost().get_untracked();
        let first_try = ghost.unwrap_or_else(|| self.game.peek(Episode::clone));
        let mut provenance = self.saving.provenance();
        provenance.assistance.retries += 1;
        self.begin(untrack(|| self.game.with(Episode::clone)));
        self.saving.record(&|game| *game = provenance);
        self.game.show_ghost(first_try);
    }

    /// Begins the replay, scenario or product list in a file. `seed` is for the last two.
    pub fn open(self, text: &file::Text, seed: Option<Seed>) -> Result<(), InputError> {
        let mut notes = vec![];
        let json = &file::read_document(text, &mut notes)?;
        if Replay::resembles(json) {
            return self.open_replay(json);
        }
        self.begin(Episode::new(AnySetup::from_scenario(json, &mut notes)?, seed));
        if !notes.is_empty() {
            self.interface.notify(Notice::Remark(notes.join(" ")));
        }
        Ok(())
    }

    /// Goes on with the player's unfinished game from this opening, or else begins it.
    pub fn choose(self, opening: Episode) {
        if self.is_under_way() && opening.hash() == self.game.peek(Episode::opening_hash) {
            self.offer_to_start_over();
        } else {
            self.go_on_or_begin(opening, self.mode.peek().latest_challenge().cloned());
        }
    }

    /// Goes on with the lesson if it is under way here, and otherwise opens its usual game.
    pub fn open_lesson(self, topic: Topic) {
        if self.is_under_way() && self.game.peek(Episode::task).topic() == Some(topic) {
            return self.offer_to_start_over();
        }
        self.interface.show_panel(Panel::Controls);
        match Episode::start(&topic.task_id(), None) {
            Ok(opening) => self.choose(opening),
            Err(error) => self.interface.fail(format!("Not opened: {error}.")),
        }
    }

    /// Whether the game on screen is the player's own, begun and not finished.
    pub fn is_under_way(self) -> bool {
        let status = self.game.peek(Episode::status);
        self.saving.slot_on_screen().is_some() && status.step > 0 && !status.done
    }

    /// Goes on with a saved game. A challenge is still one, and its aids are still hidden.
    pub fn resume_saved(self, saved: SavedGame) -> Result<(), InputError> {
        self.load(saved.replay()?, move |episode| {
            self.show_saved(episode, saved.challenge(), saved);
            self.saving.mark_as_latest();
        })
    }

    /// Opens a replay file, which may be that of a challenge.
    fn open_replay(self, json: &serde_json::Value) -> Result<(), InputError> {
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
            Err(error) => self.interface.fail(format!("This game cannot be opened: {error}.")),
        };
        self.loader.start(replay, Box::new(finish));
    }

    /// A finished challenge is resumed too, since its result may not have been handed in.
    pub(super) fn go_on_or_begin(self, opening: Episode, challenge: Option<Challenge>) {
        let active = challenge.as_ref().filter(|challenge| challenge.is_of(&opening));
        let saved = self.saving.latest_of(&opening, active);
        let saved =
            saved.filter(|game| !game.is_empty() && (active.is_some() || !game.is_finished()));
        self.begin_as(opening, challenge.clone());
        let Some(saved) = saved else { return };
        let loading = saved.replay().and_then(|replay| {
            self.load(replay, move |episode| {
                self.show_saved(episode, challenge, saved);
                self.saving.mark_as_latest();
                self.offer_to_start_over();
            })
        });
        if let Err(error) = loading {
            self.interface.fail(format!("Your saved game could not be opened: {error}."));
        }
    }

    /// On a shared computer, the game that goes on may be someone else's.
    pub(super) fn offer_to_start_over(self) {
        if !untrack(|| self.mode.shows(Part::Retry)) {
            return;
        }
        let is_attempt =
            untrack(|| self.mode.is_challenge()) && self.game.peek(Episode::status).step > 0;
        if is_attempt || self.is_under_way() {
            self.interface.notify(Notice::GoingOn);
        }
    }

    pub(super) fn begin_as(self, episode: Episode, challenge: Option<Challenge>) {
        let active = challenge.as_ref().filter(|challenge| challenge.is_of(&episode));
        self.saving.begin(&episode, active);
        self.replace(episode, challenge);
    }

    pub(super) fn show_saved(
        self,
        episode: Episode,
        challenge: Option<Challenge>,
        saved: SavedGame,
    ) {
        self.saving.resume(saved);
        self.replace(episode, challenge);
    }

    pub(super) fn hide(self, parts: Vec<Part>) {
        let mut mode = self.mode.peek();
        mode.hide(parts);
        self.set_mode(mode);
    }

    /// Makes the address name the game on screen. An embed saves nothing, so its address must go on
    /// saying how it begins.
    pub fn show_in_address(self) {
        if !is_embedded() {
            let (fragment, mode) = (location::fragment(), self.mode.peek());
            let fragment = match untrack(|| self.interface.screen()) {
                Screen::Briefing(assignment) => fragment.with_assignment(&assignment),
                _ => self.game.peek(|game| fragment.with_game(game, mode.challenge())),
            };
            location::replace(&fragment);
        }
    }

    pub(super) fn enter_mode(self, episode: &Episode, challenge: Option<Challenge>) {
        let mut mode = self.mode.peek();
        mode.enter(episode, challenge, is_embedded());
        self.set_mode(mode);
    }

    fn set_mode(self, mode: Mode) {
        // An assignment's link says by itself what is hidden.
        if !is_embedded() && mode.enrolment().is_none() {
            location::replace(&location::fragment().with_hidden(mode.hidden()));
        }
        if self.interface.peek_panel().part().is_some_and(|part| !mode.shows(part)) {
            self.interface.show_panel(Panel::Controls);
        }
        self.mode.set(mode);
    }

    fn replace(self, episode: Episode, challenge: Option<Challenge>) {
        self.enter_mode(&episode, challenge);
        self.game.replace(episode);
        self.interface.show_screen(Screen::Game);
        self.show_in_address();
        self.tidy_up();
    }
}
