//! The floor from above. A tap takes one step towards the cell; a hint draws its whole route.

use leptos::prelude::*;

use super::controls::use_of;
use crate::sim::warehouse::{Action, Cell, Fixture, Line, SIZE, Warehouse};
use crate::web::boards::common::BoardContext;
use crate::web::ui::widgets::art;

#[component]
pub fn Map(board: BoardContext<Warehouse>) -> impl IntoView {
    let game = board.view;
    let floor = game.read_untracked().floor.clone();
    let tile = |cell: Cell| {
        let fixture = floor.at(cell);
        let (class, picture) = match fixture {
            None => ("tile-open", None),
            Some(Fixture::Bin(bin)) => ("tile-bin", Some(floor.bins[bin].item.to_lowercase())),
            Some(Fixture::Station) => ("tile-station", Some("crate".into())),
            Some(Fixture::Charger) => ("tile-service", Some("charger".into())),
            Some(Fixture::RestSpot) => ("tile-service", Some("bench".into())),
            Some(Fixture::Obstacle) => ("tile-blocked", Some("cone".into())),
        };
        let label = move || match fixture? {
            Fixture::Bin(bin) => game
                .read()
                .robot
                .lines
                .get(bin)
                .filter(|line| **line < Line::Carried)
                .map(|line| if *line == Line::Wanted { "Scan" } else { "Pick" }),
            Fixture::Station => Some("Pack"),
            Fixture::Charger => Some("Charge"),
            Fixture::RestSpot => Some("Rest"),
            Fixture::Obstacle => None,
        };
        view! {
            <div
                class=class
                data-cell=cell.0.to_string()
                data-label=label
                on:click=move |_| board.act(step_towards(&game.get_untracked(), cell))
            >
                {picture.map(|name| art("picture", &name))}
            </div>
        }
    };
    // Counted without wrapping, so that a turn from west to north is drawn as a quarter turn.
    let quarter_turns = Memo::new(move |before: Option<&i32>| {
        let (heading, before) =
            (i32::from(game.read().robot.heading), before.copied().unwrap_or(0));
        before + (heading - before + 1).rem_euclid(4) - 1
    });
    let place = move || {
        game.read()
            .robot
            .cell
            .position()
            .map(|along| format!("{}%", 100 * u32::from(along)))
            .join(" ")
    };
    let cargo = move || {
        game.with(|game| {
            game.robot
                .carried()
                .map(|bin| art("picture", &game.floor.bins[bin].item.to_lowercase()))
                .collect_view()
        })
    };
    view! {
        <div class="map" role="img" aria-label=move || in_words(&game.read())>
            {(0..SIZE * SIZE).map(Cell).map(tile).collect_view()}
            <svg class="route" viewBox="0 0 7 7">
                <polyline points=move || route(game.get(), board.hinted_plan()) />
            </svg>
            <div class="robot" style:translate=place>
                <div style:rotate=move || {
                    format!("{}deg", 90 * quarter_turns.get())
                }>{art("picture", "rover")}</div>
                <span>{cargo}</span>
            </div>
        </div>
    }
}

/// Uses the cell if it is ahead, moves forward if that gets closer, and otherwise turns.
fn step_towards(game: &Warehouse, target: Cell) -> Action {
    let robot = &game.robot;
    let ahead = robot.cell.towards(robot.heading);
    if ahead == Some(target) {
        return use_of(game).unwrap_or(Action::MoveForward);
    }
    game.way_to(target).unwrap_or(Action::TurnRight)
}

fn route(mut game: Warehouse, plan: Vec<Action>) -> String {
    let point = |game: &Warehouse| {
        game.robot.cell.position().map(|along| format!("{along}.5")).join(",") + " "
    };
    let mut points = point(&game);
    for action in plan {
        game.play(action);
        points += &point(&game);
    }
    points
}

fn in_words(game: &Warehouse) -> String {
    let floor = &game.floor;
    let at = |name: &str, cell: Cell| {
        format!("{name} in column {}, row {}. ", cell.position()[0], cell.position()[1])
    };
    let name = |fixture| match fixture {
        Fixture::Bin(bin) => floor.bins[bin].item,
        Fixture::Station => "Packing table",
        Fixture::Charger => "Charger",
        Fixture::RestSpot => "Rest spot",
        Fixture::Obstacle => "Obstacle",
    };
    let fixtures =
        (0..SIZE * SIZE).map(Cell).filter_map(|cell| Some(at(name(floor.at(cell)?), cell)));
    [at(&format!("Robot facing {}", game.heading_name()), game.robot.cell)]
        .into_iter()
        .chain(fixtures)
        .collect()
}
