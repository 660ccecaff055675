//! A good place multiplies what a product earns, so it belongs to the one that earns most.

use super::{Idea, amount, known_demand, ranked, rough_amount};
use crate::analysis::lesson::chart::{THEIRS, YOURS};
use crate::analysis::lesson::debrief::{Comparison, Explanation};
use crate::analysis::lesson::dial::Scale;
use crate::analysis::lesson::{Dial, Run};
use crate::analysis::sketch::{Colour, Form, Mark, Sketch};
use crate::game::Game;
use crate::sim::Zone;
use crate::sim::grocery::{Change, Decisions, Grocery, Item, Shop};
use crate::sim::ordering::sort_short;

const RANKINGS: [&str; 3] = ["Most units sold", "Highest margin", "Margin × demand"];
const MEASURES: [fn(Item<'_>) -> f64; 3] =
    [|item| known_demand(item).mean, |item| item.product.margin(), earnings];

pub struct Shelves;

/// A day's, in the aisle.
fn earnings(item: Item<'_>) -> f64 {
    item.product.margin() * known_demand(item).mean
}

fn arrange(shop: &Shop, measure: fn(Item<'_>) -> f64) -> Decisions {
    let places = ranked(shop, measure).into_iter().zip((0..).map(Zone::filling));
    let moves = places.filter(|(item, zone)| item.shelf.zone != *zone);
    moves.map(|(item, zone)| Change::Zone(zone).of(item.id)).collect()
}

fn daily_profit(shop: &Shop, zone_of: impl Fn(Item<'_>) -> Zone) -> f64 {
    shop.items().map(|item| earnings(item) * zone_of(item).multiplier()).sum()
}

/// A day's profit with each way to fill the entrance and the aisle, from the least to the most.
fn all_layouts(shop: &Shop) -> Vec<f64> {
    let count = shop.shelves.len();
    let pairs = (0..count).flat_map(|second| (0..second).map(move |first| [first, second]));
    let mut profits = vec![];
    for entrance in pairs {
        for back in (0..count).filter(|id| !entrance.contains(id)) {
            profits.push(daily_profit(shop, |item| match item.id {
                id if entrance.contains(&id) => Zone::Entrance,
                id if id == back => Zone::Back,
                _ => Zone::Aisle,
            }));
        }
    }
    sort_short(&mut profits, |profit| *profit);
    profits
}

impl Idea for Shelves {
    fn formula(&self, shop: &Shop) -> Decisions {
        arrange(shop, earnings)
    }

    fn usual(&self, shop: &Shop) -> Decisions {
        arrange(shop, MEASURES[0])
    }

    fn dial(&self, _: &Shop, _: Item<'_>) -> Dial {
        let dial = Dial::count("The best places go to", [1, RANKINGS.len() as u32], 1);
        Dial { scale: Scale::Named(&RANKINGS), ..dial }
    }

    fn follow(&self, shop: &Shop, _: Item<'_>, value: u32) -> Decisions {
        arrange(shop, MEASURES[value as usize - 1])
    }

    fn choice(&self, run: &Run, _: usize) -> Option<f64> {
        let profit = daily_profit(run.latest(), |item| item.shelf.zone);
        Some(place_among(&all_layouts(run.opening()), profit))
    }

    fn range_of_choices(&self, shop: &Shop, _: usize) -> [f64; 2] {
        [1.0, all_layouts(shop).len() as f64]
    }

    fn profits_by_choice(&self, game: &Game<Grocery>, _: usize) -> (String, Vec<(f64, f64)>) {
        let shop = game.opening().view();
        let profits =
            all_layouts(shop).into_iter().map(|daily| daily * f64::from(shop.scenario.max_steps));
        (
            "Last layout, among all from worst to best".into(),
            (1..).map(f64::from).zip(profits).collect(),
        )
    }

    fn explain(&self, runs: [&Run; 2]) -> Explanation {
        let (shop, ends) = (runs[0].opening(), runs.map(Run::latest));
        let who_is_in = |zone: Zone| {
            let there = |end: &Shop| -> Vec<usize> {
                end.items().filter(|it| it.shelf.zone == zone).map(|it| it.id).collect()
            };
            let names = ends.map(|end| Some(shop.names(&there(end))).filter(|it| !it.is_empty()));
            Comparison::of(zone.name(), names.map(|it| it.unwrap_or("Nothing".into())))
        };
        let profits = ends.map(|end| daily_profit(end, |item| item.shelf.zone));
        let work = |item: Item<'_>| {
            let (margin, daily) = (amount(shop, item.product.margin()), known_demand(item).mean);
            format!(
                "{}: {margin} × {daily} = {} a day.",
                item.product.name,
                amount(shop, earnings(item))
            )
        };
        let formula = "Rank the products by margin × demand. The first two go to the entrance, and the last goes to the back.";
        Explanation {
            advice: None,
            comparisons: vec![
                who_is_in(Zone::Entrance),
                who_is_in(Zone::Back),
                Comparison::of("Expected profit a day", profits.map(|it| rough_amount(shop, it))),
                Comparison::of("Moves", ends.map(|end| shop.amount(end.total.moves))),
            ],
            working: [formula.into()]
                .into_iter()
                .chain(ranked(shop, earnings).into_iter().map(work))
                .collect(),
            sketches: vec![league(shop, profits)],
        }
    }
}

fn league(shop: &Shop, profits: [f64; 2]) -> Sketch {
    let layouts = all_layouts(shop);
    let count = layouts.len();
    let [yours, best] = profits.map(|profit| (place_among(&layouts, profit), profit));
    let marks = vec![
        Mark::new("", Form::Bars, Colour::Blue, (1..).map(f64::from).zip(layouts)),
        Mark::new("Best", Form::Dots, THEIRS, [best]),
        Mark::new("Yours", Form::Dots, YOURS, [yours]),
    ];
    let caption = format!("All {count} layouts, from worst to best");
    Sketch::of("Expected profit a day", &caption, [0.0, count as f64 + 2.0], marks)
        .in_money(shop.scenario.currency)
        .described(format!("{caption}. Yours is number {}.", yours.0))
}

/// Counted from 1 for the worst layout.
fn place_among(layouts: &[f64], profit: f64) -> f64 {
    layouts.iter().filter(|other| **other <= profit + 1e-6).count().max(1) as f64
}
