//! Results side by side on one scale: a dot for each, and a bar for their mean.

use leptos::prelude::*;

use super::plot::Unit;

/// More dots than this only hide each other.
const MAX_DOTS: usize = 300;

pub struct Strip {
    pub name: String,
    pub values: Vec<f64>,
}

/// It repeats what a table beside it says, so it is hidden from screen readers.
pub fn spread(strips: &[Strip], unit: Unit, target: Option<f64>) -> impl IntoView + use<> {
    let all = strips.iter().flat_map(|strip| strip.values.iter().copied()).chain(target);
    let (low, high) =
        all.fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(value), high.max(value)));
    let along = move |value: f64| {
        format!("{:.1}%", if high > low { (value - low) / (high - low) * 100.0 } else { 50.0 })
    };
    let row = |(index, strip): (usize, &Strip)| {
        let shown = strip.values.iter().step_by(strip.values.len().div_ceil(MAX_DOTS).max(1));
        let dot = |(order, value): (usize, &f64)| {
            view! { <i style:left=along(*value) style:top=format!("{}%", 20 + (30 + order * 37) % 61) /> }
        };
        let mean = strip.values.iter().sum::<f64>() / strip.values.len().max(1) as f64;
        view! {
            <span>{strip.name.clone()}</span>
            <div class="strip" style=super::plot::series_style(index)>
                {target.map(|target| view! { <u style:left=along(target) /> })}
                {shown.enumerate().map(dot).collect_view()}
                <b style:left=along(mean) />
            </div>
        }
    };
    view! {
        <div class="spread" aria-hidden="true">
            {strips.iter().enumerate().map(row).collect_view()}
            <p class="aside">
                <span>{unit.in_words(low)}</span>
                <span>{target.map(|_| "dashes: the target")}</span>
                <span>{unit.in_words(high)}</span>
            </p>
        </div>
    }
}
