//! Which game is on screen when the page opens, or its address changes.

use js_sys::Reflect;
use leptos::prelude::*;
use wasm_bindgen::JsValue;

use super::loader::Attempt;
use super::{Notice, Play, random_number};
use crate::game::saves::{Challenge, SavedGame, Saves};
use crate::game::{Episode, Replay};
use crate::sim::fields::quoted;
use crate::sim::{InputError, registry};
use crate::web::address::{self, Address, HIDEABLE};
use crate::web::shell::DialogKind;
use crate::web::storage::{self, BrowserStorage};

/// How the page came to its address.
#[derive(Clone, Copy, PartialEq)]
enum Visit {
    /// The game on screen, if any, is only the latest of some other tab.
    NewTab,
    SameTab,
    Reload,
}

impl Play {
    /// Opens what the address names, else the saved game, else the first task.
    pub fn resume() -> Self {
        let page_name = format!("{:08x}{:08x}", random_number(), random_number());
        let saves = Saves::new(BrowserStorage::Site, BrowserStorage::Tab, page_name);
        let visit = match saves.on_screen() {
            None => Visit::NewTab,
            Some(_) if is_reload() => Visit::Reload,
            Some(_) => Visit::SameTab,
        };
        let saved = saves.on_screen().cloned().or_else(|| saves.all().into_iter().next());
        let first_task = registry::tasks().find_map(|task| Episode::start(task.id, None).ok());
        let play = Self::new(first_task.expect("there is a task"), saves);
        // It is read first, because putting a game on screen rewrites it.
        let address = Address::current();
        match saved.map(|saved| Ok::<_, InputError>((Attempt::of(saved.replay()?)?, saved))) {
            Some(Ok((Attempt::Ready(episode), saved))) => {
                play.show_saved(episode, saved.challenge(), saved);
                play.follow(address, visit);
            }
            Some(Ok((Attempt::Slow(replay), saved))) => {
                play.resume_slowly(replay, saved, address, visit)
            }
            other => {
                play.begin(play.peek(Episode::clone));
                play.follow(address, Visit::NewTab);
                if let Some(Err(error)) = other {
                    play.fail(format!("Your saved game could not be opened: {error}."));
                }
            }
        }
        play.listen();
        play
    }

    fn listen(self) {
        use leptos::ev::{hashchange, pagehide, pageshow};
        window_event_listener(hashchange, move |_| self.follow(Address::current(), Visit::SameTab));
        window_event_listener(pagehide, move |_| self.saves.read_value().page_hidden());
        window_event_listener(pageshow, move |_| self.saves.read_value().page_shown());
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
            address.game.is_some()
        });
        self.begin(self.peek(Episode::clone));
        self.follow(address, Visit::NewTab);
        if names_another {
            return;
        }
        if visit == Visit::NewTab && replay.progress() < NEARLY_READY {
            let remark =
                "Your last game takes a while to open. It is in the menu, under Recent games.";
            return self.notice.set(Some(Notice::Remark(remark.into())));
        }
        self.load_slowly(replay, move |episode| self.show_saved(episode, saved.challenge(), saved));
    }

    fn follow(self, address: Result<Address, InputError>, visit: Visit) {
        self.loader.cancel();
        if let Err(error) = address.and_then(|address| self.go_to(address, visit)) {
            // An untouched challenge left on screen could pass for the one that did not open.
            if untrack(|| self.is_challenge()) && self.peek(Episode::status).step == 0 {
                self.begin_as(self.peek(Episode::clone), None);
            }
            self.fail(format!("This link cannot be opened: {error}."));
            address::clear();
            self.hide(Address::current().unwrap_or_default().hidden);
        }
        self.show_in_address();
    }

    fn go_to(self, mut address: Address, visit: Visit) -> Result<(), InputError> {
        self.theme.ask(address.theme);
        let Some(game) = address.game.take() else {
            self.apply_settings(address, visit);
            return Ok(());
        };
        self.load(game, move |episode| {
            let challenge =
                address.is_challenge.then(|| Challenge::new(&episode, address.hidden.clone()));
            let is_on_screen = visit != Visit::NewTab
                && episode.opening_hash() == self.peek(Episode::opening_hash)
                && challenge.as_ref().is_none_or(|asked| {
                    untrack(|| self.challenge()).is_some_and(|shown| shown.is_same(asked))
                });
            // A bot that a link starts must not take over the player's own game.
            if address.is_replay || (address.agent.is_some() && challenge.is_none()) {
                self.begin_as(episode, challenge);
            } else if !is_on_screen {
                self.go_on_or_begin(episode, challenge);
            } else {
                if challenge.is_some() {
                    self.challenge.set(challenge);
                }
                if visit != Visit::Reload {
                    self.offer_to_start_over();
                }
            }
            self.apply_settings(address, visit);
        })
    }

    fn apply_settings(self, address: Address, visit: Visit) {
        let unknown_part = address.hidden.iter().find(|name| !HIDEABLE.contains(&name.as_str()));
        let remark = if let Some(name) = unknown_part {
            Some(format!("{} cannot be hidden; these can: {}.", quoted(name), HIDEABLE.join(", ")))
        } else if let Some(part) = &address.ignored {
            Some(format!("{} is not a setting, and was ignored.", quoted(part)))
        } else {
            (!address.player.is_empty())
                .then(|| format!("This is the result of {}.", address.player))
        };
        if let Some(remark) = remark {
            self.notice.set(Some(Notice::Remark(remark)));
        }
        self.hide(address.hidden);
        self.agent_asked_for.set(address.agent.filter(|_| untrack(|| self.shows("watch"))));
        let reopened = || storage::tab_value(DialogKind::KEPT_OPEN)?.parse().ok();
        self.dialog.set(address.dialog.or_else(|| reopened().filter(|_| visit == Visit::Reload)));
    }
}

fn is_reload() -> bool {
    const TYPE_RELOAD: u32 = 1;
    let get = |object: JsValue, name: &&str| Reflect::get(&object, &(*name).into());
    let kind = ["performance", "navigation", "type"].iter().try_fold(window().into(), get);
    kind.is_ok_and(|kind| kind == TYPE_RELOAD)
}
