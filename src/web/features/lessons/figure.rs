//! A lesson as a figure in a blog: one lever, one chart, and a height that never changes.

use leptos::prelude::*;
use serde_json::json;

use super::sitting::STYLE;
use super::{facts, levers};
use crate::analysis::lesson::{Choice, Dial, Lesson, Run, Scale, idea_of};
use crate::game::{Episode, Game};
use crate::sim::fields::quoted;
use crate::sim::grocery::{Grocery, Shop, Topic};
use crate::sim::{Money, View};
use crate::web::browser::dom::set_board_style;
use crate::web::browser::location;
use crate::web::logic::address::{Fragment, task_settings};
use crate::web::logic::interface::Notice;
use crate::web::state::Play;
use crate::web::ui::chart::sketch;
use crate::web::ui::widgets::{caution, flag, keyed};

/// What the address asks of a figure.
#[derive(Clone)]
struct Settings {
    topic: Topic,
    product: usize,
    dial: Dial,
    versus: Option<Choice>,
}

/// Another way to play, on the same customers.
#[derive(Clone)]
struct Rival {
    name: String,
    run: Run,
}

impl Settings {
    fn read(address: &Fragment, game: Option<&Game<Grocery>>) -> Result<Self, String> {
        let lesson = game.and_then(|game| Some((game.task().topic()?, game.opening().view())));
        let (topic, shop) = lesson.ok_or("it needs a lesson, such as lesson=newsvendor")?;
        let product = match address.value("product") {
            Some(name) => find_product(shop, &name)?,
            None => 0,
        };
        let mut dial = idea_of(topic).dial(shop, shop.item(product));
        let read = |key: &str| {
            address
                .value(key)
                .map(|text| dial.read(&text).map_err(|cause| format!("in {key}, {cause}")))
                .transpose()
        };
        let (choice, versus) = (read("choice")?, read("versus")?);
        match choice {
            Some(Choice::Set(value)) => dial.start = value,
            Some(_) => {
                return Err("choice must be a number; usual and formula are for versus".into());
            }
            None => {}
        }
        Ok(Self { topic, product, dial, versus })
    }

    fn rival(&self, game: &Game<Grocery>, choice: Choice) -> Rival {
        let name = match choice {
            Choice::Usual => Lesson::of(self.topic).debrief.mistake.clone(),
            Choice::Formula => "The formula".into(),
            Choice::Set(value) => format!("With {}", self.dial.show(value)),
        };
        Rival {
            name,
            run: Run::beside(game, &|shop| choice.decide(idea_of(self.topic), shop, self.product)),
        }
    }
}

fn find_product(shop: &Shop, name: &str) -> Result<usize, String> {
    let found = shop.items().position(|item| item.product.name.eq_ignore_ascii_case(name.trim()));
    let all: Vec<usize> = (0..shop.shelves.len()).collect();
    found.ok_or_else(|| {
        format!("there is no product {}; this lesson has {}", quoted(name), shop.names(&all))
    })
}

pub fn figure(play: Play) -> AnyView {
    set_board_style(STYLE);
    let address_changes = RwSignal::new(0_u64);
    window_event_listener(leptos::ev::hashchange, move |_| *address_changes.write() += 1);
    // Running it again keeps the reader's lever and rival. Another address or game does not.
    let opening =
        Memo::new(move |_| (address_changes.get(), play.game.with(Episode::opening_hash)));
    let version =
        Memo::new(move |before: Option<&u64>| opening.with(|_| before.map_or(0, |it| it + 1)));
    keyed(
        move || version.get(),
        move || match play
            .game
            .peek(|episode| Settings::read(&location::fragment(), episode.game()))
        {
            Ok(settings) => draw(play, settings),
            // The notice tells what was wrong with an address that did not open.
            Err(_) if matches!(untrack(|| play.interface.notice()), Some(Notice::Failure(_))) => {
                ().into_any()
            }
            Err(cause) => view! {
                <div class="blog-figure" role="alert">
                    {caution(format!("This figure cannot be shown: {cause}."))}
                </div>
            }
            .into_any(),
        },
    )
}

fn draw(play: Play, settings: Settings) -> AnyView {
    let Settings { topic, product, versus, .. } = settings;
    let (lesson, value) = (Lesson::of(topic), RwSignal::new(settings.dial.start));
    let first_run = play.game.peek(|episode| episode.game().map(Run::of)).expect("it is a lesson");
    let opening = first_run.opening().clone();
    let run = Memo::new(move |_| {
        let own = play.game.with(|episode| {
            episode.game().filter(|_| episode.task().topic() == Some(topic)).map(Run::of)
        });
        own.unwrap_or_else(|| first_run.clone())
    });
    let rival =
        RwSignal::new(play.game.peek(|episode| Some(settings.rival(episode.game()?, versus?))));
    let is_over = Memo::new(move |_| run.read().latest().is_over());

    let play_day = move || {
        let shop = run.read_untracked().latest().clone();
        let choice = Choice::Set(value.get_untracked());
        !shop.is_over() && play.step(&json!(choice.decide(idea_of(topic), &shop, product))).is_ok()
    };
    let start_over = move || {
        if versus.is_none() && is_over.get_untracked() {
            rival.set(Some(Rival { name: "Your last run".into(), run: run.get_untracked() }));
        }
        play.restart(play.game.peek(Episode::seed));
    };
    let run_to_end = move |_| {
        if is_over.get_untracked() {
            start_over();
        }
        while play_day() {}
    };
    let next = move |_| if is_over.get_untracked() { start_over() } else { _ = play_day() };
    let so_far = move || {
        let step = run.read().latest().step;
        rival.get().map(|Rival { name, run }| Rival { name, run: run.until(step) })
    };
    let chart = move || {
        let (run, rival) = (run.read(), so_far());
        let runs =
            [("You", &*run)].into_iter().chain(rival.as_ref().map(|it| (&*it.name, &it.run)));
        sketch(lesson.chart.compare(&runs.collect::<Vec<_>>()))
    };
    let figures = move || {
        let run = run.read();
        // At the end the stock has been sold off, which says nothing about the next run.
        let shop = if is_over.get() { run.opening() } else { run.latest() };
        facts::of_product(&lesson.figures, shop, shop.item(product))
    };
    let is_about_one = opening.shelves.len() == 1 || idea_of(topic).has_a_dial_each();
    let address = play.game.peek(task_settings).unwrap_or_default();
    view! {
        <section class="blog-figure" aria-labelledby="figure-title">
            <div class="panel-head">
                <h1 id="figure-title">
                    {lesson.task().title}
                    {is_about_one.then(|| format!(": {}", opening.name(product).to_lowercase()))}
                </h1>
                <a href=location::link_to(&address) target="_blank" rel="noopener">
                    "Full lesson"
                </a>
            </div>
            {match is_about_one {
                true => figures.into_any(),
                false => view! { <p class="aside">{lesson.briefing[1].as_str()}</p> }.into_any(),
            }}
            {lever(&settings.dial, value)}
            {chart}
            <div class="scores" role="status">
                {move || score(
                    &format!("You, after day {}", run.read().latest().step),
                    topic,
                    &run.read(),
                )}
                {move || match so_far() {
                    Some(Rival { name, run }) => score(&name, topic, &run),
                    None => view! { <p>"Run it twice to compare"</p> }.into_any(),
                }}
            </div>
            <div class="end-buttons">
                <button class="next" on:click=next>
                    {move || if is_over.get() { "Start over" } else { "Next day" }}
                </button>
                <button class="primary" on:click=run_to_end>
                    {move || if is_over.get() { "Run again" } else { "Run to the end" }}
                </button>
            </div>
        </section>
    }
    .into_any()
}

/// A short run can favour a worse choice, so a finished one also gives its profit without luck.
fn score(name: &str, topic: Topic, run: &Run) -> AnyView {
    let shop = run.latest();
    let fair = shop.is_over().then(|| Money::nearest(idea_of(topic).fair_profit(run).round()));
    let fair = fair.filter(|fair| (*fair - shop.profit()).dollars().abs() >= 1.0);
    view! {
        <p>
            {name.to_owned()}" "<b>{shop.amount(shop.profit())}</b>" "
            <span>
                {fair.map(|fair| format!("{} without luck", shop.scenario.currency.brief(fair)))}
            </span>
        </p>
    }
    .into_any()
}

fn lever(dial: &Dial, value: RwSignal<u32>) -> AnyView {
    if !matches!(dial.scale, Scale::Named(_)) {
        return levers::slider(
            dial,
            dial.label.clone(),
            move || value.get(),
            move |it| value.set(it),
        );
    }
    let tile = |option: u32| {
        view! {
            <button
                class="tile"
                aria-pressed=move || flag(value.get() == option)
                on:click=move |_| value.set(option)
            >
                {dial.show(option)}
            </button>
        }
    };
    view! {
        <p>
            <b>{dial.label.clone()}</b>
        </p>
        <div class="tiles" role="group" aria-label=dial.label.clone()>
            {(dial.least..=dial.most).map(tile).collect_view()}
        </div>
    }
    .into_any()
}
