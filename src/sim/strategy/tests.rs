use serde_json::json;

use super::*;
use crate::sim::{Setup, Wire, Words};

fn played(goal: Goal, seed: u32, chosen: Move) -> Strategy {
    let mut game = Strategy::reset(&goal, Seed::small(seed));
    while game.step(&chosen, Seed::small(seed)).is_ok() {}
    game
}

#[test]
fn the_opening_is_the_same_company_with_its_derived_fields() {
    let setup = Setup::<Strategy>::find("survive").unwrap();
    let seen = Strategy::observation(&setup.reset(Seed::small(42)), setup.task, None);
    let fields = [
        "profit",
        "profit_margin",
        "risk_level",
        "growth_signal",
        "growth_momentum",
        "strategic_health",
        "quarter",
        "message",
    ];
    assert_eq!(
        json!(fields.map(|name| &seen[name])),
        json!([15_000.0, 0.3, 0.7, 0.4, 0.07, 0.366667, 1, "Q1: Profit=$15,000 | Market=10.0%"])
    );
}

#[test]
fn an_amount_must_be_finite_and_not_negative() {
    for amount in [json!(-1), json!("NaN"), json!("inf"), json!(1e7)] {
        let error =
            Strategy::read_action(&json!({"action": "cut_costs", "amount": amount})).unwrap_err();
        assert!(error.to_string().contains("amount must be a number from 0 to 1000000"), "{error}");
    }
}

#[test]
fn nothing_comes_of_nothing_and_more_brings_less_each_time() {
    for decision in Decision::ALL {
        assert_eq!(
            Company::OPENING.after(Move::new(decision, 0), 1.0),
            Company::OPENING,
            "{decision:?}"
        );
    }
    let share =
        |amount| Company::OPENING.after(Move::new(Decision::ExpandMarket, amount), 1.0).share - 0.1;
    assert!(
        (share(5000) - 0.04).abs() < 1e-12 && share(10_000) > share(5000) && share(10_000) < 0.08
    );
}

#[test]
fn no_decision_takes_costs_below_zero_or_staff_below_five() {
    for decision in Decision::ALL {
        let company = (0..50).fold(Company::OPENING, |company, _| {
            company.after(Move::new(decision, Move::MAX_AMOUNT), 1.0)
        });
        assert!(company.costs > 0.0 && company.employees >= 5, "{decision:?}");
    }
}

#[test]
fn a_bankrupt_company_scores_nothing() {
    let game = played(Goal::GrowShare, 0, Move::new(Decision::ExpandMarket, 40_000));
    assert!(game.is_bankrupt() && game.step < 8 && game.company.share > 0.15);
    assert_eq!((game.status().score, game.status().success), (0.0, false));
}

#[test]
fn the_score_follows_the_play_and_not_a_hidden_draw() {
    let score = |seed, moves: &[Move]| {
        let mut game = Strategy::reset(&Goal::GrowShare, Seed::small(seed));
        while game.step(&moves[game.step as usize % moves.len()], Seed::small(seed)).is_ok() {}
        game.score()
    };
    let scores = |moves: &[Move]| (0..100).map(|seed| score(seed, moves)).collect::<Vec<_>>();
    let in_turn =
        [Decision::LaunchProduct, Decision::ExpandMarket].map(|decision| Move::new(decision, 4000));
    let (idle, active) = (scores(&[Move::WAIT]), scores(&in_turn));
    let [luckiest_idle, unluckiest_active] =
        [idle.iter().copied().fold(0.0, f64::max), active.iter().copied().fold(1.0, f64::min)];
    assert!(luckiest_idle < unluckiest_active, "{luckiest_idle} {unluckiest_active}");
}

#[test]
fn survival_is_not_to_be_had_by_idling_or_by_cutting_every_quarter() {
    for chosen in [
        Move::WAIT,
        Move::new(Decision::CutCosts, 2500),
        Move::new(Decision::CutCosts, 5000),
        Move::new(Decision::CutCosts, 50_000),
    ] {
        let wins =
            (0..100).filter(|&seed| played(Goal::Survive, seed, chosen).has_succeeded()).count();
        assert!(wins <= 20, "{chosen:?}: {wins}");
    }
}

#[test]
fn no_one_move_repeated_meets_a_goal_on_half_the_seeds() {
    for goal in [Goal::Survive, Goal::GrowShare, Goal::Scale] {
        for (decision, amount) in Decision::ALL.into_iter().flat_map(|decision| {
            [3000, 5000, 8000, 12_000, Move::MAX_AMOUNT].map(|amount| (decision, amount))
        }) {
            let wins = (0..100)
                .filter(|&seed| played(goal, seed, Move::new(decision, amount)).has_succeeded())
                .count();
            assert!(wins < 50, "{goal:?} {decision:?} {amount}: {wins}");
        }
    }
}

/// A game that has been played to its last quarter and left the company like this.
fn ended(goal: Goal, company: Company) -> Strategy {
    Strategy { company, step: goal.quarters(), ..Strategy::reset(&goal, Seed::small(0)) }
}

fn unmet(game: &Strategy) -> Vec<String> {
    let unmet = game.conditions().into_iter().filter(|condition| !condition.is_met);
    unmet.map(|condition| format!("{}: {}", condition.demand, condition.outcome)).collect()
}

#[test]
fn a_game_is_won_exactly_when_all_its_conditions_are_met() {
    let mut verdicts = [0, 0];
    for goal in [Goal::Survive, Goal::GrowShare, Goal::Scale] {
        for seed in (0..500).map(Seed::small) {
            let mut game = Strategy::reset(&goal, seed);
            while !game.is_over() {
                let mut rng = seed.for_bots().rng(game.step);
                let decision = Decision::ALL[rng.index(Decision::ALL.len())];
                game.step(&Move::new(decision, 1000 * rng.whole(&(1..=12))), seed).unwrap();
                let company = game.company;
                assert!((company.printed_costs().dollars() - company.costs).abs() < 1.5);
            }
            assert_eq!(unmet(&game).is_empty(), game.has_succeeded(), "{game:?}");
            verdicts[usize::from(game.has_succeeded())] += 1;
        }
    }
    assert!(verdicts.iter().all(|games| *games > 0), "{verdicts:?}");
}

#[test]
fn a_share_just_below_the_target_is_not_printed_as_the_target() {
    for (share, printed) in [(0.1951, "19.5%"), (0.19999, "19.9%")] {
        let game = ended(Goal::GrowShare, Company { share, ..Company::OPENING });
        let demand = "At least 20% of the market after quarter 8";
        assert_eq!(unmet(&game), [format!("{demand}: You had {printed} after quarter 8.")]);
        assert!(game.final_report().contains(printed) && Strategy::recap(&game).contains(printed));
        assert!(game.final_summary().contains("market share 20%"));
    }
}

#[test]
fn a_full_score_with_a_final_loss_names_the_loss() {
    let company =
        Company { revenue: 120_000.0, costs: 123_000.0, satisfaction: 0.9, ..Company::OPENING };
    assert_eq!(
        unmet(&ended(Goal::Scale, company)),
        ["A profit in quarter 12: Quarter 12 lost $3,000."]
    );
}

#[test]
fn a_printed_profit_stays_on_its_side_of_zero_and_of_bankruptcy() {
    let printed = |revenue, costs| Company { revenue, costs, ..Company::OPENING }.printed_profit();
    assert_eq!(printed(1000.3, 1000.0), Money::whole(1));
    assert_eq!(printed(1000.0, 51_000.3), Money::whole(-50_001));
}
