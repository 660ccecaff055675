//! A chart of values by day, with a readout under the pointer and a table for those who want one.

mod draw;
mod spread;

use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};

pub use spread::{Strip, spread};

use super::play::use_play;
use super::widgets::{flag, icon, table};
use crate::sim::wording::capitalised;
use crate::sim::{GameStatus, Money};

#[derive(Clone, Debug, PartialEq)]
pub struct Plot {
    pub shape: Shape,
    pub unit: Unit,
    /// What the axis counts: "day".
    pub step_name: &'static str,
    /// How far the axis runs.
    pub days: u32,
    /// A named level, drawn as a dashed line.
    pub mark: Option<(&'static str, f64)>,
    pub series: Vec<Series>,
}

/// One value for each day from day 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Series {
    pub name: String,
    pub values: Vec<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Shape {
    /// A running total, which starts from nothing.
    Line,
    Levels,
    Bars,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unit {
    Dollars,
    /// From 0 to 1.
    Share,
    /// From −1 to 1.
    Signed,
    Count,
}

/// The stylesheet has `--series-0` up to one less than this.
const SERIES_COLOURS: usize = 6;

/// Sets `--series` to the colour of the series at `index`.
pub fn series_style(index: usize) -> String {
    format!("--series:var(--series-{})", index % SERIES_COLOURS)
}

impl Unit {
    /// The unit of [`GameStatus::result`].
    pub fn of(status: GameStatus) -> Self {
        if status.profit_target.is_some() { Self::Dollars } else { Self::Share }
    }

    pub fn in_words(self, value: f64) -> String {
        match self {
            Self::Dollars => Money::nearest(value).to_string(),
            Self::Share | Self::Signed => format!("{value:.2}"),
            Self::Count => format!("{value:.0}"),
        }
    }
}

impl Plot {
    fn days_played(&self) -> usize {
        self.series.iter().map(|series| series.values.len()).max().unwrap_or(0)
    }

    fn value_in_words(&self, series: &Series, day: usize) -> Option<String> {
        Some(self.unit.in_words(*series.values.get(day.checked_sub(1)?)?))
    }

    fn day_in_words(&self, day: usize) -> Option<String> {
        let entry = |series: &Series| {
            let value = self.value_in_words(series, day)?;
            Some(if self.series.len() > 1 { format!("{} {value}", series.name) } else { value })
        };
        let values: Vec<String> = self.series.iter().filter_map(entry).collect();
        (!values.is_empty())
            .then(|| format!("{} {day}: {}", capitalised(self.step_name), values.join(", ")))
    }
}

#[component]
pub fn Chart(name: &'static str, #[prop(into)] title: String, plot: Memo<Plot>) -> impl IntoView {
    let (theme, title) = (use_play().theme, StoredValue::new(title));
    let title = move || title.get_value();
    let canvas = NodeRef::<Canvas>::new();
    let resized = on_resize(canvas);
    let hovered = RwSignal::new(None::<usize>);
    let shows_table = RwSignal::new(false);

    Effect::new(move || {
        resized.track();
        theme.shade();
        let (canvas, plot, hovered) = (canvas.get(), plot.get(), hovered.get());
        // By the next frame the theme has reached the stylesheet, where the colours are read.
        request_animation_frame(move || {
            _ = canvas.map(|canvas| draw::draw(&canvas, &plot, hovered, None))
        });
    });
    let point = move |event: leptos::ev::PointerEvent| {
        let width = canvas.get_untracked().map_or(0, |canvas| canvas.client_width());
        hovered.set(draw::day_at(&plot.read_untracked(), event.offset_x(), width));
    };
    let latest = move || {
        let plot = plot.read();
        let words = plot.day_in_words(plot.days_played());
        format!("{}. {}", title(), words.unwrap_or_else(|| "Nothing played yet".into()))
    };
    let readout = move || plot.read().day_in_words(hovered.get()?);

    view! {
        <section class="chart" aria-label=title()>
            <div class="panel-head">
                <h2>{title()}</h2>
                <button
                    class="quiet"
                    aria-label=format!("{} as a table", title())
                    aria-pressed=move || flag(shows_table.get())
                    on:click=move |_| shows_table.update(|shown| *shown = !*shown)
                >
                    {icon("table")}
                </button>
            </div>
            <div class="plot">
                <canvas
                    node_ref=canvas
                    data-chart=name
                    role="img"
                    aria-label=latest
                    on:pointermove=point
                    on:pointerdown=point
                    on:pointerleave=move |event| if event.pointer_type() != "touch" { hovered.set(None) }
                />
                {move || readout().map(|text| view! { <p class="readout">{text}</p> })}
                {move || shows_table.get().then(|| day_by_day(&title(), &plot.read()))}
            </div>
        </section>
    }
}

fn day_by_day(title: &str, plot: &Plot) -> AnyView {
    let step_name = capitalised(plot.step_name);
    let header: Vec<&str> =
        [&*step_name].into_iter().chain(plot.series.iter().map(|series| &*series.name)).collect();
    let row = |day: usize| {
        let cells =
            plot.series.iter().map(|series| plot.value_in_words(series, day).unwrap_or_default());
        [day.to_string()].into_iter().chain(cells).collect()
    };
    table(
        &format!("{title}, in figures"),
        &header,
        (1..=plot.days_played()).rev().map(row).collect(),
    )
}

/// The plot at a size fit for a slide, as a `data:` URL of a PNG.
pub fn picture(plot: &Plot, caption: &str) -> Option<String> {
    let canvas: HtmlCanvasElement = document().create_element("canvas").ok()?.unchecked_into();
    canvas
        .set_attribute("style", "position:fixed;visibility:hidden;width:900px;height:480px")
        .ok()?;
    document().body()?.append_child(&canvas).ok()?;
    let url =
        draw::draw(&canvas, plot, None, Some(caption)).and_then(|()| canvas.to_data_url().ok());
    canvas.remove();
    url
}

/// Fires when the canvas changes size, or the window does: zooming changes the pixel density alone.
fn on_resize(canvas: NodeRef<Canvas>) -> Trigger {
    let resized = Trigger::new();
    let callback = Closure::<dyn Fn()>::new(move || resized.notify()).into_js_value();
    let observer = StoredValue::new_local(ResizeObserver::new(callback.unchecked_ref()).ok());
    canvas.on_load(move |canvas| {
        _ = observer.read_value().as_ref().map(|observer| observer.observe(&canvas))
    });
    let listener = window_event_listener(leptos::ev::resize, move |_| resized.notify());
    on_cleanup(move || {
        listener.remove();
        observer.try_with_value(|observer| observer.as_ref().map(ResizeObserver::disconnect));
    });
    resized
}
