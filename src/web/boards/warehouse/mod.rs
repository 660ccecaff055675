//! The warehouse's board: the floor from above, the order, the robot's gauges, and its controls.

mod controls;
mod map;

use leptos::prelude::*;

use super::common::{Board, BoardContext, BotGames, Ending};
use crate::sim::warehouse::{Bin, Line, Warehouse};
use crate::sim::wording::count;
use crate::sim::{Money, View};
use crate::web::boards::common::accounts::{self, mark_bars};
use crate::web::ui::chart::Unit;
use crate::web::ui::widgets::{art, icon};

impl Board for Warehouse {
    const PICTURE: &'static str = "rover";
    const STYLE: &'static str = include_str!("style.css");
    const BUILDS_DRAFT: bool = false;
    const GUIDE: &'static [&'static str] = &[
        "Drive with the arrow keys or the buttons, or tap where you want to go.",
        "Face a marked bin, scan it and pick. Then face the packing table and pack.",
        "Turns take a step too. Hint draws the shortest route.",
    ];
    const NEXT: &'static str = "Wait";
    const REWARD_UNIT: Unit = Unit::Signed;

    fn rules(_: &Self) -> Vec<&'static str> {
        vec![
            "Drive the robot with the arrow keys or the buttons, or tap where you want it to go.",
            "To use something, stand beside it and face it.",
            "For each item on the order: scan its bin, pick it, carry it to the packing table, and pack it.",
            "Every action takes a step, and so does a turn.",
            "A move uses 1 battery, or 2 with a load of 2 or more. With no stamina it uses twice as much.",
            "The score rewards packing the whole order in few steps, with no collision, wrong item or useless action.",
        ]
    }

    fn board(board: BoardContext<Self>) -> AnyView {
        let game = board.view;
        view! {
            <div class="floor">
                <map::Map board />
            </div>
            <controls::Controls board />
            <section class="receipt" aria-label="Order">
                {move || order_list(&game.read())}
            </section>
        }
        .into_any()
    }

    fn ending(game: &Self, _: &BotGames<Self>) -> Ending {
        let remarks = format!(
            "You took {}, and the best route takes {}. You made {}.",
            count(game.step, "step"),
            game.floor.par(),
            count(game.robot.faults, "mistake")
        );
        let rows = mark_bars(game.status(), &game.marks());
        Ending {
            reasons: Some(accounts::conditions(game.conditions())),
            summary: accounts::summary("Where the score came from", rows, remarks),
            is_weak: false,
        }
    }
}

fn order_list(game: &Warehouse) -> impl IntoView + use<> {
    let (floor, job) = (&game.floor, game.floor.job);
    let line = |(bin, line): (&Bin, Line)| {
        let weight = job.has_weights.then(|| format!(", {} kg", bin.weight));
        let value = job.target_cents.map(|_| format!(", {}", Money::cents(bin.cents)));
        view! {
            <li class:good=line
                == Line::Packed>
                {art("picture", &bin.item.to_lowercase())} <p>
                    <b>{bin.item}</b>
                    <span>
                        {(line == Line::Packed).then(|| icon("check"))}" "{line.name()}{weight}
                        {value}
                    </span>
                </p>
            </li>
        }
    };
    view! {
        <div class="receipt-head">
            <h2>"Order"</h2>
            <p data-term="Best route">{format!("best: {}", count(floor.par(), "step"))}</p>
        </div>
        <ul class="order-list">
            {floor.bins.iter().zip(game.robot.lines).take(job.lines).map(line).collect_view()}
        </ul>
    }
}
