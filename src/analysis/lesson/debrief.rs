//! What a finished lesson tells the player.

use super::{Lesson, Run, idea_of};
use crate::analysis::sketch::Sketch;
use crate::game::Game;
use crate::sim::grocery::{Grocery, Topic};
use crate::sim::{Money, View, round};

pub const MOST_STARS: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub struct Debrief {
    pub stars: usize,
    /// With the luck taken out: the player's profit, the usual mistake's and the formula's.
    pub fair_profits: [Money; 3],
    /// The fair profit that one more star needs.
    pub next_star: Option<Money>,
    pub explanation: Explanation,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Explanation {
    /// What this player should change, where that can be said in a line.
    pub advice: Option<String>,
    pub comparisons: Vec<Comparison>,
    /// The formula, and then its steps with this game's numbers.
    pub working: Vec<String>,
    pub sketches: Vec<Sketch>,
}

/// One thing, as the player and the formula had it.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    pub label: String,
    pub yours: String,
    pub formula: String,
}

impl Comparison {
    pub(super) fn of(label: &str, [yours, formula]: [String; 2]) -> Self {
        Self { label: label.into(), yours, formula }
    }
}

impl Debrief {
    /// `None` until the game is over.
    pub fn of(topic: Topic, game: &Game<Grocery>) -> Option<Self> {
        if !game.view().is_over() {
            return None;
        }
        let (idea, yours) = (idea_of(topic), Run::of(game));
        let usual = Run::beside(game, &|shop| idea.usual(shop));
        let formula = Run::beside(game, &|shop| idea.formula(shop));
        // Stars go by the whole amounts that are printed, so that the two always agree.
        let fair = [&yours, &usual, &formula].map(|run| round(idea.fair_profit(run)));
        let [own, low, high] = fair;
        let levels =
            Lesson::of(topic).debrief.stars.map(|share| (low + share * (high - low)).ceil());
        let reached = levels.iter().filter(|level| own >= **level).count();
        let is_bankrupt = game.view().is_bankrupt;
        Some(Self {
            stars: if is_bankrupt { 0 } else { reached },
            fair_profits: fair.map(Money::nearest),
            next_star: levels.get(reached).filter(|_| !is_bankrupt).copied().map(Money::nearest),
            explanation: idea.explain([&yours, &formula]),
        })
    }
}
