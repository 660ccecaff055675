//! What the planner tries with perishables, and how it values a plan.

use super::routine::Routine;
use super::within_budget;
use crate::agent::Without;
use crate::agent::planner::{Plan, RolloutModel};
use crate::sim::perishables::{Decision, Decisions, NOISE, Perishables, Totals, lift};
use crate::sim::{Money, Purpose, Seed, View};

/// Rollouts cover about this many product-days, and the rest of the game is estimated.
const HORIZON_WORK: u32 = 60;
const USUAL_COVER: f64 = 1.0 + NOISE;

pub struct Rollouts {
    first_step: u32,
    horizon: u32,
    products: usize,
    routine: Routine,
}

impl RolloutModel<Perishables> for Rollouts {
    /// A random draw for each product on each day.
    type Future = Vec<f64>;

    fn new(shop: &Perishables, _: Without) -> Self {
        let products = shop.shelves.len();
        let horizon = (shop.step + (HORIZON_WORK / products as u32).max(3)).min(shop.range.days);
        Self { first_step: shop.step, horizon, products, routine: Routine::new(shop) }
    }

    /// There are too many possible days to try them all, so this tries the routine's day and small
    /// changes to it.
    fn plans(&self, shop: &Perishables) -> Vec<Plan<Perishables>> {
        let usual = self.routine.act(shop, USUAL_COVER);
        let mut days = vec![
            usual.clone(),
            self.routine.act(shop, 1.1),
            self.routine.act(shop, 1.0),
            Decisions::default(),
        ];
        for (product, shelf) in shop.shelves.iter().enumerate() {
            let is_ageing = |days: u32| {
                shelf.lots.first().is_some_and(|lot| {
                    let will_sell = shop.range.demand_from(product, shop.step)
                        - shop
                            .range
                            .demand_from(product, shop.step + lot.days_left.saturating_sub(2));
                    lot.days_left <= days && f64::from(lot.units) > will_sell
                })
            };
            let others = usual.0.iter().copied().filter(|decision| decision.product() != product);
            let with =
                |own: &[Decision]| within_budget(shop, others.clone().chain(own.iter().copied()));
            let top_up = |from: u32, demand: f64| {
                Decision::Reorder(
                    product,
                    ((USUAL_COVER * demand + 0.5) as u32).saturating_sub(from),
                )
            };
            if is_ageing(if self.products > 5 { 2 } else { 5 }) {
                let cut = |percent: u32| {
                    with(&[
                        Decision::Discount(product, percent),
                        top_up(shelf.stock(), shop.estimate(product) * lift(percent)),
                    ])
                };
                days.extend([15, 40].map(cut));
                days.push(with(&[
                    Decision::Remove(product),
                    top_up(
                        shelf.stock() - shelf.lots[0].units,
                        shop.range.demand(product, shop.step),
                    ),
                ]));
            }
            if self.products == 1 {
                let most = (2.0 * shop.range.demand(product, shop.step)) as u32;
                days.extend((1..=most).map(|units| with(&[Decision::Reorder(product, units)])));
            } else if self.products <= 5 {
                days.extend([with(&[]), with(&[top_up(shelf.stock(), shop.estimate(product))])]);
            }
        }
        let mut plans: Vec<Plan<Perishables>> = vec![];
        for mut day in days {
            day.0.sort_by_key(|decision| decision.product());
            if plans.iter().all(|plan| plan[0] != day) {
                plans.push(vec![day]);
            }
        }
        plans
    }

    fn imagine(&self, seed: Seed) -> Vec<f64> {
        let mut rng = seed.stream(Purpose::Customers, 0);
        (0..(self.horizon - self.first_step) as usize * self.products).map(|_| rng.unit()).collect()
    }

    fn outcome(&self, shop: &Perishables, plan: &[Decisions], future: &Vec<f64>) -> f64 {
        shop.range.grade(&self.play_out(shop, plan, future), shop.range.days)
    }

    fn accounts(
        &self,
        shop: &Perishables,
        plan: &[Decisions],
        future: &Vec<f64>,
    ) -> Vec<(&'static str, f64)> {
        let marks = shop.range.marks(&self.play_out(shop, plan, future), shop.range.days);
        marks.into_iter().map(|(name, weight, mark)| (name, weight * mark)).collect()
    }
}

impl Rollouts {
    /// The totals of the whole game.
    fn play_out(&self, shop: &Perishables, plan: &[Decisions], future: &[f64]) -> Totals {
        let (mut shop, mut plan) = (shop.clone(), plan.iter());
        while shop.step < self.horizon {
            let day = plan
                .next()
                .filter(|day| shop.check(day).is_ok())
                .cloned()
                .unwrap_or_else(|| self.routine.act(&shop, USUAL_COVER));
            let mut draws = future[(shop.step - self.first_step) as usize * self.products..].iter();
            shop.play_day(&day, || draws.next().copied().unwrap_or(0.5));
        }
        self.project(&shop)
    }

    /// Estimates the days after the horizon, with average demand and the budget spent by priority.
    fn project(&self, shop: &Perishables) -> Totals {
        let (range, mut totals, mut budget) = (&shop.range, shop.all_days, shop.budget().dollars());
        let (mut stockouts, mut stocked, mut wasted) = (0.0, 0.0, 0.0);
        for &index in self.routine.priority.iter().filter(|_| !shop.is_over()) {
            let (product, demand) = (&range.products[index], range.demand_from(index, shop.step));
            let (mut in_stock, mut spoilt) = (0.0, 0.0);
            for lot in &shop.shelves[index].lots {
                let end = shop.step + lot.days_left;
                let sells = f64::from(lot.units).min(
                    (demand - range.demand_from(index, end.max(shop.step + 2) - 1) - in_stock)
                        .max(0.0),
                );
                in_stock += sells;
                spoilt += if end <= range.days { f64::from(lot.units) - sells } else { 0.0 };
            }
            let bought = (demand - in_stock).clamp(0.0, budget.max(0.0) / product.cost.dollars());
            budget -= bought * product.cost.dollars();
            totals.revenue += Money::nearest((in_stock + bought) * product.price.dollars());
            totals.goods += Money::nearest((in_stock + bought) * product.cost.dollars());
            totals.waste += Money::nearest(spoilt * product.cost.dollars());
            stockouts += f64::from(range.days - shop.step) * (1.0 - (in_stock + bought) / demand);
            (stocked, wasted) = (stocked + bought, wasted + spoilt);
        }
        totals.stockouts += stockouts;
        totals.stocked += stocked;
        totals.wasted += wasted;
        totals
    }
}
