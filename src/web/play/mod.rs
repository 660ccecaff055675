//! The game on screen: the page's one source of state, and every way to change it.

mod arrival;
mod loader;
mod switching;

use leptos::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::address;
use super::shell::{DialogKind, Theme};
use super::storage::{self, BrowserStorage};
use super::task::now;
use crate::agent::Agent;
use crate::game::saves::{Challenge, Saves, WriteError};
use crate::game::{Episode, Replay, file};
use crate::sim::registry::AnySetup;
use crate::sim::{GameStatus, InputError, Seed, Simulator};
use loader::Loader;

/// The name under which a tab keeps [`Play::player_name`].
pub const PLAYER_NAME: &str = "player";

#[derive(Clone, Copy)]
pub struct Play {
    episode: RwSignal<Episode>,
    /// The game at the day that a review has gone back to.
    earlier: RwSignal<Option<Episode>>,
    /// The first attempt, once the player has retried from an earlier day.
    pub ghost: RwSignal<Option<Episode>>,
    /// Counts the games begun. A view serves one game, and is built anew for the next.
    game_number: RwSignal<u32>,
    /// Counts the steps taken, but not those undone or loaded, so that only they are animated.
    steps_taken: RwSignal<u32>,
    /// Counts every change to the game on screen.
    revision: RwSignal<u32>,
    pub saves: StoredValue<Saves<BrowserStorage>>,
    is_storage_full: StoredValue<bool>,
    pub loader: Loader,
    step_listener: StoredValue<Option<fn(Value)>>,
    /// The challenge that was last taken up. It applies only while its game is on screen.
    challenge: RwSignal<Option<Challenge>>,
    hidden: RwSignal<Vec<String>>,
    pub panel: RwSignal<Panel>,
    /// The dialog that is open.
    pub dialog: RwSignal<Option<DialogKind>>,
    /// The agent that the address asks to be watched.
    pub agent_asked_for: RwSignal<Option<Agent>>,
    pub notice: RwSignal<Option<Notice>>,
    /// The name to hand results in under. Only this tab keeps it, as the computer may be shared.
    pub player_name: RwSignal<String>,
    pub theme: Theme,
}

/// What stands beside the board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Panel {
    Controls,
    Watch,
    Review,
}

impl Panel {
    /// As `hide=` knows it.
    fn name(self) -> &'static str {
        match self {
            Self::Controls => "controls",
            Self::Watch => "watch",
            Self::Review => "review",
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Failure(String),
    Remark(String),
    /// A game has been taken up where it was left.
    GoingOn,
    /// The browser's storage is full.
    NotSaved,
}

pub fn use_play() -> Play {
    expect_context()
}

impl Play {
    fn new(episode: Episode, saves: Saves<BrowserStorage>) -> Self {
        Self {
            episode: RwSignal::new(episode),
            earlier: RwSignal::new(None),
            ghost: RwSignal::new(None),
            game_number: RwSignal::new(0),
            steps_taken: RwSignal::new(0),
            revision: RwSignal::new(0),
            saves: StoredValue::new(saves),
            step_listener: StoredValue::new(None),
            is_storage_full: StoredValue::new(false),
            loader: Loader::new(),
            challenge: RwSignal::new(None),
            hidden: RwSignal::new(vec![]),
            panel: RwSignal::new(Panel::Controls),
            dialog: RwSignal::new(None),
            agent_asked_for: RwSignal::new(None),
            notice: RwSignal::new(None),
            player_name: RwSignal::new(storage::tab_value(PLAYER_NAME).unwrap_or_default()),
            theme: Theme::new(),
        }
    }

    /// Reads the game as it is shown, which during a review may be at an earlier day.
    pub fn with<T>(self, read: impl FnOnce(&Episode) -> T) -> T {
        let (earlier, episode) = (self.earlier.read(), self.episode.read());
        read(earlier.as_ref().unwrap_or(&episode))
    }

    /// Reads the whole game without subscribing to it.
    pub fn peek<T>(self, read: impl FnOnce(&Episode) -> T) -> T {
        self.episode.with_untracked(read)
    }

    pub fn status(self) -> GameStatus {
        self.with(Episode::status)
    }

    pub fn game_number(self) -> u32 {
        self.game_number.get()
    }

    /// Whether the address leaves one of [`address::HIDEABLE`] on the page.
    pub fn shows(self, part: &str) -> bool {
        !self.hidden.read().iter().any(|hidden| hidden == part)
    }

    /// The challenge that the game on screen is an attempt at.
    pub fn challenge(self) -> Option<Challenge> {
        self.challenge.get().filter(|challenge| challenge.is_of(&self.episode.read()))
    }

    pub fn is_challenge(self) -> bool {
        self.challenge().is_some()
    }

    /// Shows the game as it stood after this many steps, or with `None` as it is.
    pub fn look_back(self, steps: Option<u32>) {
        self.earlier.set(steps.map(|steps| self.peek(|episode| episode.after(steps as usize))));
    }

    /// Plays on from the day that is shown.
    pub fn retry(self) {
        let first_try = self.ghost.get_untracked().unwrap_or_else(|| self.peek(Episode::clone));
        self.begin(untrack(|| self.with(Episode::clone)));
        self.ghost.set(Some(first_try));
    }

    /// Runs `react` after each step that is taken from now on.
    pub fn on_step(self, react: impl Fn() + 'static) {
        Effect::watch(move || self.steps_taken.get(), move |_, _, _| react(), false);
    }

    /// Hands `tell` every step's result at once, where [`Play::on_step`] may see several as one.
    pub fn after_each_step(self, tell: fn(Value)) {
        self.step_listener.set_value(Some(tell));
    }

    pub fn on_change(self, react: impl Fn() + 'static) {
        Effect::watch(move || self.revision.get(), move |_, _, _| react(), false);
    }

    pub fn on_new_game(self, react: impl Fn() + 'static) {
        Effect::watch(move || self.game_number.get(), move |_, _, _| react(), false);
    }

    /// Reads the revision without subscribing to it.
    pub fn revision(self) -> u32 {
        self.revision.get_untracked()
    }

    /// The present game's state. It keeps its last value once another game has begun, so that a
    /// view on its way out never meets products that it does not know.
    pub fn view<S: Simulator>(self) -> Memo<S::View> {
        let game_number = self.game_number.get_untracked();
        Memo::new(move |previous: Option<&S::View>| {
            let is_current = self.game_number.get_untracked() == game_number;
            let state = self.with(|episode| episode.game::<S>().map(|game| game.view().clone()));
            let fallback = || previous.cloned();
            let state = if is_current { state } else { fallback().or(state) };
            state.expect("a view is built for its own simulator")
        })
    }

    pub fn act(self, action: impl Serialize) {
        _ = self.step(&json!(action));
    }

    /// The reward, or the reason for a refusal, which is also shown.
    pub fn step(self, action: &Value) -> Result<f64, String> {
        let outcome = self.episode.write().try_step(action).map_err(|error| error.to_string());
        match &outcome {
            Ok(_) => {
                *self.steps_taken.write() += 1;
                self.save_change();
                self.step_listener.read_value().inspect(|tell| {
                    tell(json!(self.peek(|episode| episode.result(outcome.clone()))))
                });
            }
            Err(refusal) => self.fail(refusal.clone()),
        }
        outcome
    }

    pub fn undo(self) {
        if self.episode.write().undo() {
            self.save_change();
        }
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
            self.notice.set(Some(Notice::Remark(notes.join(" "))));
        }
        Ok(())
    }

    pub fn fail(self, message: String) {
        self.notice.set(Some(Notice::Failure(message)));
    }

    /// The notice of a full storage comes once, and stays until it is dismissed or untrue.
    fn save_change(self) {
        let was_shown = *self.notice.read_untracked() == Some(Notice::NotSaved);
        self.changed();
        let saved = self.peek(|episode| self.saves.write_value().save(episode, now_in_ms()));
        let is_full = saved == Err(WriteError::Full);
        if is_full && (was_shown || !self.is_storage_full.get_value()) {
            self.notice.set(Some(Notice::NotSaved));
        }
        self.is_storage_full.set_value(is_full);
    }

    fn changed(self) {
        *self.revision.write() += 1;
        self.notice.set(None);
        self.earlier.set(None);
        if self.panel.get_untracked() == Panel::Review {
            self.panel.set(Panel::Controls);
        }
        self.loader.cancel();
    }

    fn show_in_address(self) {
        self.peek(|episode| address::show(episode, untrack(|| self.is_challenge())));
    }
}

/// A seed short enough to read out to a class.
pub fn fresh_seed() -> Seed {
    Seed::small(random_number() % 1_000_000)
}

fn random_number() -> u32 {
    getrandom::u32().unwrap_or_else(|_| (js_sys::Math::random() * f64::from(u32::MAX)) as u32)
}

fn now_in_ms() -> u64 {
    (now() * 1e3) as u64
}
