//! What to do with the game that an address names.

use super::address::Address;
use super::mode::Mode;
use crate::game::{Challenge, Episode};

/// How the page came to its address.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Visit {
    /// The game on screen, if any, is only the latest of some other tab.
    NewTab,
    SameTab,
    Reload,
}

#[derive(Debug, PartialEq)]
pub enum Arrival {
    /// Open the named game just as it is.
    Begin,
    /// Go on with a saved game that has the same opening, or else begin.
    GoOnOrBegin,
    /// It is on screen already, so keep its moves.
    Stay,
}

impl Address {
    /// The challenge that this address sets, given the game that it names.
    pub fn challenge(&self, named: &Episode) -> Option<Challenge> {
        self.is_challenge.then(|| Challenge::new(named, self.hidden.clone()))
    }

    pub fn arrival(&self, named: &Episode, visit: Visit, shown: &Episode, mode: &Mode) -> Arrival {
        let is_in_progress = |asked| mode.challenge().is_some_and(|own| own.is_same(&asked));
        // A bot that a link starts must not take over the player's own game.
        if self.is_replay || (self.agent.is_some() && !self.is_challenge) {
            Arrival::Begin
        } else if visit != Visit::NewTab
            && named.opening_hash() == shown.opening_hash()
            && self.challenge(named).is_none_or(is_in_progress)
        {
            Arrival::Stay
        } else {
            Arrival::GoOnOrBegin
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Link, Part};
    use crate::web::logic::address::Fragment;

    fn easy() -> Episode {
        Episode::start("easy", None).unwrap()
    }

    /// The easy store is on screen. `GAME` in `hash` stands for a link to it.
    fn arrival(hash: &str, visit: Visit, mode: &Mode) -> Arrival {
        let hash = hash.replace("GAME", &Link::write(&easy(), ""));
        let mut address = Fragment::new(&hash).read().unwrap();
        let named = address.game.take().unwrap().finish().unwrap();
        address.arrival(&named, visit, &easy(), mode)
    }

    #[test]
    fn a_tab_keeps_its_game_only_if_the_address_names_it() {
        assert_eq!(arrival("task=easy", Visit::Reload, &Mode::FREE), Arrival::Stay);
        assert_eq!(arrival("task=easy@1", Visit::SameTab, &Mode::FREE), Arrival::Stay);
        assert_eq!(arrival("task=easy", Visit::NewTab, &Mode::FREE), Arrival::GoOnOrBegin);
        assert_eq!(arrival("task=easy&seed=1", Visit::Reload, &Mode::FREE), Arrival::GoOnOrBegin);
    }

    #[test]
    fn a_replay_or_a_bot_never_takes_over_the_game_on_screen() {
        for hash in ["replay=GAME", "result=GAME", "task=easy&agent=planner"] {
            assert_eq!(arrival(hash, Visit::SameTab, &Mode::FREE), Arrival::Begin);
        }
    }

    #[test]
    fn a_challenge_goes_on_only_under_the_same_aids() {
        let mut mode = Mode::FREE;
        assert_eq!(
            arrival("hide=hint&challenge=GAME", Visit::SameTab, &mode),
            Arrival::GoOnOrBegin
        );

        mode.enter(&easy(), Some(Challenge::new(&easy(), vec![Part::Hint])), false);
        assert_eq!(arrival("hide=hint,tasks&challenge=GAME", Visit::Reload, &mode), Arrival::Stay);
        assert_eq!(arrival("challenge=GAME", Visit::Reload, &mode), Arrival::GoOnOrBegin);
    }
}
