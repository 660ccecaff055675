//! The mistakes that a class made most often.

use serde::{Deserialize, Serialize};

use super::Coach;
use crate::agent::{MistakeIdea, Without};
use crate::game::{Game, Link, with_game};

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

/// The most common first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mistakes {
    /// How many games have been judged.
    pub games: usize,
    /// Such as "Did not reorder Milk in time". It means nothing if the students had different shops.
    pub by_product: Vec<Mistake>,
    /// Such as "Ordered too late".
    pub by_idea: Vec<Mistake>,
}

/// `games` are the result links of one challenge or assignment, each with how far it fell short of
/// the planner. `on_progress` is called after each.
pub fn common_mistakes(games: &[(String, f64)], on_progress: impl FnMut(&Mistakes)) -> Mistakes {
    let Some(first) = games.iter().find_map(|(link, _)| Link::read(link).ok()) else {
        return Mistakes::default();
    };
    let levers_off = first.terms.map(|terms| terms.levers_off).unwrap_or_default();
    with_game!(first.replay.so_far(), first => of_class(first, &levers_off, games, on_progress))
}

fn of_class<S: Coach>(
    first: &Game<S>,
    levers_off: &[String],
    games: &[(String, f64)],
    mut on_progress: impl FnMut(&Mistakes),
) -> Mistakes {
    let without = Without::named::<S>(levers_off);
    let (mut by_product, mut by_idea) = (Totals::default(), Totals::<MistakeIdea>::default());
    let mut found = Mistakes::default();
    for (link, shortfall) in games {
        let episode = Link::play(link).ok();
        let game = episode.as_ref().and_then(|episode| episode.game::<S>());
        let mut own_ideas = Totals::default();
        let losses = |game| losses_within(game, without, SMALL_BUDGET, *shortfall);
        for (mistake, loss) in game.into_iter().flat_map(losses) {
            S::idea_of(&mistake).inspect(|idea| own_ideas.add(*idea, loss));
            if game.is_some_and(|game| game.seed() == first.seed())
                || S::idea_of(&mistake).is_none()
            {
                by_product.add(mistake, loss);
            }
        }
        // A review finds no fault with never trying a price, since it goes by what the player knew.
        let is_idle = game.is_some_and(|game| game.actions().iter().all(|it| *it == S::idle()));
        if is_idle && own_ideas.0.is_empty() && !S::LEVERS.is_empty() {
            own_ideas.add(MistakeIdea { words: "Tried nothing", lever: "" }, *shortfall);
        }
        own_ideas.0.into_iter().for_each(|(idea, _, loss)| by_idea.add(idea, loss));
        found.games += 1;
        found.by_product = by_product.commonest(|it| S::describe_mistake(first.view(), it));
        found.by_idea = match by_idea.0.is_empty() {
            true => found.by_product.clone(),
            false => by_idea.commonest(|idea| idea.words.into()),
        };
        on_progress(&found);
    }
    found
}

/// The game's losses by kind of mistake. They overlap: a chance that is missed on five days counts
/// five times, but could be taken only once. So they are scaled down to total at most `shortfall`.
pub(super) fn losses_within<S: Coach>(
    game: &Game<S>,
    without: Without,
    budget: u32,
    shortfall: f64,
) -> Vec<(S::Mistake, f64)> {
    if shortfall <= 0.0 {
        return vec![];
    }
    let mut losses = Totals::default();
    game.retrace(|before, action, _| {
        for (mistake, amount) in S::losses(before, action, budget) {
            if S::idea_of(&mistake).is_none_or(|idea| !without.forbids(idea.lever)) {
                losses.add(mistake, amount);
            }
        }
    });
    let scale = (shortfall / losses.0.iter().map(|(.., loss)| loss).sum::<f64>()).min(1.0);
    losses.0.into_iter().map(|(mistake, _, loss)| (mistake, loss * scale)).collect()
}

/// Each kind of mistake, how often it was added, and the sum of its losses.
struct Totals<Kind>(Vec<(Kind, u32, f64)>);

impl<Kind> Default for Totals<Kind> {
    fn default() -> Self {
        Self(vec![])
    }
}

impl<Kind: PartialEq> Totals<Kind> {
    fn add(&mut self, kind: Kind, loss: f64) {
        match self.0.iter_mut().find(|(known, ..)| *known == kind) {
            Some((_, count, total)) => (*count, *total) = (*count + 1, *total + loss),
            None => self.0.push((kind, 1, loss)),
        }
    }

    fn commonest(&self, describe: impl Fn(&Kind) -> String) -> Vec<Mistake> {
        let mut costly: Vec<_> = self.0.iter().filter(|(.., loss)| *loss > 0.0).collect();
        costly.sort_by(|a, b| b.1.cmp(&a.1).then(b.2.total_cmp(&a.2)));
        let in_words = |(kind, students, total_loss): &(Kind, u32, f64)| Mistake {
            kind: describe(kind),
            students: *students,
            total_loss: *total_loss,
        };
        costly.into_iter().take(MAX_LISTED).map(in_words).collect()
    }
}
