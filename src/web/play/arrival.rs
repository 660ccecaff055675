//! Which game is on screen when the page opens, or its address changes.

use leptos::prelude::*;

use super::{Notice, Play};
use crate::game::Episode;
use crate::sim::fields::excerpt;
use crate::sim::registry;
use crate::web::address::{self, Address, HIDEABLE};
use crate::web::saves::Saves;

impl Play {
    /// Opens what the address names, else the saved game, else the first task.
    pub fn resume() -> Self {
        let (saves, saved) = Saves::resume();
        let failure = saved
            .as_ref()
            .err()
            .map(|error| format!("Your saved game could not be opened: {error}."));
        let episode = saved.ok().flatten();
        let is_own_game = episode.is_some() && saves.is_this_tabs();
        let first_task = || registry::tasks().find_map(|task| Episode::start(task.id, None).ok());
        let play = Self::new(episode.or_else(first_task).expect("there is a task"), saves);
        play.follow_address(is_own_game);
        if let Some(failure) = failure {
            play.fail(failure);
        }
        window_event_listener(leptos::ev::hashchange, move |_| play.follow_address(true));
        play
    }

    /// `may_keep` lets the game on screen stand if it is the one named, as after a reload.
    fn follow_address(self, may_keep: bool) {
        match Address::current() {
            Ok(address) => self.go_to(address, may_keep),
            Err(error) => {
                self.fail(format!("This link cannot be opened: {error}."));
                address::clear();
                self.hidden.set(Address::current().unwrap_or_default().hidden);
            }
        }
        self.show_in_address();
        self.peek(|episode| self.saves.read_value().keep_for_tab(episode));
    }

    fn go_to(self, address: Address, may_keep: bool) {
        self.theme.ask(address.theme);
        if let Some(game) = address.game {
            self.challenge.set(address.is_challenge.then(|| game.opening_hash()));
            if address.is_replay
                || !may_keep
                || game.opening_hash() != self.peek(Episode::opening_hash)
            {
                self.begin(game);
            }
        }
        let remark = match address.hidden.iter().find(|name| !HIDEABLE.contains(&name.as_str())) {
            Some(name) => Some(format!(
                "{} cannot be hidden; these can: {}.",
                excerpt(&name.as_str().into()),
                HIDEABLE.join(", ")
            )),
            None => (!address.player.is_empty())
                .then(|| format!("This is the result of {}.", address.player)),
        };
        if let Some(remark) = remark {
            self.notice.set(Some(Notice::Remark(remark)));
        }
        self.hidden.set(address.hidden);
        self.agent_asked_for.set(address.agent.filter(|_| untrack(|| self.shows("watch"))));
        self.sheet.set(address.sheet);
    }
}
