//! Which game is on screen when the page opens, or its address changes.

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::game::ShownGame;
use super::interface::Interface;
use super::loader::Attempt;
use super::play::Play;
use super::rules::load_rules;
use super::saving::Saving;
use crate::game::saves::SavedGame;
use crate::game::{Episode, Part, Replay, rulebook};
use crate::sim::{InputError, registry};
use crate::web::browser::{location, storage};
use crate::web::logic::address::Address;
use crate::web::logic::arrival::{Arrival, Visit};
use crate::web::logic::interface::{Notice, Screen};

impl Play {
    /// Opens what the address names, else the saved game, else the first task.
    pub(super) fn resume(interface: Interface, saving: Saving) -> Self {
        let first_task = registry::menu().find_map(|task| Episode::start(task.id, None).ok());
        let play =
            Self::new(ShownGame::new(first_task.expect("there is a task")), interface, saving);
        let visit = match saving.on_screen() {
            None => Visit::NewTab,
            Some(_) if location::is_reload() => Visit::Reload,
            Some(_) => Visit::SameTab,
        };
        let saved = saving.latest();
        let kept = storage::tab_value(Screen::KEPT).filter(|_| location::is_reload());
        // It is read first, because putting a game on screen rewrites it.
        let mut address = location::fragment().read();
        if let Ok(address) = &mut address {
            address.reopen(kept.as_deref().unwrap_or_default());
        }
        storage::set_tab_value(Screen::KEPT, "");
        match saved.map(|saved| Ok::<_, InputError>((Attempt::of(saved.replay()?)?, saved))) {
            Some(Ok((Attempt::Ready(episode), saved))) => {
                play.show_saved(episode, saved.challenge(), saved);
                play.follow(address, visit);
            }
            Some(Ok((Attempt::Slow(replay), saved))) => {
                play.resume_slowly(replay, saved, address, visit)
            }
            other => {
                play.begin(play.game.peek(Episode::clone));
                play.follow(address, Visit::NewTab);
                if let Some(Err(error)) = other {
                    play.interface.fail(format!("Your saved game could not be opened: {error}."));
                }
            }
        }
        window_event_listener(leptos::ev::popstate, move |_| {
            let is_teaching = matches!(untrack(|| interface.screen()), Screen::Teach(_));
            if is_teaching && !location::is_on_added_step() {
                interface.show_screen(Screen::Game);
            }
        });
        window_event_listener(leptos::ev::hashchange, move |_| match location::fragment().read() {
            Err(error) if rulebook::missing_task(&error).is_some() => spawn_local(async move {
                interface.notify(Notice::Remark("Opening the link…".into()));
                let loaded = load_rules().await;
                interface.dismiss_notice();
                match loaded {
                    Ok(()) => play.follow(location::fragment().read(), Visit::SameTab),
                    // The address stays as it is, so that a reload can open it.
                    Err(failure) => interface.fail(failure.to_string()),
                }
            }),
            address => play.follow(address, Visit::SameTab),
        });
        play
    }

    /// A game that takes long to play again opens by itself only in the tab that was showing it.
    fn resume_slowly(
        self,
        replay: Replay,
        saved: SavedGame,
        mut address: Result<Address, InputError>,
        visit: Visit,
    ) {
        /// With less than this done in the first slice, the rest would take some seconds.
        const NEARLY_READY: f64 = 0.1;
        let opening = replay.so_far().opening_hash();
        let names_another = address.as_mut().is_ok_and(|address| {
            let names_it = |named: &mut Replay| {
                visit != Visit::NewTab
                    && !named.has_moves()
                    && named.so_far().opening_hash() == opening
            };
            address.game.take_if(names_it);
            address.game.is_some() || address.assignment.is_some()
        });
        self.begin(self.game.peek(Episode::clone));
        self.follow(address, Visit::NewTab);
        if names_another {
            return;
        }
        if visit == Visit::NewTab && replay.progress() < NEARLY_READY {
            let remark =
                "Your last game takes a while to open. It is in the menu, under Recent games.";
            return self.interface.notify(Notice::Remark(remark.into()));
        }
        self.load_slowly(replay, move |episode| self.show_saved(episode, saved.challenge(), saved));
    }

    fn follow(self, address: Result<Address, InputError>, visit: Visit) {
        self.loader.cancel();
        if let Err(error) = address.and_then(|address| self.go_to(address, visit)) {
            // An untouched challenge left on screen could be mistaken for the one that did not open.
            if untrack(|| self.mode.is_challenge()) && self.game.peek(Episode::status).step == 0 {
                self.begin_as(self.game.peek(Episode::clone), None);
            }
            self.interface.show_screen(Screen::Game);
            self.interface.fail(format!("This link cannot be opened: {error}."));
            location::replace(&location::fragment().cleared(location::is_embedded()));
            self.hide(location::fragment().read().unwrap_or_default().hidden);
        }
        self.show_in_address();
    }

    fn go_to(self, mut address: Address, visit: Visit) -> Result<(), InputError> {
        self.interface.theme.ask(address.theme);
        if let Some(assignment) = address.assignment.take() {
            self.meet(assignment, visit != Visit::NewTab && !address.wants_briefing);
            return Ok(());
        }
        let Some(game) = address.game.take() else {
            self.apply_settings(address);
            return Ok(());
        };
        self.load(game, move |episode| {
            let (challenge, mode) = (address.challenge(&episode), self.mode.peek());
            match self.game.peek(|shown| address.arrival(&episode, visit, shown, &mode)) {
                Arrival::Begin => self.begin_as(episode, challenge),
                Arrival::GoOnOrBegin => self.go_on_or_begin(episode, challenge),
                Arrival::Stay => {
                    if challenge.is_some() {
                        self.enter_mode(&episode, challenge);
                    }
                    if visit != Visit::Reload {
                        self.offer_to_start_over();
                    }
                }
            }
            self.apply_settings(address);
        })
    }

    fn apply_settings(self, address: Address) {
        if let Some(remark) = address.remark() {
            self.interface.notify(Notice::Remark(remark));
        }
        self.hide(address.hidden);
        self.interface
            .ask_for_agent(address.agent.filter(|_| untrack(|| self.mode.shows(Part::Watch))));
        self.interface.ask_for_logs(address.logs);
        self.interface.show_screen(address.teach.map_or(Screen::Game, Screen::Teach));
        match address.dialog {
            Some(dialog) => self.interface.open_dialog(dialog),
            None => self.interface.close_dialog(),
        }
    }
}
