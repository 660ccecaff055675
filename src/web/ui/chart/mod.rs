//! A chart of values by day, with a readout under the pointer and a table for those who want one.

mod draw;
mod plot;
mod sketch;
mod spread;

use leptos::html::Canvas;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use web_sys::{HtmlCanvasElement, ResizeObserver};

pub use plot::{Plot, Series, Shape, Unit, series_style};
pub use sketch::{path, sketch};
pub use spread::{Strip, spread};

use super::theme::use_theme;
use super::widgets::{flag, icon, table};
use crate::sim::wording::capitalised;
use crate::web::logic::glossary::term;
use crate::web::ui::effects::keep_running;

#[component]
pub fn Chart(name: &'static str, #[prop(into)] title: String, plot: Memo<Plot>) -> impl IntoView {
    let (theme, title) = (use_theme(), StoredValue::new(title));
    let title = move || title.get_value();
    let canvas = NodeRef::<Canvas>::new();
    let resized = on_resize(canvas);
    let hovered = RwSignal::new(None::<usize>);
    let shows_table = RwSignal::new(false);

    keep_running(move || {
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
                <h2 data-term=term(&title())>{title()}</h2>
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
                    on:pointerleave=move |event| {
                        if event.pointer_type() != "touch" {
                            hovered.set(None)
                        }
                    }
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
        .set_attribute("style", "position:fixed;visibility:hidden;width:56.25rem;height:30rem")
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
