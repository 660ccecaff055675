//! A game judged move by move, on what could be known at the time.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::hint::advantage;
use super::stats::Sample;
use crate::agent::planner::{self, Foresight};
use crate::agent::{Playable, Terms, Without};
use crate::game::Game;
use crate::sim::{Imagining, Seed, six_decimals};

/// A loss counts only beyond this many standard errors, and beyond this share of the target.
const CERTAINTY: f64 = 3.0;
const LEAST_LOSS: f64 = 0.001;
const MISTAKE: f64 = 0.02;
const BLUNDER: f64 = 0.08;
/// The planner's expected result comes from about this many steps of its play, and at least one game.
const STEPS_OF_PLANNER: u32 = 80;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub format: u32,
    pub steps: Vec<Judgement>,
    /// What chance added to the result. It is measured step by step, and averages 0 for any player.
    pub luck: f64,
    /// The result less luck, against `expected`.
    pub skill: f64,
    /// If the game is unfinished, what the planner would expect from here.
    pub result: f64,
    /// What the planner would expect from the same opening.
    pub expected: f64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judgement {
    /// From 1.
    pub step: u32,
    pub action: Value,
    pub best: Value,
    pub loss: f64,
    pub verdict: Verdict,
    /// The two actions in words.
    pub played: String,
    pub better: String,
    /// Empty unless there is a loss.
    pub reason: String,
    /// What the mistake has in common with others like it.
    pub kind: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    Best,
    /// Not the planner's move, but not measurably worse.
    Good,
    Inaccuracy,
    Mistake,
    Blunder,
}

impl Verdict {
    pub fn name(self) -> &'static str {
        match self {
            Self::Best => "best",
            Self::Good => "good",
            Self::Inaccuracy => "inaccuracy",
            Self::Mistake => "mistake",
            Self::Blunder => "blunder",
        }
    }
}

impl Review {
    /// `tell` is shown each judgement as it is made.
    pub fn of<S: Playable>(game: &Game<S>, budget: u32, mut tell: impl FnMut(&Judgement)) -> Self {
        let (mut steps, mut luck) = (vec![], 0.0);
        game.retrace(|before, action, after| {
            steps.push(Judgement::of(before, action, budget));
            steps.last().inspect(|judgement| tell(judgement));
            luck += luck_of_step(before, action, after, budget);
        });
        let [result, expected] = [game.state(), game.opening()]
            .map(|state| six_decimals(planner_expects(state, budget)));
        let luck = six_decimals(luck);
        Self {
            format: 1,
            steps,
            luck,
            skill: six_decimals(result - expected - luck),
            result,
            expected,
        }
    }
}

/// The three costliest, the worst first.
pub fn costliest(steps: &[Judgement]) -> Vec<&Judgement> {
    let mut losses: Vec<&Judgement> = steps.iter().filter(|step| step.loss > 0.0).collect();
    losses.sort_by(|a, b| b.loss.total_cmp(&a.loss));
    losses.truncate(3);
    losses
}

impl Judgement {
    pub fn of<S: Playable>(state: &S, action: &S::Action, budget: u32) -> Self {
        let (foresight, standing) =
            (S::Foresight::new(state, Without::default()), state.standing());
        let plans = foresight.plans(state);
        let best = planner::best_of(&foresight, state, plans.clone(), budget);
        let target = standing.profit_target.map_or(1.0, |target| target.dollars());
        let (mut loss, mut harm) = (0.0, None);
        if best[0] != *action {
            // The player is credited with the best follow-up, which may be the planner's plan a step late.
            let follow_ups = plans.into_iter().filter(|plan| plan.len() > 1 && plan[0] == *action);
            let own = planner::best_of(
                &foresight,
                state,
                follow_ups
                    .chain([vec![action.clone()], [std::slice::from_ref(action), &best].concat()])
                    .collect(),
                budget,
            );
            let gap = advantage(&foresight, state, &best, &own, 2 * budget);
            if gap.mean() > (CERTAINTY * gap.standard_error()).max(LEAST_LOSS * target) {
                loss = six_decimals(gap.mean());
                harm = where_it_loses(&foresight, state, &own, &best, budget / 2);
            }
        }
        let verdict = match loss / target {
            _ if best[0] == *action => Verdict::Best,
            0.0 => Verdict::Good,
            ..MISTAKE => Verdict::Inaccuracy,
            ..BLUNDER => Verdict::Mistake,
            _ => Verdict::Blunder,
        };
        let better = state.describe(&best[0]);
        let reason = || {
            let own = harm.or_else(|| (*action != S::idle()).then(|| state.explain(action)));
            let own = own.map_or_else(String::new, |sentence| sentence + " ");
            format!(
                "{own}Better by about {}: {better}. {}",
                standing.amount(loss),
                state.explain(&best[0])
            )
        };
        Self {
            step: standing.step + 1,
            action: json!(action),
            best: json!(best[0]),
            loss,
            verdict,
            played: state.describe(action),
            reason: if loss > 0.0 { reason() } else { String::new() },
            kind: if loss > 0.0 { state.kind_of_mistake(action, &best[0]) } else { String::new() },
            better,
        }
    }
}

/// The one or two accounts in which `own` falls furthest behind `best`, as a sentence.
fn where_it_loses<S: Playable>(
    foresight: &S::Foresight,
    state: &S,
    own: &[S::Action],
    best: &[S::Action],
    futures: u32,
) -> Option<String> {
    let standing = state.standing();
    let mut gaps: Vec<(&str, Sample)> = vec![];
    for index in 0..futures.max(1) {
        let future = foresight.imagine(Seed::imagined(Imagining::Check, standing.step, index));
        let [own, best] = [own, best].map(|plan| foresight.accounts(state, plan, &future));
        gaps.resize(own.len(), Default::default());
        for (gap, (own, best)) in gaps.iter_mut().zip(own.into_iter().zip(best)) {
            gap.0 = own.0;
            gap.1.add(best.1 - own.1);
        }
    }
    gaps.sort_by(|a, b| b.1.mean().total_cmp(&a.1.mean()));
    let worst = gaps.first()?.1.mean();
    let large = gaps.iter().take(2).filter(|(_, gap)| gap.mean() > worst.abs() / 4.0);
    let parts: Vec<String> = large
        .map(|(name, gap)| format!("{} in {}", standing.amount(gap.mean()), name.to_lowercase()))
        .collect();
    let net: f64 = gaps.iter().map(|(_, gap)| gap.mean()).sum();
    let offset = if worst > 1.2 * net { ", less what it saves elsewhere" } else { "" };
    (!parts.is_empty()).then(|| {
        format!(
            "Over the {}s that follow it costs about {}{offset}.",
            standing.step_name,
            parts.join(" and ")
        )
    })
}

/// How much better the state that came of an action is than the states that might have come of it.
/// Those are drawn by the real rules and valued in the same way, so the mean of this is exactly 0.
pub(super) fn luck_of_step<S: Playable>(
    before: &S,
    action: &S::Action,
    after: &S,
    futures: u32,
) -> f64 {
    let (foresight, step) = (S::Foresight::new(before, Without::default()), before.current_step());
    let surprise = |index: u32| {
        let mut other = before.clone();
        other
            .step(action, Seed::imagined(Imagining::Alternative, step, index))
            .expect("it was legal");
        let future = foresight.imagine(Seed::imagined(Imagining::Check, step, index));
        foresight.outcome(after, &[], &future) - foresight.outcome(&other, &[], &future)
    };
    (0..if S::HAS_CHANCE { futures } else { 0 }).map(surprise).collect::<Sample>().mean()
}

/// The planner's mean result from `state`. Taking each imagined game's luck out of it makes a few
/// games as good as many.
fn planner_expects<S: Playable>(state: &S, budget: u32) -> f64 {
    let standing = state.standing();
    let games = if S::HAS_CHANCE {
        STEPS_OF_PLANNER / standing.last_step.saturating_sub(standing.step).max(1)
    } else {
        1
    };
    let play = |game: u32| {
        let (mut state, mut luck) = (state.clone(), 0.0);
        while !state.is_over() {
            let before = state.clone();
            let action =
                planner::best_plan(&before, Terms { budget, ..Terms::default() }).swap_remove(0);
            state
                .step(&action, Seed::imagined(Imagining::WholeGame, 0, game))
                .expect("the planner's moves are legal");
            luck += luck_of_step(&before, &action, &state, budget);
        }
        state.standing().result() - luck
    };
    if standing.done {
        return standing.result();
    }
    let mean = (0..games.max(1)).map(play).collect::<Sample>().mean();
    // Taking luck out of a few games can carry an estimate past what a score can be.
    if standing.profit_target.is_some() { mean } else { mean.clamp(0.0, 1.0) }
}
