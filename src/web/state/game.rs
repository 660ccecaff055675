//! The game on screen. Anyone may read it, and only `Play` changes it.

use leptos::prelude::*;
use serde_json::Value;

use crate::game::{ActionError, Episode};
use crate::sim::{GameStatus, Simulator};
use crate::web::ui::effects::after_change;

#[derive(Clone, Copy)]
pub struct ShownGame {
    episode: RwSignal<Episode>,
    /// The game at the day that a review has gone back to.
    earlier: RwSignal<Option<Episode>>,
    /// The first try, once the player has retried from an earlier day.
    ghost: RwSignal<Option<Episode>>,
    /// Counts the games begun. A board serves one game, and is built again for the next.
    number: RwSignal<u32>,
    /// Counts the steps taken, but not those undone or loaded, so that only they are animated.
    steps_taken: RwSignal<u32>,
    /// Counts every change to the game.
    revision: RwSignal<u32>,
}

impl ShownGame {
    pub(super) fn new(episode: Episode) -> Self {
        Self {
            episode: RwSignal::new(episode),
            earlier: RwSignal::new(None),
            ghost: RwSignal::new(None),
            number: RwSignal::new(0),
            steps_taken: RwSignal::new(0),
            revision: RwSignal::new(0),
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

    pub fn number(self) -> u32 {
        self.number.get()
    }

    /// Reads the revision without subscribing to it.
    pub fn revision(self) -> u32 {
        self.revision.get_untracked()
    }

    pub fn ghost(self) -> ReadSignal<Option<Episode>> {
        self.ghost.read_only()
    }

    pub fn show_ghost(self, first_try: Episode) {
        self.ghost.set(Some(first_try));
    }

    /// Shows the game as it stood after this many steps, or with `None` as it is.
    pub fn look_back(self, steps: Option<u32>) {
        self.earlier.set(steps.map(|steps| self.peek(|episode| episode.after(steps as usize))));
    }

    /// Runs `react` after each step that is taken from now on.
    pub fn on_step(self, react: impl Fn() + 'static) {
        after_change(move || self.steps_taken.track(), react);
    }

    pub fn on_change(self, react: impl Fn() + 'static) {
        after_change(move || self.revision.track(), react);
    }

    pub fn on_new_game(self, react: impl Fn() + 'static) {
        after_change(move || self.number.track(), react);
    }

    /// What the player knows of this game. It keeps its last value once another game has begun, so
    /// that a board that is being removed never meets products that it does not know.
    pub fn view<S: Simulator>(self) -> Memo<S::View> {
        let number = self.number.get_untracked();
        Memo::new(move |previous: Option<&S::View>| {
            let is_current = self.number.get_untracked() == number;
            let view = self.with(|episode| episode.game::<S>().map(|game| game.view().clone()));
            let view = if is_current { view } else { previous.cloned().or(view) };
            view.expect("a board is built for its own simulator")
        })
    }

    pub(super) fn step(self, action: &Value) -> Result<f64, ActionError> {
        let reward = self.episode.write().try_step(action)?;
        *self.steps_taken.write() += 1;
        self.mark_changed();
        Ok(reward)
    }

    /// Returns whether there was a step to take back.
    pub(super) fn undo(self) -> bool {
        let is_undone = self.episode.write().undo();
        if is_undone {
            self.mark_changed();
        }
        is_undone
    }

    pub(super) fn replace(self, episode: Episode) {
        *self.number.write() += 1;
        self.episode.set(episode);
        self.ghost.set(None);
        self.mark_changed();
    }

    fn mark_changed(self) {
        *self.revision.write() += 1;
        self.earlier.set(None);
    }
}
