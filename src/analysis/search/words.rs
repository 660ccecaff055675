//! The search's hints and judgements, put into words.

use super::assessment::{Assessment, Loss};
use super::gain::Gain;
use crate::agent::planner::{self, RolloutModel, Searchable};
use crate::agent::{BotOptions, Without};
use crate::analysis::Hint;
use crate::analysis::review::{Judgement, Verdict};
use crate::sim::View;

pub fn hint<S: Searchable>(view: &S::View) -> Hint {
    let options = BotOptions::default();
    let rollouts = S::RolloutModel::new(view, options.without);
    let plan = planner::best_of::<S>(&rollouts, view, rollouts.plans(view), options.budget);
    let action = &plan[0];
    let mut reason = S::explain(view, action);
    if *action != S::idle() && S::HAS_CHANCE {
        let (status, idle) = (view.status(), vec![S::idle()]);
        let gain = Gain::<S>::measure(&rollouts, view, plan.clone(), idle, options.budget);
        reason += &if gain.amount() > gain.sample.standard_error() {
            let unit = if status.profit_target.is_some() { "profit" } else { "score" };
            let cause =
                gain.further_cause(&rollouts, view).map_or_else(String::new, |it| format!(" {it}"));
            format!(
                " Expect about {} more {unit} than from doing nothing.{cause}",
                status.amount(gain.amount())
            )
        } else {
            " It is only a little better than doing nothing.".into()
        };
    }
    Hint::of_plan::<S>(view, &plan, reason)
}

pub fn judge<S: Searchable>(view: &S::View, action: &S::Action, budget: u32) -> Judgement {
    let rollouts = S::RolloutModel::new(view, Without::default());
    let Assessment { best, verdict, loss } = Assessment::<S>::of(&rollouts, view, action, budget);
    let difference = (verdict != Verdict::Best).then(|| S::contrast(view, action, &best));
    let difference = difference.flatten();
    let judgement = Judgement {
        difference: difference.clone().unwrap_or_default(),
        ..Judgement::new::<S>(view, action, &best, verdict)
    };
    let Some(Loss { amount, mistake, gain }) = loss else { return judgement };

    let (case_for_best, breakdown) = (S::explain(view, &best), gain.breakdown(&rollouts, view));
    let case_against = breakdown.clone().or_else(|| {
        let own = Some(S::explain(view, action))
            .filter(|own| *action != S::idle() && *own != case_for_best);
        own.map(|own| format!("The move played: {own}"))
    });
    let sentences = [
        Some(format!("Better by about {}: {}.", view.status().amount(amount), judgement.better)),
        Some(case_for_best),
        difference.clone(),
        gain.further_cause(&rollouts, view),
        case_against,
    ];
    let joined =
        |part: &[Option<String>]| part.iter().flatten().cloned().collect::<Vec<_>>().join(" ");
    Judgement {
        loss: amount,
        reason: joined(&sentences),
        details: match difference {
            Some(_) => joined(&sentences[2..]),
            None => breakdown.unwrap_or_default(),
        },
        kind: S::describe_mistake(view, &mistake),
        ..judgement
    }
}
