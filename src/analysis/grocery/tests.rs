//! The grocery's reviews, its secrets and its calibration.

use serde_json::{Value, json};

use super::*;
use crate::agent::llm::usual_prompt;
use crate::agent::{Bot, Without};
use crate::analysis::review::{Review, judge_moves};
use crate::analysis::stats::Sample;
use crate::analysis::{bot_move, eval};
use crate::game::{Episode, Link, Position};
use crate::sim::grocery::tests::{SEED, open, scenario, setup};
use crate::sim::grocery::{Belief, Change, Rule};
use crate::sim::{Cents, Seed, Setup, Simulator, View, Wire, Zone};

const BUDGET: u32 = 64;

fn remarks(game: &Grocery, changes: &[(usize, Change)]) -> Vec<(Verdict, String)> {
    let played = changes.iter().map(|(id, change)| change.of(*id)).collect();
    let judgement = Grocery::judge(game.view(), &played, BUDGET);
    judgement.decisions.into_iter().map(|remark| (remark.verdict, remark.text)).collect()
}

fn played(task: &str, seed: u32, bot: Bot, days: usize) -> Game<Grocery> {
    let mut game = Game::new(Setup::<Grocery>::find(task).unwrap(), Seed::small(seed));
    while game.turns().len() < days && !game.view().is_over() {
        game.step(bot_move(
            bot,
            game.position(),
            BotOptions { budget: BUDGET, ..BotOptions::default() },
        ))
        .unwrap();
    }
    game
}

fn review(game: &Game<Grocery>) -> Review {
    Review::of(game, judge_moves(game, BUDGET, |_| {}), BUDGET, |_| {})
}

#[test]
fn each_order_gets_its_own_price() {
    let fresh = |name| json!({"name": name, "shelf_life": 1});
    let shop = json!({"levers": ["restock"], "profit_target": 1000});
    let game = open(shop, &["Milk", "Eggs", "Bread"].map(fresh));
    assert_eq!(
        remarks(&game, &[(0, Change::Order(16)), (1, Change::Order(10))]),
        [
            (Verdict::Mistake, "Bread: ordered nothing, and 10 was better by $20.".into()),
            (Verdict::Inaccuracy, "Milk: ordered 16, and 10 was better by $6.".into()),
        ]
    );
}

#[test]
fn a_standing_rules_order_is_judged_like_any_other() {
    let game = open(json!({"levers": ["restock"]}), &[json!({"name": "Milk", "shelf_life": 1})]);
    let rule = |level| [(0, Change::Rule(Some(Rule { reorder_point: 0, order_up_to: level })))];
    assert_eq!(remarks(&game, &rule(10)), []);
    assert_eq!(
        remarks(&game, &rule(40))[0].1,
        "Milk: its rule ordered 40, and 10 was better by $30."
    );
}

#[test]
fn a_poor_layout_is_priced_by_the_day() {
    let product = |name, mean, zone| json!({"name": name, "zone": zone, "quantity": 9000, "demand": {"law": "fixed", "mean": mean}});
    let products = [product("Tea", 100, 1), product("Jam", 90, 1), product("Milk", 10, 2)];
    let game = open(json!({"levers": ["place"]}), &products);
    let swap = [(1, Change::Zone(Zone::Aisle)), (2, Change::Zone(Zone::Entrance))];
    assert!(
        remarks(&game, &swap)[0]
            .1
            .starts_with("Layout: having Jam at the entrance and Milk in the aisle was better")
    );
}

#[test]
fn a_sensible_trial_is_an_experiment_and_a_wild_one_is_not() {
    let month = Setup::<Grocery>::find("month").unwrap().reset(SEED);
    let about_milk = |cents| {
        let remarks = remarks(&month, &[(1, Change::Price(Cents(cents)))]);
        remarks
            .into_iter()
            .find(|(_, text)| text.starts_with("Milk: trying") || text.starts_with("Milk: charged"))
    };
    assert_eq!(about_milk(225).unwrap().0, Verdict::Experiment);
    for wild in [10, 1900] {
        assert!(about_milk(wild).unwrap().1.starts_with("Milk: charged"), "{wild}");
    }
}

#[test]
fn the_planners_own_game_has_no_loss_and_about_no_skill() {
    let review = review(&played("month", 3, Bot::Planner, 28));
    assert!(review.steps.iter().all(|step| step.verdict == Verdict::Best));
    assert!(review.skill.abs() < 0.04 * review.expected, "{} of {}", review.skill, review.expected);
}

#[test]
fn luck_averages_0_and_explains_most_of_the_spread_of_one_policy() {
    let demand = json!({"law": "poisson", "mean": 12});
    let shop = json!({"max_steps": 10, "levers": ["restock"]});
    let setup = setup(&scenario(shop, &[json!({"shelf_life": 2, "demand": demand})]));
    let fortune = |seed| {
        let mut game = Game::new(setup.clone(), Seed::small(seed));
        while game.step(Grocery::heuristic(game.view(), Without::default())).is_ok() {}
        Grocery::fortune(&game, 8, &mut |_| {})
    };
    let fortunes: Vec<Fortune> = (0..150).map(fortune).collect();
    let sample = |of: fn(&Fortune) -> f64| fortunes.iter().map(of).collect::<Sample>();
    let (luck, result, rest) =
        (sample(|it| it.luck), sample(|it| it.result), sample(|it| it.result - it.luck));
    assert!(luck.mean().abs() < 3.0 * luck.standard_error());
    assert!(rest.standard_error() < 0.3 * result.standard_error());
}

/// Everything that a program or a person can learn about a game.
fn all_that_is_said(game: &Game<Grocery>) -> Value {
    let shop = game.view();
    json!({
        "observation": Grocery::observation(shop, game.task(), None),
        "prompt": usual_prompt::<Grocery>(shop, game.task()),
        "previews": format!("{:?}", Vec::from_iter(shop.items().map(|item| Belief::of(shop, item)))),
        "hint": Grocery::hint(shop),
        "review": review(game),
    })
}

#[test]
fn shops_that_differ_in_a_secret_that_has_had_no_effect_look_the_same() {
    let twin = |elasticity: f64, fair: u32| {
        let demand =
            json!({"law": "poisson", "mean": 12, "elasticity": elasticity, "hidden": true});
        let news = json!([{"kind": "street_fair", "first_day": fair, "low": 2}]);
        let shop = scenario(
            json!({"history_days": 7, "news": news}),
            &[json!({"quantity": 30, "demand": demand})],
        );
        let mut game = Game::new(setup(&shop), SEED);
        (0..3).for_each(|_| _ = game.step(Decisions(vec![Change::Order(15).of(0)])).unwrap());
        game
    };
    let (mut first, mut second) = (twin(1.0, 12), twin(6.0, 20));
    assert_eq!(first.view(), second.view());
    assert_eq!(all_that_is_said(&first), all_that_is_said(&second));
    let oracle =
        |game: &Game<Grocery>| bot_move(Bot::Oracle, game.position(), BotOptions::default());
    assert_ne!(oracle(&first), oracle(&second));

    for game in [&mut first, &mut second] {
        game.step(Decisions(vec![Change::Price(Cents(400)).of(0)])).unwrap();
    }
    assert_ne!(first.view(), second.view());
}

#[test]
fn the_link_to_a_month_of_100_decisions_is_short() {
    let mut episode = Episode::start("grocery/month", Some(SEED)).unwrap();
    // Numbers with no pattern, which compress the least.
    let mut rng = SEED.for_bots().rng(0);
    for day in 0..25 {
        let rule = Rule { reorder_point: rng.whole(&(0..=9)), order_up_to: rng.whole(&(10..=30)) };
        let [first, second] = [(); 2].map(|()| Change::Price(Cents(rng.whole(&(150..=400)))));
        let changes =
            [Change::Order(rng.whole(&(1..=20))), Change::Rule(Some(rule)), first, second];
        let decisions: Decisions =
            (day..).zip(changes).map(|(id, change)| change.of(id % 8)).collect();
        episode.try_step(&json!(decisions)).unwrap();
    }
    while episode.try_step(&json!({"action_type": "wait"})).is_ok() {}
    let length = Link::write(&episode, "").len();
    eprintln!("{length} characters");
    assert!(episode.turns().len() == 28 && length < 1000);
}

#[test]
fn slow_each_task_leaves_room_between_its_agents_and_above_them() {
    for (task, seeds) in [("month", 40), ("season", 6), ("year", 1)] {
        let setup = Setup::<Grocery>::find(task).unwrap();
        let results = |bot, without| {
            let options = BotOptions { without: Without::one(without), budget: BUDGET };
            let games = (0..seeds)
                .map(|seed| eval::play_out(Position::new(&setup, Seed::small(seed)), bot, options));
            let add = |sum: [f64; 2], game: eval::EpisodeResult| {
                [sum[0] + game.score, sum[1] + f64::from(game.success)]
            };
            games.fold([0.0; 2], add).map(|sum| sum / f64::from(seeds))
        };
        let [[wait, idle_wins], [heuristic, _], [planner, wins], [oracle, _]] =
            [Bot::Wait, Bot::Heuristic, Bot::Planner, Bot::Oracle].map(|bot| results(bot, None));
        let scores = format!("{task}: {wait} {heuristic} {planner} {oracle}");
        assert!(wait <= 0.15 && heuristic >= wait + 0.2 && planner >= heuristic + 0.15, "{scores}");
        assert!(planner < oracle && oracle <= 0.95 && idle_wins == 0.0 && wins >= 0.95, "{scores}");
        for lever in ["price", "place"].into_iter().filter(|_| task == "month") {
            assert!(results(Bot::Planner, Some(lever))[0] <= planner - 0.05, "{lever}");
        }
    }
}
