//! The mistakes that a class made most often.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::review::Judgement;
use crate::agent::{Bot, BotOptions, Playable};
use crate::game::{Game, Link, with_game};
use crate::sim::Fingerprint;

/// The planner's budget for finding a class's mistakes: a sixth of a review's.
const SMALL_BUDGET: u32 = 32;

/// One kind of mistake across a class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub kind: String,
    pub students: u32,
    /// Its part of how far those students finished behind the planner.
    pub total_loss: f64,
}

/// The commonest mistakes in these result links. `tell` is shown them after each game.
pub fn common_mistakes(links: &[String], mut tell: impl FnMut(usize, &[Mistake])) -> Vec<Mistake> {
    let mut all: BTreeMap<String, Mistake> = BTreeMap::new();
    let mut planner_results: BTreeMap<Fingerprint, f64> = BTreeMap::new();
    let mut commonest = vec![];
    for (index, episode) in links.iter().filter_map(|link| Link::play(link).ok()).enumerate() {
        let episode = &episode;
        let planner = *planner_results
            .entry(episode.opening_hash())
            .or_insert_with(|| with_game!(episode, game => planner_result(game)));
        let shortfall = (planner - episode.status().result()).max(0.0);
        for (kind, loss) in with_game!(episode, game => losses_by_kind(game, shortfall)) {
            let mistake = all.entry(kind.clone()).or_insert(Mistake { kind, ..Mistake::default() });
            mistake.students += 1;
            mistake.total_loss += loss;
        }
        commonest = all.values().filter(|mistake| mistake.total_loss > 0.0).cloned().collect();
        commonest.sort_by(|a: &Mistake, b| {
            b.students.cmp(&a.students).then(b.total_loss.total_cmp(&a.total_loss))
        });
        commonest.truncate(5);
        tell(index + 1, &commonest);
    }
    commonest
}

/// On the same seed, as the class's chart shows it.
fn planner_result<S: Playable>(game: &Game<S>) -> f64 {
    let mut state = game.opening().clone();
    while !state.is_over() {
        let action = Bot::Planner.act(&state, BotOptions::default(), game.seed());
        state.step(&action, game.seed()).expect("the planner's moves are legal");
    }
    state.status().result()
}

/// Losses overlap: a chance that is missed on five days is priced five times, but could be taken
/// only once. So they are scaled down until they add up to no more than the game's `shortfall`.
fn losses_by_kind<S: Playable>(game: &Game<S>, shortfall: f64) -> BTreeMap<String, f64> {
    let mut losses: BTreeMap<String, f64> = BTreeMap::new();
    game.retrace(|before, action, _| {
        let step = Judgement::of(before, action, SMALL_BUDGET);
        if step.loss > 0.0 {
            *losses.entry(step.kind).or_default() += step.loss;
        }
    });
    let scale = (shortfall / losses.values().sum::<f64>()).min(1.0);
    losses.values_mut().for_each(|loss| *loss *= scale);
    losses
}
