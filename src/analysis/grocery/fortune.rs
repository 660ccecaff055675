//! How much of a result was the shop and its customers, and how much the owner.
//!
//! The planner runs the same shop again, with other customers and no more knowledge than the player
//! had. For a game that is not over, the shop is a guess from the sales so far.

use crate::agent::{BotOptions, Playable};
use crate::analysis::coach::Fortune;
use crate::game::Game;
use crate::sim::grocery::{Grocery, Item, Lot, Shop, Truth};
use crate::sim::{Seed, SeedDomain, Simulator, View};

/// The planner plays about this many product-days, and at least one game.
const WORK: u32 = 700;
const MOST_GAMES: u32 = 8;
/// It plays at most this many days beyond the player, and the rest are taken to be like them.
const DAYS_AHEAD: u32 = 28;
/// Average sales are found from this many evenly spread values of luck.
const DRAWS: u32 = 200;

pub fn of(game: &Game<Grocery>, budget: u32, on_progress: &mut dyn FnMut(f64)) -> Fortune {
    let (opening, latest) = (game.opening().view(), game.view());
    let last_day = (latest.step + DAYS_AHEAD).min(opening.scenario.max_steps);
    let days = last_day + if latest.is_over() { 0 } else { last_day - latest.step };
    let games = (WORK / (days * latest.shelves.len() as u32)).clamp(1, MOST_GAMES);
    let (mut played, mut total) = (0, Fortune { expected: 0.0, luck: 0.0, result: 0.0 });
    for index in 0..games {
        let seed = Seed::imagined(SeedDomain::WholeGame, 0, index);
        let truth = Truth::in_hindsight(latest, seed);
        let mut play_from = |start: &Shop| {
            let (mut state, mut profits) = (Grocery::replayed(start, &truth), vec![]);
            while state.view().step < last_day && !state.view().is_over() {
                let before = state.view().clone();
                let decisions =
                    Grocery::planner(&before, BotOptions { budget, ..BotOptions::default() });
                state.step(&decisions, seed).expect("the planner's moves are legal");
                profits.push(
                    state.view().latest.profit().dollars()
                        - luck_of_day(&before, state.view(), &truth),
                );
                played += 1;
                on_progress(f64::from(played) / f64::from(games * days));
            }
            (profits, state.view().days_left())
        };
        let (from_opening, days_left) = play_from(opening);
        let later = &from_opening[from_opening.len() / 2..];
        let daily = later.iter().sum::<f64>() / later.len() as f64;
        let (from_here, days_left_from_here) = play_from(latest);
        total.expected += from_opening.iter().sum::<f64>() + daily * f64::from(days_left);
        total.result += from_here.iter().sum::<f64>() + daily * f64::from(days_left_from_here);
        game.retrace(|before, _, after| total.luck += luck_of_day(before, after, &truth));
    }
    let [expected, luck, to_come] =
        [total.expected, total.luck, total.result].map(|it| it / f64::from(games));
    Fortune { expected, luck, result: latest.profit().dollars() + to_come }
}

/// What the latest day's sales earned beyond those of an average day with the same shelves. Its
/// mean is 0, whatever the player does.
fn luck_of_day(before: &Shop, shop: &Shop, truth: &Truth) -> f64 {
    let luck = |item: Item<'_>| {
        let Item { id, product, .. } = item;
        let record = shop.record(item, shop.step as i32);
        let stock = record.sold + record.left.unwrap_or(0);
        // This many would have been written off tonight, so selling them saves their cost too.
        let is_last = |lot: &&Lot| lot.last_day == Some(shop.step);
        let doomed = match shop.days_left() == 0 || product.shelf_life == Some(1) {
            true => stock,
            false => before.shelves[id].lots.iter().filter(is_last).map(|lot| lot.quantity).sum(),
        };
        let [price, cost, salvage] =
            [record.price, product.cost_price, product.salvage].map(|it| it.dollars());
        let gain = |sold: u32| {
            (price - cost) * f64::from(sold) + (cost - salvage) * f64::from(sold.min(doomed))
        };
        let mean = truth.mean(&shop.scenario, id, shop.step as i32, (record.price, record.zone));
        let mut demand = product.demand.law().rising_draws(mean);
        let others = (0..DRAWS)
            .map(|rank| gain(demand((f64::from(rank) + 0.5) / f64::from(DRAWS)).min(stock)));
        gain(record.sold) - others.sum::<f64>() / f64::from(DRAWS)
    };
    shop.items().map(luck).sum()
}
