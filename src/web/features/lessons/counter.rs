//! Where a lesson is played: each product with its figures, its lever and how it sold.

use leptos::prelude::*;

use super::sitting::Sitting;
use super::{facts, layout, levers};
use crate::analysis::lesson::{Control, Fact, Run};
use crate::game::Part;
use crate::sim::grocery::{Item, Shop, WEEKDAYS, weekday_of};
use crate::web::boards;
use crate::web::boards::picture_for;
use crate::web::ui::chart::sketch;
use crate::web::ui::widgets::{art, icon, table, with_unbroken_amounts};

pub fn counter(sitting: Sitting) -> AnyView {
    let (lesson, shop) = (sitting.lesson, sitting.board.view);
    let content = if lesson.levers.contains(&Control::Place) {
        layout::layout(sitting)
    } else {
        (0..shop.read_untracked().shelves.len())
            .map(|id| product(sitting, id))
            .collect_view()
            .into_any()
    };
    let week = move || lesson.figures.contains(&Fact::Weekday).then(|| shop.with(past_weeks));
    view! {
        <section class="side-panel controls inline first counter" aria-label="Today">
            {move || facts::of_shop(&lesson.figures, &shop.read())}
            {content}
            {week}
        </section>
    }
    .into_any()
}

fn product(sitting: Sitting, id: usize) -> impl IntoView {
    let (lesson, shop) = (sitting.lesson, sitting.board.view);
    let name = shop.read_untracked().name(id);
    let pointer = move || {
        let pointer = lesson.guide.get(shop.read().step as usize);
        pointer.filter(|pointer| pointer.product == id && sitting.play.mode.shows(Part::Guide))
    };
    let tip = move || {
        pointer().map(|it| {
            view! {
                <p class="pointer" role="status">
                    {icon("bulb")}
                    {it.text.as_str()}
                </p>
            }
        })
    };
    view! {
        <div class="stall" data-product=id class:pointed=move || pointer().is_some()>
            <div class="stall-head">
                {art("picture", &picture_for(&name))} <h2>{name.clone()}</h2>
                {move || shop.with(|shop| facts::of_product(&lesson.figures, shop, shop.item(id)))}
            </div>
            {lesson
                .levers
                .iter()
                .map(|control| levers::lever(sitting, *control, id))
                .collect_view()}
            {move || shop.with(|shop| yesterday(shop, shop.item(id)))}
            {tip}
        </div>
    }
}

fn yesterday(shop: &Shop, item: Item<'_>) -> Option<impl IntoView + use<>> {
    let (record, ledger) = (shop.latest_record(item).filter(|_| shop.step > 0)?, item.shelf.latest);
    let rest = match ledger.units.expired {
        _ if record.stocked() == 0 => ", as you had none".into(),
        0 if record.is_sold_out() => ", none left".into(),
        0 => String::new(),
        wasted => format!(", wasted {wasted}"),
    };
    // With one product, the delivery fee is that product's too.
    let profit = if shop.shelves.len() == 1 { shop.latest.profit() } else { ledger.profit() };
    let text =
        format!("Day {}: sold {}{rest}. Profit {}.", shop.step, record.sold, shop.amount(profit));
    let share =
        |units: u64| format!("{:.1}%", 100.0 * units as f64 / f64::from(record.stocked().max(1)));
    let bar = (item.product.shelf_life == Some(1)).then(|| {
        view! {
            <span class="sold-bar">
                <i style:width=share(record.sold.into()) />
                <i style:width=share(ledger.units.expired) />
            </span>
        }
    });
    Some(view! { <p class="yesterday">{bar}<span>{with_unbroken_amounts(&text)}</span></p> })
}

/// The coming seven weekdays, each with its factor and what it sold in the last two weeks.
fn past_weeks(shop: &Shop) -> AnyView {
    let days = || shop.today() as i32..shop.today() as i32 + 7;
    let row = |name: &str, cell: &dyn Fn(i32) -> String| {
        [name.into()].into_iter().chain(days().map(cell)).collect()
    };
    let sales = |day: i32| {
        let record = shop.record(shop.item(0), day);
        format!("{}{}", record.sold, if record.is_sold_out() { "*" } else { "" })
    };
    let names = days().map(|day| &WEEKDAYS[weekday_of(day)][..3]);
    let rows = vec![
        row("Factor", &|day| shop.scenario.weekdays[weekday_of(day)].to_string()),
        row("Last week", &|day| sales(day - 7)),
        row("2 weeks ago", &|day| sales(day - 14)),
    ];
    view! {
        <div class="past-weeks">
            {table(
                "Sales by weekday",
                &["Weekday"].into_iter().chain(names).collect::<Vec<_>>(),
                rows,
            )}
            <p class="aside">
                "Units sold; * means sold out. A factor of 2 means twice the demand of an ordinary day."
            </p>
        </div>
    }
    .into_any()
}

pub fn chart(sitting: Sitting) -> AnyView {
    let draw = move || sitting.with_game(|game| sketch(sitting.lesson.chart.of(&Run::of(game))));
    view! {
        <section
            class="lesson-chart"
            aria-label="Chart"
            hidden=move || !sitting.play.mode.shows(Part::Charts)
        >
            {draw}
        </section>
    }
    .into_any()
}

pub fn week_button(sitting: Sitting) -> AnyView {
    let button = boards::week_button(sitting.board, move || sitting.play_week());
    sitting.lesson.weeks.then_some(button).into_any()
}
