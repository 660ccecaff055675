//! The mistakes that a class made most often.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::review::Judgement;
use crate::agent::Playable;
use crate::game::{Game, Link, with_game};

/// The planner's budget for finding a class's mistakes: a sixth of a review's.
const SMALL_BUDGET: u32 = 32;

/// One kind of mistake across a class.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistake {
    pub kind: String,
    pub students: u32,
    pub total_loss: f64,
}

/// The commonest mistakes in these result links. `tell` is shown them after each game.
pub fn common_mistakes(links: &[String], mut tell: impl FnMut(usize, &[Mistake])) -> Vec<Mistake> {
    fn judge<S: Playable>(game: &Game<S>) -> Vec<Judgement> {
        let mut steps = vec![];
        game.retrace(|before, action, _| steps.push(Judgement::of(before, action, SMALL_BUDGET)));
        steps
    }
    let (mut all, mut commonest): (BTreeMap<String, Mistake>, _) = Default::default();
    for (index, link) in links.iter().filter_map(|link| Link::read(link).ok()).enumerate() {
        let mut made = BTreeSet::new();
        for step in with_game!(&link.episode, game => judge(game))
            .into_iter()
            .filter(|step| step.loss > 0.0)
        {
            let mistake = all
                .entry(step.kind.clone())
                .or_insert_with(|| Mistake { kind: step.kind.clone(), ..Mistake::default() });
            mistake.students += u32::from(made.insert(step.kind));
            mistake.total_loss += step.loss;
        }
        commonest = all.values().cloned().collect::<Vec<_>>();
        commonest.sort_by(|a, b| {
            b.students.cmp(&a.students).then(b.total_loss.total_cmp(&a.total_loss))
        });
        commonest.truncate(5);
        tell(index + 1, &commonest);
    }
    commonest
}
