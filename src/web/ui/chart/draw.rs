//! Painting a [`Plot`] with plotters, at the screen's own density and in the theme's colours.

use leptos::prelude::window;
use plotters::element::DashedPathElement;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};
use plotters_canvas::CanvasBackend;
use wasm_bindgen::JsCast;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement};

use super::plot::{Plot, SERIES_COLOURS, Shape, Unit};
use crate::sim::Money;

const FONT: &str = "system-ui, sans-serif";
const LEFT_AXIS: i32 = 48;
const RIGHT_MARGIN: i32 = 12;
/// The strip above the plot in which the dashed line is named, clear of the data.
const KEY_HEIGHT: i32 = 12;

/// The played day nearest to a point `x` pixels along a canvas.
pub fn day_at(plot: &Plot, x: i32, width: i32) -> Option<usize> {
    let [x, width] = [x, width].map(|pixels| (f64::from(pixels) / text_scale()) as i32);
    let along = f64::from(x - LEFT_AXIS) / f64::from((width - LEFT_AXIS - RIGHT_MARGIN).max(1));
    let day = (along * axis_end(plot)).round() as usize;
    Some(day.max(1).min(plot.days_played())).filter(|&day| day > 0)
}

/// Gives `None` if the canvas is not on screen or cannot be drawn on. A caption brings
/// a background and a legend, for a chart that is to stand alone.
pub fn draw(
    canvas: &HtmlCanvasElement,
    plot: &Plot,
    hovered: Option<usize>,
    caption: Option<&str>,
) -> Option<()> {
    let style = window().get_computed_style(canvas).ok()??;
    let colour = |name: &str| parse_colour(&style.get_property_value(name).unwrap_or_default());
    let (muted, grid, loss) = (colour("--muted"), colour("--line"), colour("--bad"));
    let font = (FONT, 13).into_font().color(&muted);

    let root = sharp_backend(canvas)?;
    let ink = |index: usize| colour(&format!("--series-{}", index % SERIES_COLOURS));
    if let Some(caption) = caption {
        root.fill(&colour("--panel")).ok()?;
        root.draw_text(caption, &(FONT, 22).into_font().color(&colour("--ink")), (LEFT_AXIS, 12))
            .ok()?;
        for (index, series) in plot.series.iter().enumerate().filter(|_| plot.series.len() > 1) {
            let name: String = series.name.chars().take(16).collect();
            root.draw_text(
                &format!("— {name}"),
                &font.color(&ink(index)),
                (LEFT_AXIS + 120 * index as i32, 42),
            )
            .ok()?;
        }
    }
    let (low, high) = value_range(plot);
    let mut top = if caption.is_some() { 64 } else { 8 };
    if let Some((name, _)) = plot.mark {
        let right = canvas.client_width() - RIGHT_MARGIN;
        let dashes = vec![(right - 23, top - 1), (right, top - 1)];
        root.draw(&DashedPathElement::new(dashes, 5, 4, muted)).ok()?;
        let style = font.pos(Pos::new(HPos::Right, VPos::Center));
        root.draw_text(name, &style, (right - 28, top)).ok()?;
        top += KEY_HEIGHT;
    }
    let mut chart = ChartBuilder::on(&root)
        .margin_top(top)
        .margin_right(RIGHT_MARGIN)
        .x_label_area_size(20)
        .y_label_area_size(LEFT_AXIS)
        .build_cartesian_2d(0.0..axis_end(plot), low..high)
        .ok()?;
    chart
        .configure_mesh()
        .disable_x_mesh()
        .max_light_lines(0)
        .x_labels(((canvas.client_width() - LEFT_AXIS) / 30).clamp(2, 6) as usize)
        .y_labels(4)
        .set_all_tick_mark_size(3)
        .bold_line_style(grid)
        .axis_style(TRANSPARENT)
        .label_style(font.clone())
        .x_label_formatter(&|day| {
            if day.fract() == 0.0 { format!("{day:.0}") } else { String::new() }
        })
        .y_label_formatter(&|value| tick_label(plot.unit, *value))
        .draw()
        .ok()?;

    for (index, series) in plot.series.iter().enumerate().rev() {
        let ink = ink(index);
        let points = || (1..).map(f64::from).zip(series.values.iter().copied());
        if plot.shape == Shape::Bars {
            let bar = |(day, value): (f64, f64)| {
                let ink =
                    if value < plot.mark.map_or(0.0, |(_, level)| level) { loss } else { ink };
                // A sliver shows that a day with no reward was played.
                let sliver = 0.02 * (high - low).min(1.0);
                Rectangle::new(
                    [
                        (day - 0.35, 0.0),
                        (day + 0.35, if value.abs() < sliver { sliver } else { value }),
                    ],
                    ink.filled(),
                )
            };
            chart.draw_series(points().map(bar)).ok()?;
            continue;
        }
        let from_zero =
            (plot.shape == Shape::Line).then_some((0.0, 0.0)).into_iter().chain(points());
        let fill = ink.mix(if index == 0 { 0.14 } else { 0.0 });
        chart
            .draw_series(AreaSeries::new(from_zero, 0.0, fill).border_style(ink.stroke_width(2)))
            .ok()?;
        let marked = hovered.map_or(points().last(), |day| points().nth(day - 1));
        chart.draw_series(marked.map(|point| Circle::new(point, 4, ink.filled()))).ok()?;
    }

    let area = chart.plotting_area();
    if let Some((_, level)) = plot.mark {
        let ends = vec![(0.0, level), (axis_end(plot), level)];
        area.draw(&DashedPathElement::new(ends, 5, 4, muted)).ok()?;
    }
    if let Some(day) = hovered.map(|day| day as f64) {
        area.draw(&PathElement::new(vec![(day, low), (day, high)], muted)).ok()?;
    }
    Some(())
}

/// plotters-canvas knows nothing of pixel density, so the context is scaled behind its back.
fn sharp_backend(
    canvas: &HtmlCanvasElement,
) -> Option<DrawingArea<CanvasBackend, plotters::coord::Shift>> {
    let scale = text_scale();
    let [width, height] = [canvas.client_width(), canvas.client_height()]
        .map(|pixels| (f64::from(pixels) / scale) as i32);
    if width <= LEFT_AXIS + RIGHT_MARGIN || height < 40 {
        return None;
    }
    let density = window().device_pixel_ratio().max(1.0) * scale;
    canvas.set_width((f64::from(width) * density).round() as u32);
    canvas.set_height((f64::from(height) * density).round() as u32);
    let context: CanvasRenderingContext2d = canvas.get_context("2d").ok()??.unchecked_into();
    context.scale(density, density).ok()?;
    context.set_line_join("round");
    let backend = CanvasBackend::with_canvas_object(canvas.clone())?;
    Some(backend.into_drawing_area().shrink((0, 0), (width, height)))
}

/// How much larger than usual the page's text is, as on a projector. A chart grows with it.
fn text_scale() -> f64 {
    let size = || {
        let style =
            window().get_computed_style(&window().document()?.document_element()?).ok()??;
        style.get_property_value("font-size").ok()?.strip_suffix("px")?.parse::<f64>().ok()
    };
    size().unwrap_or(16.0) / 16.0
}

fn axis_end(plot: &Plot) -> f64 {
    f64::from(plot.days) + 0.5
}

fn value_range(plot: &Plot) -> (f64, f64) {
    if plot.unit == Unit::Share {
        return (0.0, 1.0);
    }
    let values = plot.series.iter().flat_map(|series| &series.values).copied();
    let values = values.chain(plot.mark.map(|(_, level)| level));
    // Any less, and the ticks of an empty chart would fall between whole numbers.
    let least_high = match plot.unit {
        Unit::Count => 4.0,
        Unit::Slight => 0.004,
        _ => 1.0,
    };
    let (low, high) =
        values.fold((0.0, least_high), |(low, high), value| (value.min(low), value.max(high)));
    let room = (high - low) * 0.08;
    (if low < 0.0 { low - room / 2.0 } else { 0.0 }, high + room)
}

fn tick_label(unit: Unit, value: f64) -> String {
    let currency = match unit {
        Unit::Share | Unit::Signed => return format!("{:.1}", value + 0.0),
        Unit::Count => return format!("{value:.0}"),
        Unit::Slight => return ((value * 1e3).round() / 1e3 + 0.0).to_string(),
        Unit::Money(currency) => currency,
    };
    let scales = [(1e12, "T"), (1e9, "B"), (1e6, "M"), (1e3, "k")];
    let (scale, suffix) =
        scales.into_iter().find(|(scale, _)| value.abs() >= *scale).unwrap_or((1.0, ""));
    let amount = currency.of(Money::nearest(value / scale)).to_string();
    format!("{}{suffix}", amount.trim_end_matches('0').trim_end_matches('.'))
}

/// Reads `#rrggbb`.
fn parse_colour(text: &str) -> RGBColor {
    let [_, red, green, blue] = u32::from_str_radix(text.trim().trim_start_matches('#'), 16)
        .unwrap_or(0x80_8080)
        .to_be_bytes();
    RGBColor(red, green, blue)
}
