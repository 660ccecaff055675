//! The robot's gauges, and its actions as buttons and keys.

use leptos::ev::{self, KeyboardEvent};
use leptos::prelude::*;
use web_sys::Element;

use crate::sim::warehouse::{Action, Fixture, Line, Warehouse};
use crate::sim::{Money, View, Words};
use crate::web::boards::common::BoardContext;
use crate::web::boards::common::accounts::{Bar, bars};
use crate::web::browser::dom::find;
use crate::web::ui::widgets::icon;

/// Each action's icon and key.
const CONTROLS: [(Action, &str, &str); 8] = [
    (Action::TurnLeft, "turn-left", "ArrowLeft"),
    (Action::MoveForward, "forward", "ArrowUp"),
    (Action::TurnRight, "turn-right", "ArrowRight"),
    (Action::ScanBin, "search", "S"),
    (Action::PickItem, "upload", "P"),
    (Action::PackItem, "box", "K"),
    (Action::Recharge, "bolt", "C"),
    (Action::Rest, "moon", "R"),
];

#[component]
pub fn Controls(board: BoardContext<Warehouse>) -> impl IntoView {
    let game = board.view;
    let on_key = move |event: KeyboardEvent| {
        let is_typing =
            event_target::<Element>(&event).matches("input, select, textarea") == Ok(true);
        let is_free = !is_typing
            && find("dialog").is_none()
            && board.has_controls()
            && !game.read_untracked().is_over();
        let is_plain = !event.ctrl_key() && !event.meta_key() && !event.alt_key();
        if let Some((action, ..)) = CONTROLS
            .into_iter()
            .find(|(.., key)| is_free && is_plain && key.eq_ignore_ascii_case(&event.key()))
        {
            event.prevent_default();
            board.act(action);
        }
    };
    let listener = window_event_listener(ev::keydown, on_key);
    on_cleanup(move || listener.remove());

    let has_stamina = game.read_untracked().floor.job.stamina.is_some();
    let control = move |(action, symbol, key): (Action, &str, &'static str)| {
        view! {
            <button
                class:primary=move || use_of(&game.read()) == Some(action)
                aria-keyshortcuts=key
                on:click=move |_| board.act(action)
            >
                {icon(symbol)}
                {Warehouse::describe(&game.read_untracked(), &action)}
                {(key.len() == 1).then(|| view! { <kbd aria-hidden="true">{key}</kbd> })}
            </button>
        }
    };
    let pad = |controls: &[(Action, &str, &'static str)]| {
        let shown =
            controls.iter().copied().filter(|(action, ..)| has_stamina || *action != Action::Rest);
        view! { <div class="pad">{shown.map(control).collect_view()}</div> }
    };
    view! {
        <section class="side-panel controls inline" aria-label="Robot">
            {pad(&CONTROLS[..3])}
            {pad(&CONTROLS[3..])}
            <div class="lever">{move || bars(gauges(&game.read()))}</div>
        </section>
    }
}

/// The action that uses the fixture in front of the robot, if there is one.
pub fn use_of(game: &Warehouse) -> Option<Action> {
    Some(match game.robot.ahead(&game.floor)? {
        Fixture::Bin(bin) if game.robot.lines.get(bin) == Some(&Line::Scanned) => Action::PickItem,
        Fixture::Bin(_) => Action::ScanBin,
        Fixture::Station => Action::PackItem,
        Fixture::Charger => Action::Recharge,
        Fixture::RestSpot => Action::Rest,
        Fixture::Obstacle => return None,
    })
}

fn gauges(game: &Warehouse) -> Vec<Bar> {
    let (robot, job) = (&game.robot, game.floor.job);
    let gauge = |name: &str, level: u8, full: u8, is_bad: bool| Bar {
        name: name.into(),
        length: f64::from(level) / f64::from(full),
        figure: format!("{level} of {full}"),
        is_bad,
    };
    let money = |target: i32| Bar {
        name: "Money".into(),
        length: f64::from(robot.cents) / f64::from(target),
        figure: format!("{} of {}", Money::cents(robot.cents), Money::cents(target).brief()),
        is_bad: false,
    };
    [
        Some(gauge("Battery", robot.battery, job.battery, robot.battery <= job.battery / 3)),
        job.stamina.map(|full| gauge("Stamina", robot.stamina, full, robot.stamina <= full / 3)),
        Some(gauge("Load", robot.load(&game.floor), job.capacity, false)),
        job.target_cents.map(money),
    ]
    .into_iter()
    .flatten()
    .collect()
}
