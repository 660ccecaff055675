//! Draws a [`Sketch`].

use std::fmt::Write;

use leptos::prelude::*;

use super::plot::series_style;
use crate::analysis::sketch::{Form, Mark, Sketch};
use crate::sim::Money;

fn class(form: Form) -> &'static str {
    ["line", "band", "dots", "blocks", "posts"][form as usize]
}

/// `place` turns a point into hundredths of the drawing's width and height.
pub fn path(form: Form, points: &[(f64, f64)], place: impl Fn(f64, f64) -> (f64, f64)) -> String {
    let mut path = String::new();
    for &(across, up) in points {
        let (x, y) = place(across, up);
        let [left, right] = [-0.4, 0.4].map(|aside| place(across + aside, up).0);
        _ = match form {
            Form::Line | Form::Band if !path.is_empty() => write!(path, "L{x:.1} {y:.1}"),
            Form::Line | Form::Band | Form::Dots => write!(path, "M{x:.1} {y:.1}h0"),
            Form::Bars => write!(path, "M{left:.1} 100V{:.1}H{right:.1}V100z", y.min(98.0)),
            Form::Posts => write!(path, "M{x:.1} 0V100"),
        };
    }
    path
}

pub fn sketch(sketch: Sketch) -> AnyView {
    let Sketch {
        title,
        currency,
        span,
        caption,
        across: [first, last],
        labels,
        marks,
        description,
    } = sketch;
    let (bottom, top) = (if span[0] < 0.0 { -round_up(-span[0]) } else { 0.0 }, round_up(span[1]));
    let place = |x: f64, y: f64| {
        (100.0 * (x - first) / (last - first), (100.0 * (top - y) / (top - bottom)).max(-50.0))
    };
    let marks = || marks.iter().filter(|mark| !mark.points.is_empty());
    let draw = |Mark { form, colour, points, .. }: &Mark| {
        let style = series_style(*colour as usize);
        view! { <path class=class(*form) style=style d=path(*form, points, place) /> }
    };
    let entry = |Mark { name, form, colour, .. }: &Mark| {
        view! {
            <span>
                <i class=class(*form) style=series_style(*colour as usize) />
                {name.clone()}
            </span>
        }
    };
    let level =
        |value: f64| currency.map_or(value.to_string(), |it| it.brief(Money::nearest(value)));
    let label = |(x, text): (f64, String)| view! { <span style:left=format!("{:.1}%", place(x, 0.0).0)>{text}</span> };
    view! {
        <div class="sketch" role="img" aria-label=description>
            <p class="key">
                <b>{title}</b>
                {marks().filter(|mark| !mark.name.is_empty()).map(entry).collect_view()}
            </p>
            <p class="upright">
                <span>{level(top)}</span>
                <span>{level(bottom)}</span>
            </p>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                <path class="zero" d=format!("M0 {:.1}H100", place(0.0, 0.0).1) />
                {marks().map(draw).collect_view()}
            </svg>
            <p class="level">{labels.into_iter().map(label).collect_view()}</p>
            <p class="caption">{caption}</p>
        </div>
    }
    .into_any()
}

/// A round number a little above `value`, so that no dot lies on the edge.
fn round_up(value: f64) -> f64 {
    let least = ((value * 1.06) as u64).clamp(3, 1 << 50) + 1;
    let power = 10_u64.pow(least.ilog10());
    least.next_multiple_of(if least < 4 * power { power.div_ceil(2) } else { power }) as f64
}
