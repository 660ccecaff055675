//! The game on screen: the page's one source of state, and every way to change it.

use leptos::prelude::*;
use serde::Serialize;
use serde_json::{Value, json};

use super::address::{self, Address};
use super::saves::{self, Saves};
use super::shell::Theme;
use crate::agent::Agent;
use crate::game::{Episode, Replay};
use crate::sim::registry::{self, AnySetup};
use crate::sim::{InputError, Seed, Simulator, Standing};

#[derive(Clone, Copy)]
pub struct Play {
    episode: RwSignal<Episode>,
    /// Counts the games begun. A view serves one game, and is built anew for the next.
    game_number: RwSignal<u32>,
    /// Counts the steps taken, but not those undone or loaded, so that only they are animated.
    steps_taken: RwSignal<u32>,
    /// Counts every change to the game on screen.
    revision: RwSignal<u32>,
    saves: StoredValue<Saves>,
    pub panel: RwSignal<Panel>,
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
}

#[derive(Clone, Debug, PartialEq)]
pub enum Notice {
    Failure(String),
    Remark(String),
}

pub fn use_play() -> Play {
    expect_context()
}

impl Play {
    /// Opens what the address names, else the saved game, else the first task.
    pub fn resume() -> Self {
        let (saves, saved) = Saves::resume();
        let (episode, failure) = match saved {
            Ok(episode) => (episode, None),
            Err(error) => (None, Some(format!("Your saved game could not be opened: {error}."))),
        };
        let is_own_game = episode.is_some() && saves.is_this_tabs();
        let first_task = || registry::tasks().find_map(|task| Episode::start(task.id, None).ok());
        let play = Self {
            episode: RwSignal::new(episode.or_else(first_task).expect("there is a task")),
            game_number: RwSignal::new(0),
            steps_taken: RwSignal::new(0),
            revision: RwSignal::new(0),
            saves: StoredValue::new(saves),
            panel: RwSignal::new(Panel::Controls),
            agent_asked_for: RwSignal::new(None),
            notice: RwSignal::new(None),
            theme: Theme::new(),
        };
        play.follow_address(is_own_game);
        if let Some(failure) = failure {
            play.fail(failure);
        }
        window_event_listener(leptos::ev::hashchange, move |_| play.follow_address(true));
        play
    }

    pub fn with<T>(self, read: impl FnOnce(&Episode) -> T) -> T {
        self.episode.with(read)
    }

    /// Reads the game without subscribing to it.
    pub fn peek<T>(self, read: impl FnOnce(&Episode) -> T) -> T {
        self.episode.with_untracked(read)
    }

    pub fn standing(self) -> Standing {
        self.with(Episode::standing)
    }

    pub fn game_number(self) -> u32 {
        self.game_number.get()
    }

    /// Runs `react` after each step that is taken from now on.
    pub fn on_step(self, react: impl Fn() + 'static) {
        Effect::watch(move || self.steps_taken.get(), move |_, _, _| react(), false);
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

    pub fn resume_saved(self, key: &str) -> Result<(), InputError> {
        saves::open(key).map(|episode| self.replace(episode, Some(key)))
    }

    /// Begins the replay or scenario in `json`. `seed` is for a scenario.
    pub fn open(self, json: &Value, seed: Option<Seed>) -> Result<(), InputError> {
        if Replay::resembles(json) {
            return Episode::load(json).map(|episode| self.begin(episode));
        }
        let mut notes = vec![];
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
        self.peek(address::show);
        self.changed();
    }

    fn changed(self) {
        *self.revision.write() += 1;
        self.notice.set(None);
        self.peek(|episode| self.saves.write_value().save(episode));
    }

    /// `may_keep` lets the game on screen stand if it is the one named, as after a reload.
    fn follow_address(self, may_keep: bool) {
        match Address::current() {
            Ok(Address { game, theme, agent }) => {
                self.theme.ask(theme);
                let is_open = |game: &Episode| {
                    self.peek(|open| open.task().id == game.task().id && open.seed() == game.seed())
                };
                if let Some(game) = game.filter(|game| !(may_keep && is_open(game))) {
                    self.begin(game);
                }
                self.agent_asked_for.set(agent);
            }
            Err(error) => {
                self.fail(format!("This link cannot be opened: {error}."));
                address::clear();
            }
        }
        self.peek(address::show);
        self.peek(|episode| self.saves.read_value().keep_for_tab(episode));
    }
}

/// A seed short enough to read out to a class.
pub fn fresh_seed() -> Seed {
    Seed::small(saves::random_number() % 1_000_000)
}
