//! The mistakes that a class made most often.

use serde::{Deserialize, Serialize};

use super::{Coach, eval};
use crate::agent::{Bot, BotOptions, Playable};
use crate::game::{Episode, Game, Link, Position, with_game};
use crate::sim::View;

/// The planner's budget for finding a class's mistakes: a sixth of a review's.
const SMALL_BUDGET: u32 = 32;
const MAX_LISTED: usize = 5;

/// One kind of mistake across a class.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub kind: String,
    pub students: u32,
    /// How much of those students' gap to the planner is due to this mistake.
    pub total_loss: f64,
}

/// The most common mistakes in these result links, which must all be for one challenge. `on_progress` is
/// called with the number of games judged and the most common mistakes so far.
pub fn common_mistakes(
    links: &[String],
    on_progress: impl FnMut(usize, &[Mistake]),
) -> Vec<Mistake> {
    let mut episodes = links.iter().filter_map(|link| Link::play(link).ok()).peekable();
    let Some(first) = episodes.peek().cloned() else { return vec![] };
    with_game!(&first, game => of_challenge(game.opening(), episodes, on_progress))
}

fn of_challenge<S: Coach>(
    opening: &Position<S>,
    episodes: impl Iterator<Item = Episode>,
    mut on_progress: impl FnMut(usize, &[Mistake]),
) -> Vec<Mistake> {
    // The planner plays the same seed, as it does in the class's chart.
    let planner = eval::play_out(opening.clone(), Bot::Planner, BotOptions::default());
    let (mut totals, mut commonest) = (Totals::<S>::default(), vec![]);
    for (index, episode) in episodes.enumerate() {
        let Some(game) = episode.game::<S>() else { continue };
        let status = game.view().status();
        let shortfall = (status.judge(planner.score, planner.profit) - status.result()).max(0.0);
        for (kind, _, loss) in losses(game, shortfall).0 {
            totals.add(kind, loss);
        }
        commonest = totals.commonest(opening.view());
        on_progress(index + 1, &commonest);
    }
    commonest
}

/// The game's losses by kind of mistake. They overlap: a chance that is missed on five days counts
/// five times, but could be taken only once. So they are scaled down to total at most `shortfall`.
fn losses<S: Coach>(game: &Game<S>, shortfall: f64) -> Totals<S> {
    let mut losses = Totals::default();
    game.retrace(|before, action, _| {
        for (mistake, amount) in S::losses(before, action, SMALL_BUDGET) {
            losses.add(mistake, amount);
        }
    });
    let scale = (shortfall / losses.0.iter().map(|(.., loss)| loss).sum::<f64>()).min(1.0);
    losses.0.iter_mut().for_each(|(.., loss)| *loss *= scale);
    losses
}

/// Each kind of mistake, how often it was added, and the sum of its losses.
struct Totals<S: Playable>(Vec<(S::Mistake, u32, f64)>);

impl<S: Playable> Default for Totals<S> {
    fn default() -> Self {
        Self(vec![])
    }
}

impl<S: Playable> Totals<S> {
    fn add(&mut self, kind: S::Mistake, loss: f64) {
        match self.0.iter_mut().find(|(known, ..)| *known == kind) {
            Some((_, count, total)) => (*count, *total) = (*count + 1, *total + loss),
            None => self.0.push((kind, 1, loss)),
        }
    }

    fn commonest(&self, view: &S::View) -> Vec<Mistake> {
        let mut costly: Vec<_> = self.0.iter().filter(|(.., loss)| *loss > 0.0).collect();
        costly.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
        let in_words = |(kind, students, total_loss): &(S::Mistake, u32, f64)| Mistake {
            kind: S::describe_mistake(view, kind),
            students: *students,
            total_loss: *total_loss,
        };
        costly.into_iter().take(MAX_LISTED).map(in_words).collect()
    }
}
