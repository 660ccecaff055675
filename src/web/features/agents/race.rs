//! Rivals who play the same game as the player, and meet the same customers.

use futures::future::LocalBoxFuture;
use leptos::prelude::*;

use super::driver::Driver;
use super::fetch::Fetch;
use crate::game::Episode;
use crate::web::browser::task::CancellableTask;
use crate::web::state::Play;
use crate::web::ui::effects::keep_running;
use crate::web::ui::lazy::in_part;

/// The rivals and the player together use every colour of the chart.
pub(super) const MAX_RIVALS: usize = 5;

#[derive(Clone, Copy)]
pub struct Race {
    pub(super) play: Play,
    pub(super) rivals: RwSignal<Vec<Rival>>,
    /// Whether the rivals play to the end without waiting for the player.
    pub(super) runs_ahead: RwSignal<bool>,
    /// The name of the log on the board, if the player is only watching one.
    pub(super) player: RwSignal<Option<String>>,
    /// Owns the rivals' signals, so that they outlive the dialog that adds them.
    pub(super) owner: StoredValue<Owner>,
}

#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub driver: StoredValue<Driver>,
    pub name: StoredValue<String>,
    pub episode: RwSignal<Episode>,
    /// A model's notebook.
    pub notes: StoredValue<String>,
    pub work: CancellableTask,
    pub status: RwSignal<String>,
    pub halt: RwSignal<Option<Halt>>,
    /// Whether it had a key before a reload.
    pub needs_key: bool,
}

/// Why a rival waits for the user.
#[derive(Clone, PartialEq)]
pub(super) enum Halt {
    /// The rival failed, for this reason.
    Stopped(String),
    /// The page was reloaded. A model then waits, since a reload must never spend tokens.
    Reloaded,
}

impl Race {
    pub fn new(play: Play) -> Self {
        let race = Self {
            play,
            rivals: RwSignal::new(vec![]),
            runs_ahead: RwSignal::new(false),
            player: RwSignal::new(None),
            owner: StoredValue::new(Owner::new()),
        };
        // Bots race again in the next game. A model does so only if the user adds it again.
        play.game.on_new_game(move || {
            let bot_of = |rival: &Rival| match *rival.driver.read_value() {
                Driver::Bot(bot) => Some((bot, rival.name.get_value())),
                _ => None,
            };
            let bots: Vec<_> = race.rivals.read_untracked().iter().filter_map(bot_of).collect();
            race.end();
            race.player.set(None);
            bots.into_iter().for_each(|(bot, name)| race.enter(name, Driver::Bot(bot)));
        });
        keep_running(move || race.rivals.get().into_iter().for_each(|rival| race.keep_up(rival)));
        race
    }

    pub fn player_name(self) -> String {
        self.player.get().unwrap_or_else(|| "You".into())
    }

    /// Each rival's name, and then the ghost's, with what `read` returns for it. `read` is given
    /// the game and the number of days to show.
    pub fn lines<T>(self, read: impl Fn(&Episode, usize) -> T) -> Vec<(String, T)> {
        let days = self.days_due() as usize;
        let line = |rival: Rival| (rival.name.get_value(), read(&rival.episode.read(), days));
        let ghost = self
            .play
            .game
            .ghost()
            .read()
            .as_ref()
            .map(|ghost| ("First try".into(), read(ghost, usize::MAX)));
        self.rivals.get().into_iter().map(line).chain(ghost).collect()
    }

    fn days_due(self) -> u32 {
        let player = self.play.game.status();
        if player.done || self.runs_ahead.get() { u32::MAX } else { player.step }
    }

    pub(super) fn add(self, driver: Driver) {
        self.enter(driver.name(), driver);
    }

    fn enter(self, name: String, driver: Driver) {
        let rival = self.new_rival(name, driver, self.play.game.peek(|episode| episode.after(0)));
        self.rivals.write().push(rival);
    }

    pub(super) fn new_rival(self, name: String, driver: Driver, episode: Episode) -> Rival {
        self.owner.read_value().with(|| Rival {
            name: StoredValue::new(name),
            driver: StoredValue::new(driver),
            notes: StoredValue::new(String::new()),
            episode: RwSignal::new(episode),
            work: CancellableTask::new(),
            status: RwSignal::new(String::new()),
            halt: RwSignal::new(None),
            needs_key: false,
        })
    }

    pub(super) fn remove(self, position: usize) {
        self.rivals.write().remove(position).work.cancel();
    }

    pub(super) fn end(self) {
        self.rivals.write().drain(..).for_each(|rival| rival.work.cancel());
        self.runs_ahead.set(false);
    }

    fn keep_up(self, rival: Rival) {
        let status = rival.episode.read().status();
        if status.done
            || status.step >= self.days_due()
            || rival.work.is_running()
            || rival.halt.read().is_some()
        {
            return;
        }
        rival.work.start(async move {
            match load_mover().await {
                Ok(make_move) => make_move(rival).await,
                Err(error) => rival.halt.set(Some(Halt::Stopped(error.to_string()))),
            }
        });
    }
}

in_part!(
    extras,
    fn load_mover() -> fn(Rival) -> LocalBoxFuture<'static, ()> {
        |rival| Box::pin(make_move(rival))
    }
);

async fn make_move(rival: Rival) {
    let (mut driver, episode) = (rival.driver.get_value(), rival.episode.get_untracked());
    let chosen =
        driver.next_move(&episode, rival.notes.get_value(), Fetch::new(rival.status)).await;
    let played = chosen.and_then(|played| {
        rival.notes.set_value(played.notes);
        rival.episode.write().try_step(&played.chosen.action).map_err(|error| error.to_string())
    });
    if let Err(cause) = played {
        rival.halt.set(Some(Halt::Stopped(cause)));
    }
    rival.status.set(String::new());
    rival.driver.set_value(driver);
}
