//! What can be learned from sales.

use super::*;
use crate::sim::Cents;

/// The beliefs, on many seeds, after these mornings in a shop that sells 20 a day.
fn beliefs(mornings: impl Fn(u32) -> Vec<Change>) -> Vec<Belief> {
    let demand = json!({"law": "negative_binomial", "mean": 20, "dispersion": 20, "elasticity": 3, "hidden": true});
    let shop = json!({"max_steps": 41, "levers": ["restock", "price"]});
    let setup = setup(&scenario(shop, &[json!({"shelf_life": 1, "demand": demand})]));
    let believe = |seed| {
        let mut game = setup.reset(seed);
        for day in 0..40 {
            game.step(&mornings(day).iter().map(|change| change.of(0)).collect(), seed).unwrap();
        }
        Belief::of(&game.shop, game.shop.item(0))
    };
    (0..100).map(Seed::small).map(believe).collect()
}

/// The mean estimate, and the share of the seeds on which the truth is within two deviations.
fn judged(estimates: impl Iterator<Item = Estimate>, truth: f64) -> (f64, f64) {
    let is_near = |it: Estimate| (it.mean - truth).abs() < 2.0 * it.variance.sqrt();
    estimates.fold((0.0, 0.0), |sum, it| {
        (sum.0 + it.mean / 100.0, sum.1 + f64::from(is_near(it)) / 100.0)
    })
}

#[test]
fn a_shelf_that_often_sells_out_still_shows_the_level() {
    // An average of the sales would say 17.
    let beliefs = beliefs(|_| vec![Change::Order(20)]);
    let (mean, covered) = judged(beliefs.iter().map(|belief| belief.rate(0.0)), 20.0);
    assert!((mean - 20.0).abs() < 1.0 && covered >= 0.85, "{mean} {covered}");
}

#[test]
fn two_prices_show_the_elasticity_and_one_does_not() {
    let tried = beliefs(|day| vec![Change::Order(60), Change::Price(Cents(300 + day % 2 * 75))]);
    let (mean, covered) = judged(tried.iter().map(Belief::elasticity), 3.0);
    assert!((mean - 3.0).abs() < 0.2 && covered >= 0.85, "{mean} {covered}");
    assert!(tried.iter().all(|belief| belief.elasticity().variance < 0.5));
    assert!(
        beliefs(|_| vec![Change::Order(60)])
            .iter()
            .all(|belief| belief.elasticity().variance > 3.0)
    );
}
