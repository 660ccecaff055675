//! What a game's decisions lost, with luck taken out.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::agent::{BotOptions, Without};
use crate::analysis::stats::{Sample, Spread};
use crate::analysis::{Coach, mistakes};
use crate::game::{Episode, Game, with_game};
use crate::sim::six_decimals;

/// In dollars where a task has a profit target, and otherwise in points of score.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Losses<Total = f64> {
    /// What the planner would expect, less the result without its luck: a review's skill, negated.
    pub lost: Total,
    /// These add up to `lost`.
    pub by_lever: BTreeMap<String, f64>,
}

#[derive(Default)]
pub(super) struct LossTally {
    lost: Sample,
    by_lever: BTreeMap<String, Sample>,
}

impl Losses {
    /// Where the part of a loss goes that no lever explains.
    pub const OTHER: &str = "other";

    pub fn of(episode: &Episode, without: Without) -> Self {
        with_game!(episode, game => Self::of_game(game, without))
    }

    fn of_game<S: Coach>(game: &Game<S>, without: Without) -> Self {
        let budget = BotOptions::DEFAULT_BUDGET;
        let fortune = S::fortune(game, budget, &mut |_| {});
        let lost = six_decimals(fortune.expected + fortune.luck - fortune.result);
        let mut by_lever: BTreeMap<String, f64> =
            S::LEVERS.iter().map(|lever| (lever.to_string(), 0.0)).collect();
        for (mistake, loss) in mistakes::losses_within(game, without, budget, lost) {
            if let Some(sum) = S::idea_of(&mistake).and_then(|idea| by_lever.get_mut(idea.lever)) {
                *sum = six_decimals(*sum + loss);
            }
        }
        let rest = six_decimals(lost - by_lever.values().sum::<f64>());
        by_lever.insert(Self::OTHER.into(), rest);
        Self { lost, by_lever }
    }
}

impl LossTally {
    pub fn add(&mut self, game: &Losses) {
        self.lost.add(game.lost);
        for (lever, loss) in &game.by_lever {
            self.by_lever.entry(lever.clone()).or_default().add(*loss);
        }
    }

    /// Means for a game. `None` if no game was reviewed.
    pub fn means(self) -> Option<Losses<Spread>> {
        let means = self.by_lever.into_iter().map(|(lever, it)| (lever, six_decimals(it.mean())));
        Some(Losses { lost: self.lost.spread()?, by_lever: means.collect() })
    }
}
