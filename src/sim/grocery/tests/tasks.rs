//! The generated shops.

use super::*;
use crate::sim::grocery::generate::perfect_margin;

#[test]
fn a_perfect_owner_would_make_the_ceiling_on_every_seed() {
    for (task, seeds) in [("month", 300), ("season", 40), ("year", 8)] {
        for seed in (0..seeds).map(Seed::small) {
            let Grocery { shop, truth } = Setup::<Grocery>::find(task).unwrap().reset(seed);
            let rent = shop.scenario.rent.dollars() * f64::from(shop.scenario.max_steps);
            let profit = perfect_margin(truth.clone(), &shop.scenario, seed) - rent;
            assert!(
                (profit - shop.scenario.profit_ceiling.dollars()).abs() < 0.01,
                "{task} {seed:?}"
            );
            for (product, secret) in shop.scenario.products.iter().zip(truth.secrets.iter()) {
                let Outlook::Hidden(prior) = &product.demand else { panic!("{task} hides demand") };
                assert!(
                    prior.mean.contains(&secret.demand.mean)
                        && prior.elasticity.contains(&secret.demand.elasticity)
                );
            }
        }
    }
}

#[test]
fn a_month_has_two_or_three_events_each_told_days_ahead_and_some_come_to_nothing() {
    let mut false_rumours = 0;
    for seed in (0..100).map(Seed::small) {
        let mut game = Setup::<Grocery>::find("month").unwrap().reset(seed);
        while game.step(&Decisions(vec![rule(20, 40).of(1)]), seed).is_ok() {
            assert!(game.shop.news.iter().all(|it| it.news.announced <= game.shop.today()));
        }
        let news = &game.shop.news;
        assert!(
            (2..=3).contains(&news.len())
                && news.iter().all(|it| it.news.first_day >= it.news.announced + 3)
        );
        false_rumours += news.iter().filter(|it| it.happened == Some(false)).count();
    }
    assert!((15..60).contains(&false_rumours), "{false_rumours}");
}

#[test]
fn the_true_demand_is_shown_once_the_game_is_over() {
    let hidden =
        json!({"demand": {"law": "poisson", "mean": 7.25, "elasticity": 3.5, "hidden": true}});
    let mut game = open(json!({"max_steps": 2}), &[hidden]);
    let mut shown = || {
        wait(&mut game, 1);
        let observation = Grocery::observation(&game.shop, &Grocery::TASKS[0].info, None);
        ["mean", "elasticity"].map(|name| observation["inventory"][0]["demand"][name].as_f64())
    };
    assert_eq!([shown(), shown()], [[None, None], [Some(7.25), Some(3.5)]]);
}
