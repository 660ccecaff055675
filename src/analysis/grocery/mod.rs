//! Hints and reviews for the grocery, where a move is many decisions and each gets its own price.

mod faults;
mod fortune;
#[cfg(test)]
mod tests;

use super::Hint;
use super::coach::{Coach, Fortune};
use super::review::{Judgement, Remark, Verdict};
use crate::agent::grocery::Mistake;
use crate::agent::{BotOptions, Playable};
use crate::game::Game;
use crate::sim::grocery::{Decisions, Grocery, Shop};
use crate::sim::six_decimals;
use faults::Fault;

impl Coach for Grocery {
    fn hint(shop: &Shop) -> Hint {
        let decisions = Self::planner(shop, BotOptions::default());
        let reason = Self::explain(shop, &decisions);
        Hint::of_plan::<Self>(shop, &[decisions], reason)
    }

    fn judge(shop: &Shop, played: &Decisions, budget: u32) -> Judgement {
        let (best, faults) = assess(shop, played, budget);
        let Some(faults) = faults else {
            return Judgement::new::<Self>(shop, played, &best, Verdict::Best);
        };
        let loss = six_decimals(faults.iter().map(|fault| fault.loss).sum());
        let verdict = faults.first().map_or(Verdict::Good, |worst| verdict_on(shop, worst.loss));
        let remark = |fault: &Fault| Remark {
            product_id: fault.mistake.product(),
            lever: fault.mistake.lever().name().into(),
            loss: fault.loss,
            verdict: verdict_on(shop, fault.loss),
            text: fault.text.clone(),
        };
        let costliest = faults.first().filter(|fault| fault.loss > 0.0);
        Judgement {
            loss,
            reason: faults.iter().map(|fault| &*fault.text).collect::<Vec<_>>().join(" "),
            kind: costliest.map(|fault| fault.mistake.describe(shop)).unwrap_or_default(),
            decisions: faults.iter().map(remark).collect(),
            ..Judgement::new::<Self>(shop, played, &best, verdict)
        }
    }

    fn losses(shop: &Shop, played: &Decisions, budget: u32) -> Vec<(Mistake, f64)> {
        let faults = assess(shop, played, budget).1.into_iter().flatten();
        faults.filter(|it| it.loss > 0.0).map(|it| (it.mistake, it.loss)).collect()
    }

    fn fortune(game: &Game<Self>, budget: u32, on_progress: &mut dyn FnMut(f64)) -> Fortune {
        fortune::of(game, budget, on_progress)
    }
}

/// The planner's decisions and, unless the player made the same, what was wrong with the player's.
fn assess(shop: &Shop, played: &Decisions, budget: u32) -> (Decisions, Option<Vec<Fault>>) {
    let best = Grocery::planner(shop, BotOptions { budget, ..BotOptions::default() });
    let is_same = Grocery::canonical(played) == best;
    (best, (!is_same).then(|| faults::find(shop, played, budget)))
}

/// A fault without a loss is an experiment.
fn verdict_on(shop: &Shop, loss: f64) -> Verdict {
    if loss > 0.0 {
        Verdict::of_loss(loss / faults::monthly_target(shop))
    } else {
        Verdict::Experiment
    }
}
