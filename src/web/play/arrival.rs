//! Which game is on screen when the page opens, or its address changes.

use leptos::prelude::*;

use super::{Notice, Panel, Play};
use crate::game::Episode;
use crate::sim::fields::quoted;
use crate::sim::{Fingerprint, InputError, registry};
use crate::web::address::{self, Address, HIDEABLE};
use crate::web::saves::{self, Recent, Saves};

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

    /// Goes on with a saved game. A challenge is still one, and still has no helps.
    pub fn resume_saved(self, saved: &Recent) -> Result<(), InputError> {
        let episode = saves::open(&saved.key)?;
        self.set_challenge(saved.challenge.as_ref().map(|_| episode.opening_hash()), &saved.hidden);
        self.replace(episode, Some(&saved.key));
        let hidden = self.hidden_by_challenge();
        if !hidden.is_empty() {
            address::hide(&hidden);
            self.hide(hidden);
        }
        Ok(())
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

    /// Goes on with an earlier attempt at this challenge if there is one. The same game played
    /// outside the challenge, with its helps, is not one.
    fn take_up_challenge(self, opening: Episode, hidden: &[String], is_reload: bool) {
        let hash = opening.opening_hash();
        let is_on_screen =
            untrack(|| self.is_challenge()) && hash == self.peek(Episode::opening_hash);
        let attempt =
            || saves::recent().into_iter().find(|game| game.challenge == Some(hash.to_string()));
        if !is_on_screen {
            let saved =
                attempt().and_then(|saved| Some((saves::open(&saved.key).ok()?, saved.key)));
            match saved {
                Some((episode, key)) => self.replace(episode, Some(&key)),
                None => self.begin(opening),
            }
        }
        self.set_challenge(Some(hash), hidden);
        // On a shared computer it may be someone else's.
        if !(is_on_screen && is_reload) && self.peek(Episode::standing).step > 0 {
            self.notice.set(Some(Notice::EarlierAttempt));
        }
    }

    /// An unfinished challenge that is met again without its link still has no helps, but may be left.
    fn hidden_by_challenge(self) -> Vec<String> {
        if !untrack(|| self.is_challenge()) || self.peek(Episode::standing).done {
            return vec![];
        }
        self.saves.read_value().hidden().iter().filter(|part| *part != "tasks").cloned().collect()
    }

    fn hide(self, parts: Vec<String>) {
        self.hidden.set(parts);
        if !untrack(|| self.shows(self.panel.get().name())) {
            self.panel.set(Panel::Controls);
        }
    }

    fn set_challenge(self, opening: Option<Fingerprint>, hidden: &[String]) {
        self.saves
            .write_value()
            .set_challenge(opening.map(|hash| hash.to_string()), hidden.to_vec());
        self.challenge_changed.notify();
    }

    fn go_to(self, mut address: Address, may_keep: bool) {
        self.theme.ask(address.theme);
        if address.game.is_none() && address.hidden.is_empty() {
            address.hidden = self.hidden_by_challenge();
            address::hide(&address.hidden);
        }
        if let Some(game) = address.game {
            let opening = game.opening_hash();
            let is_on_screen = may_keep && opening == self.peek(Episode::opening_hash);
            if address.is_challenge {
                self.take_up_challenge(game, &address.hidden, may_keep);
            } else if address.is_replay || !is_on_screen {
                self.set_challenge(None, &[]);
                self.begin(game);
            }
        }
        let remark = match address.hidden.iter().find(|name| !HIDEABLE.contains(&name.as_str())) {
            Some(name) => Some(format!(
                "{} cannot be hidden; these can: {}.",
                quoted(name),
                HIDEABLE.join(", ")
            )),
            None => (!address.player.is_empty())
                .then(|| format!("This is the result of {}.", address.player)),
        };
        if let Some(remark) = remark {
            self.notice.set(Some(Notice::Remark(remark)));
        }
        self.hide(address.hidden);
        self.agent_asked_for.set(address.agent.filter(|_| untrack(|| self.shows("watch"))));
        self.sheet.set(address.sheet);
    }
}
