//! A small drawing of points, lines and bars, for any two quantities.

use std::fmt::Write;

use leptos::prelude::*;

use super::plot::series_style;

pub struct Sketch {
    /// What the upright axis counts. It starts at 0.
    pub title: String,
    /// The ends of the level axis, and the labels along it.
    pub across: [f64; 2],
    pub labels: Vec<(f64, String)>,
    /// The upright axis reaches at least this far. Anything higher is cut off.
    pub height: f64,
    pub marks: Vec<Mark>,
    /// The same facts in words, for screen readers.
    pub description: String,
}

pub struct Mark {
    /// Its entry in the key. It has none if this is empty, or if there are no points.
    pub name: &'static str,
    pub form: Form,
    /// Which of the stylesheet's series gives its colour.
    pub colour: usize,
    pub points: Vec<(f64, f64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Line,
    /// Filled between the points, which go out along one edge and back along the other.
    Band,
    Dots,
    /// Each is most of one unit wide.
    Bars,
    /// A dashed upright line through each point.
    Posts,
}

impl Form {
    fn class(self) -> &'static str {
        ["line", "band", "dots", "blocks", "posts"][self as usize]
    }

    /// `place` turns a point into hundredths of the drawing's width and height.
    pub fn path(self, points: &[(f64, f64)], place: impl Fn(f64, f64) -> (f64, f64)) -> String {
        let mut path = String::new();
        for &(across, up) in points {
            let (x, y) = place(across, up);
            let [left, right] = [-0.4, 0.4].map(|aside| place(across + aside, up).0);
            _ = match self {
                Self::Line | Self::Band if !path.is_empty() => write!(path, "L{x:.1} {y:.1}"),
                Self::Line | Self::Band | Self::Dots => write!(path, "M{x:.1} {y:.1}h0"),
                Self::Bars => write!(path, "M{left:.1} 100V{:.1}H{right:.1}V100z", y.min(98.0)),
                Self::Posts => write!(path, "M{x:.1} 0V100"),
            };
        }
        path
    }
}

pub fn sketch(
    Sketch { title, across: [first, last], labels, height, marks, description }: Sketch,
) -> AnyView {
    let top = round_up(height);
    let place = |x: f64, y: f64| {
        (100.0 * (x - first) / (last - first), (100.0 - 100.0 * y / top).max(-50.0))
    };
    let marks = || marks.iter().filter(|mark| !mark.points.is_empty());
    let draw = |Mark { form, colour, points, .. }: &Mark| {
        view! { <path class=form.class() style=series_style(*colour) d=form.path(points, place) /> }
    };
    let entry = |Mark { name, form, colour, .. }: &Mark| {
        view! {
            <span>
                <i class=form.class() style=series_style(*colour) />
                {*name}
            </span>
        }
    };
    let label = |(x, text): (f64, String)| view! { <span style:left=format!("{:.1}%", place(x, 0.0).0)>{text}</span> };
    view! {
        <div class="sketch" role="img" aria-label=description>
            <p class="key">
                <b>{title}</b>
                {marks().filter(|mark| !mark.name.is_empty()).map(entry).collect_view()}
            </p>
            <p class="upright">
                <span>{top.to_string()}</span>
                <span>"0"</span>
            </p>
            <svg viewBox="0 0 100 100" preserveAspectRatio="none">
                {marks().map(draw).collect_view()}
            </svg>
            <p class="level">{labels.into_iter().map(label).collect_view()}</p>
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
