//! The game on screen: the page's one source of state, and every way to change it.

mod arrival;

use leptos::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::address;
use super::saves::{self, Saves};
use super::shell::{Sheet, Theme};
use crate::agent::Agent;
use crate::game::{Episode, Replay, file};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed, Simulator, Standing};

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
    saves: StoredValue<Saves>,
    step_listener: StoredValue<Option<fn(Value)>>,
    /// Fires when `saves` is told of another challenge.
    challenge_changed: Trigger,
    hidden: RwSignal<Vec<String>>,
    pub panel: RwSignal<Panel>,
    /// The dialog that is open.
    pub sheet: RwSignal<Option<Sheet>>,
    /// The agent that the address asks to be watched.
    pub agent_asked_for: RwSignal<Option<Agent>>,
    pub notice: RwSignal<Option<Notice>>,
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
    /// A challenge has been taken up where it was left.
    EarlierAttempt,
}

pub fn use_play() -> Play {
    expect_context()
}

impl Play {
    fn new(episode: Episode, saves: Saves) -> Self {
        Self {
            episode: RwSignal::new(episode),
            earlier: RwSignal::new(None),
            ghost: RwSignal::new(None),
            game_number: RwSignal::new(0),
            steps_taken: RwSignal::new(0),
            revision: RwSignal::new(0),
            saves: StoredValue::new(saves),
            step_listener: StoredValue::new(None),
            challenge_changed: Trigger::new(),
            hidden: RwSignal::new(vec![]),
            panel: RwSignal::new(Panel::Controls),
            sheet: RwSignal::new(None),
            agent_asked_for: RwSignal::new(None),
            notice: RwSignal::new(None),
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

    pub fn standing(self) -> Standing {
        self.with(Episode::standing)
    }

    pub fn game_number(self) -> u32 {
        self.game_number.get()
    }

    /// Whether the address leaves one of [`address::HIDEABLE`] on the page.
    pub fn shows(self, part: &str) -> bool {
        !self.hidden.read().iter().any(|hidden| hidden == part)
    }

    pub fn is_challenge(self) -> bool {
        self.challenge_changed.track();
        self.saves.read_value().is_challenge(&self.episode.read())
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
    pub fn state<S: Simulator + PartialEq>(self) -> Memo<S> {
        let game_number = self.game_number.get_untracked();
        Memo::new(move |previous: Option<&S>| {
            let is_current = self.game_number.get_untracked() == game_number;
            let state = self.with(|episode| episode.game::<S>().map(|game| game.state().clone()));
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
        let outcome = self.episode.write().try_step(action);
        match &outcome {
            Ok(_) => {
                *self.steps_taken.write() += 1;
                self.changed();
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
            self.changed();
        }
    }

    /// Puts another game on screen. The one that it replaces stays among the recent games.
    pub fn begin(self, episode: Episode) {
        self.replace(episode, None);
    }

    /// Begins the replay, scenario or product list in a file. `seed` is for the last two.
    pub fn open(self, bytes: &[u8], seed: Option<Seed>) -> Result<(), InputError> {
        let mut notes = vec![];
        let json = &file::read_document(bytes, &mut notes)?;
        if Replay::resembles(json) {
            return Episode::load(json).map(|episode| self.begin(episode));
        }
        self.begin(Episode::new(AnySetup::from_scenario(json, &mut notes)?, seed));
        if !notes.is_empty() {
            self.notice.set(Some(Notice::Remark(notes.join(" "))));
        }
        Ok(())
    }

    /// Starts the present task or scenario over.
    pub fn restart(self, seed: Seed) {
        self.begin(Episode::new(self.peek(|episode| episode.setup().clone()), Some(seed)));
    }

    pub fn fail(self, message: String) {
        self.notice.set(Some(Notice::Failure(message)));
    }

    fn replace(self, episode: Episode, saved_as: Option<&str>) {
        *self.game_number.write() += 1;
        self.episode.set(episode);
        self.saves.write_value().next_game(saved_as);
        self.ghost.set(None);
        self.show_in_address();
        self.changed();
    }

    fn changed(self) {
        *self.revision.write() += 1;
        self.notice.set(None);
        self.earlier.set(None);
        if self.panel.get_untracked() == Panel::Review {
            self.panel.set(Panel::Controls);
        }
        self.peek(|episode| self.saves.write_value().save(episode));
    }

    fn show_in_address(self) {
        self.peek(|episode| address::show(episode, untrack(|| self.is_challenge())));
    }
}

/// A seed short enough to read out to a class.
pub fn fresh_seed() -> Seed {
    Seed::small(saves::random_number() % 1_000_000)
}
