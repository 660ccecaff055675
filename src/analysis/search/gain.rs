//! How much better one plan is than another, and where the difference comes from.

use crate::agent::planner::{Comparison, Plan, RolloutModel, Searchable};
use crate::analysis::stats::Sample;
use crate::sim::wording::listed;
use crate::sim::{Seed, SeedDomain, View, six_decimals};

/// Two plans, played out on the same futures. These are not the futures of the planner's search,
/// because the winner of a search looks too good on the futures that chose it.
pub struct Gain<S: Searchable> {
    comparison: Comparison<S>,
    pub sample: Sample,
}

impl<S: Searchable> Gain<S> {
    pub fn measure(
        rollouts: &S::RolloutModel,
        view: &S::View,
        better: Plan<S>,
        worse: Plan<S>,
        futures: u32,
    ) -> Self {
        let seed = |index| Seed::imagined(SeedDomain::Check, view.current_step(), index);
        let seeds: Vec<Seed> = (0..if S::HAS_CHANCE { futures } else { 1 }).map(seed).collect();
        let difference = |seed: &Seed| {
            let future = rollouts.imagine(*seed);
            rollouts.outcome(view, &better, &future) - rollouts.outcome(view, &worse, &future)
        };
        let sample: Sample = seeds.iter().map(difference).collect();
        let gain = view.status().as_printed(six_decimals(sample.mean()));
        Self { comparison: Comparison { better, worse, gain, seeds }, sample }
    }

    /// The mean gain, rounded as it is printed.
    pub fn amount(&self) -> f64 {
        self.comparison.gain
    }

    /// What the figures in `explain` leave out.
    pub fn further_cause(&self, rollouts: &S::RolloutModel, view: &S::View) -> Option<String> {
        rollouts.further_cause(view, &self.comparison)
    }

    /// What the worse plan loses and wins back in each account. The amounts add up to the gain.
    pub fn breakdown(&self, rollouts: &S::RolloutModel, view: &S::View) -> Option<String> {
        let status = view.status();
        let (lost, won): (Vec<_>, Vec<_>) =
            self.parts(rollouts, view).into_iter().partition(|part| part.amount > 0.0);
        let place = |part: &Part| match status.profit_target {
            Some(_) => part.name.into(),
            None => format!("“{}”", part.name),
        };
        let loss = |part| format!("{} in {}", status.amount(Part::size(part)), place(part));
        let win = |part| {
            let verb = if Part::is_cost(part) { "saved" } else { "gained" };
            format!("{} {verb} in {}", status.amount(part.size()), place(part))
        };
        let offset = match won.iter().map(win).collect::<Vec<_>>() {
            wins if wins.is_empty() => String::new(),
            wins => format!(", less {}", listed(&wins)),
        };
        (!lost.is_empty()).then(|| {
            let losses = listed(&lost.iter().map(loss).collect::<Vec<_>>());
            let step = status.step_name;
            format!(
                "In total, with all later {step}s, the move played loses about {losses}{offset}."
            )
        })
    }

    /// The accounts in which the plans differ, the largest difference first.
    fn parts(&self, rollouts: &S::RolloutModel, view: &S::View) -> Vec<Part> {
        let Comparison { better, worse, gain, seeds } = &self.comparison;
        let (mut parts, status): (Vec<Part>, _) = (vec![], view.status());
        for seed in seeds {
            let future = rollouts.imagine(*seed);
            let [better, worse] =
                [better, worse].map(|plan| rollouts.accounts(view, plan, &future));
            parts.resize(better.len(), Part::default());
            for (part, ((name, better), (_, worse))) in
                parts.iter_mut().zip(better.into_iter().zip(worse))
            {
                part.name = name;
                part.amount += (better - worse) / seeds.len() as f64;
                part.level += better + worse;
            }
        }
        parts.sort_by(|a, b| b.size().total_cmp(&a.size()));
        // The largest part absorbs the rounding errors of the others.
        if let Some((largest, others)) = parts.split_first_mut() {
            others.iter_mut().for_each(|part| part.amount = status.as_printed(part.amount));
            let rest = gain - others.iter().map(|part| part.amount).sum::<f64>();
            largest.amount = status.as_printed(rest);
        }
        parts.retain(|part| part.amount != 0.0);
        parts
    }
}

#[derive(Clone, Default)]
struct Part {
    name: &'static str,
    /// What the worse plan loses in this account.
    amount: f64,
    /// The account's sum over all the games, which is negative for a cost.
    level: f64,
}

impl Part {
    fn size(&self) -> f64 {
        self.amount.abs()
    }

    fn is_cost(&self) -> bool {
        self.level < 0.0
    }
}
