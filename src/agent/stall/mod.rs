//! The agents of the test-only stall. They show how to plan when part of the state is hidden.

use std::cmp::Ordering;

use serde_json::Value;

use super::arrays::{Encodable, Features};
use super::llm::{Promptable, tidy};
use super::planner::{Plan, RolloutModel, Searchable, best_action};
use super::{BotOptions, Playable, Without};
use crate::sim::stall::{COST, Diary, Make, PASSERS_BY, PRICE, Stall};
use crate::sim::{BotRng, Seed, Simulator, View, Wire};

impl Playable for Stall {
    /// How the cups made compare with the best number.
    type Mistake = Ordering;

    fn idle() -> Make {
        Make { cups: 0 }
    }

    fn random(_: &Diary, _: Without, rng: &mut BotRng) -> Make {
        Make { cups: rng.whole(&(0..=PASSERS_BY)) }
    }

    /// Makes as many cups as people have wanted on an average day.
    fn heuristic(diary: &Diary, _: Without) -> Make {
        let wanted: u32 = diary.days.iter().map(|day| day.wanted).sum();
        let average = (!diary.days.is_empty()).then(|| wanted.div_ceil(diary.current_step()));
        Make { cups: average.unwrap_or(PASSERS_BY / 2) }
    }

    fn planner(diary: &Diary, options: BotOptions) -> Make {
        best_action::<Self>(diary, options)
    }

    fn explain(_: &Diary, action: &Make) -> String {
        format!("That costs ${}.", COST * action.cups)
    }

    fn describe_mistake(_: &Diary, mistake: &Ordering) -> String {
        if mistake.is_gt() { "Made too many" } else { "Made too few" }.into()
    }
}

impl Searchable for Stall {
    type RolloutModel = Guesses;

    fn mistake(_: &Diary, played: &Make, best: &Make) -> Ordering {
        played.cups.cmp(&best.cups)
    }
}

impl Promptable for Stall {
    const ACTION_KEYS: &'static [&'static str] = &["cups"];

    const OBJECTIVE: &'static str =
        "Your result is the total profit. A cup that is not sold on its day is thrown away.";

    fn rules_in_words(_: &Diary) -> String {
        format!("Each day, make up to {PASSERS_BY} cups. One costs ${COST} and sells for ${PRICE}.")
    }

    fn read_model_action(object: &Value) -> Result<Make, String> {
        Self::read_action(&tidy(object, Self::ACTION_KEYS)).map_err(|error| error.to_string())
    }
}

impl Encodable for Stall {
    fn encode(diary: &Diary, _: &[f64], out: &mut impl Features) {
        let wanted = diary.days.last().map_or(0, |day| day.wanted);
        out.put([("wanted", f64::from(wanted) / f64::from(PASSERS_BY))]);
    }

    fn options(_: &Diary) -> Vec<u32> {
        vec![1 + PASSERS_BY]
    }

    fn decode(_: &Diary, _: &[f64], choices: &[u32]) -> Option<Make> {
        Some(Make { cups: choices[0] })
    }
}

/// Plays each future on its own guess at the popularity.
pub struct Guesses;

impl RolloutModel<Stall> for Guesses {
    type Future = Seed;

    fn new(_: &Diary, _: Without) -> Self {
        Self
    }

    fn plans(&self, _: &Diary) -> Vec<Plan<Stall>> {
        (0..=PASSERS_BY).map(|cups| vec![Make { cups }]).collect()
    }

    fn imagine(&self, seed: Seed) -> Seed {
        seed
    }

    fn outcome(&self, diary: &Diary, plan: &[Make], seed: &Seed) -> f64 {
        let (mut stall, mut plan) = (Stall::sample(diary, *seed), plan.iter().copied());
        while !stall.view().is_over() {
            let routine = || Stall::heuristic(stall.view(), Without::default());
            let action = plan.next().unwrap_or_else(routine);
            stall.step(&action, *seed).expect("every plan is legal");
        }
        stall.view().status().result()
    }
}
