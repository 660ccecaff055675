//! The company in numbers. An action is a decision, and its amount.

use crate::agent::arrays::{Encodable, Features};
use crate::sim::strategy::{Company, Decision, Move, SHARE_TARGET, Strategy};

const AMOUNTS: [u32; 6] = [Move::USUAL_AMOUNT, 1000, 2500, 10_000, 20_000, 40_000];

impl Encodable for Strategy {
    fn encode(game: &Self, _: &[f64], out: &mut impl Features) {
        let (company, opening) = (&game.company, Company::OPENING);
        let quarters = f64::from(game.goal.quarters());
        out.put([
            ("time_left", 1.0 - f64::from(game.step) / quarters),
            ("revenue", company.revenue / opening.revenue),
            ("costs", company.costs / opening.revenue),
            ("profit", company.profit() / opening.profit()),
            ("share", company.share / SHARE_TARGET),
            ("satisfaction", company.satisfaction),
            ("quality", company.quality),
            ("employees", f64::from(company.employees) / f64::from(opening.employees)),
            ("marketing", company.marketing / opening.revenue),
            ("cuts", company.cuts),
            ("profitable_quarters", f64::from(game.profitable_quarters) / quarters),
            ("awaits_cost_shock", game.awaits_cost_shock().into()),
        ]);
        // These two are a few percent.
        for (ahead, growth) in company.research_growth.into_iter().enumerate() {
            let economy = game.economy(game.step + ahead as u32);
            out.put_item(
                "quarters",
                ahead,
                [("economy", 10.0 * economy), ("research", 10.0 * growth)],
            );
        }
        for option in 1..Decision::ALL.len() {
            let [latest, earlier] = game.recent.map(|it| f64::from(it == Some(decision(option))));
            out.put_item("decisions", option, [("latest", latest), ("earlier", earlier)]);
        }
    }

    fn options(_: &Self) -> Vec<u32> {
        vec![Decision::ALL.len() as u32, AMOUNTS.len() as u32]
    }

    fn decode(_: &Self, _: &[f64], choices: &[u32]) -> Option<Move> {
        Some(Move::new(decision(choices[0] as usize), AMOUNTS[choices[1] as usize]))
    }
}

fn decision(option: usize) -> Decision {
    option.checked_sub(1).map_or(Decision::Wait, |index| Decision::ALL[index])
}
