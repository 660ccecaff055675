//! A product's sales, drawn over time and against its price.

use leptos::prelude::*;

use crate::agent::grocery::planner::Forecast;
use crate::agent::grocery::preview::likely_range;
use crate::analysis::sketch::{Colour, Form, Mark, Sketch, span_of};
use crate::sim::Cents;
use crate::sim::grocery::{Demand, Item, Record, Report, Shop};
use crate::web::ui::chart::sketch;

const DAYS_SHOWN: u32 = 21;
/// A chart of sales against price has a dot for each of at most this many days.
const MOST_DOTS: u32 = 90;

pub fn over_time(shop: &Shop, item: Item<'_>) -> AnyView {
    let days: Vec<(f64, Record)> =
        shop.past_days(DAYS_SHOWN).map(|day| (day.into(), shop.record(item, day))).collect();
    if days.is_empty() {
        return view! { <p class="aside">"No sales yet."</p> }.into_any();
    }
    let sales = |is_sold_out| {
        days.iter()
            .filter(move |(_, it)| it.is_sold_out() == is_sold_out)
            .map(|(day, it)| (*day, it.sold.into()))
    };
    let stock =
        days.iter().filter_map(|(day, it)| Some((*day, it.left.map(|_| it.stocked())?.into())));
    let marks = vec![
        Mark::new("Sold", Form::Bars, Colour::Green, sales(false)),
        Mark::new("Sold out", Form::Bars, Colour::Orange, sales(true)),
        Mark::new("Morning stock", Form::Line, Colour::Blue, stock),
    ];
    let last = f64::from(shop.step);
    let first = days.first().map_or(last, |(day, _)| *day).min(last - 6.0);
    let label = |weeks: u32| {
        let text = match weeks {
            0 => "last".into(),
            _ => format!("{} days before", 7 * weeks),
        };
        (last - 7.0 * f64::from(weeks), text)
    };
    let in_words = |(_, it): &(f64, Record)| {
        format!("{}{}", it.sold, if it.is_sold_out() { " (sold out)" } else { "" })
    };
    sketch(Sketch {
        title: "Units".into(),
        across: [first - 0.5, last + 0.8],
        labels: (0..3).map(label).filter(|(day, _)| *day > first).collect(),
        span: span_of(&marks),
        description: format!(
            "Sales on each day, the latest last: {}.",
            days.iter().map(in_words).collect::<Vec<_>>().join(", ")
        ),
        marks,
        ..Sketch::default()
    })
}

/// The prices that a chart runs over, which take in `prices` and a margin around the list price.
struct PriceAxis {
    across: [f64; 2],
    labels: Vec<(f64, String)>,
}

impl PriceAxis {
    fn new(shop: &Shop, list_price: Cents, prices: impl Iterator<Item = Cents>) -> Self {
        let list = list_price.dollars();
        let widen = |[low, high]: [f64; 2], price: Cents| {
            [low.min(price.dollars() * 0.93), high.max(price.dollars() * 1.07)]
        };
        let [low, high] = prices.fold([0.7 * list, 1.5 * list], widen);
        let label = |share: f64| {
            let price = Cents::nearest(low + share * (high - low));
            let price = if price.0 > 100 { Cents((price.0 + 5) / 10 * 10) } else { price };
            (price.dollars(), shop.amount(price))
        };
        Self { across: [low, high], labels: [0.12, 0.5, 0.88].map(label).into() }
    }

    /// Evenly spaced prices from one end to the other.
    fn steps(&self) -> impl DoubleEndedIterator<Item = f64> + use<> {
        let [low, high] = self.across;
        (0..=16).map(move |step| low + (high - low) * f64::from(step) / 16.0)
    }
}

/// Each day's sales are scaled to a usual day in the product's present zone, so that they compare.
pub fn against_price(forecast: &Forecast<'_>) -> AnyView {
    let (shop, item) = (forecast.shop, forecast.item);
    let scaled = |day: i32| {
        let record = shop.record(item, day);
        let exposure = shop.calendar(item, day).mean * record.zone.multiplier();
        let sold = f64::from(record.sold) * forecast.usual_calendar * forecast.zone.multiplier()
            / exposure;
        (exposure > 0.0 && (record.sold > 0 || !record.is_sold_out())).then_some((record, sold))
    };
    let days: Vec<(Record, f64)> = shop.past_days(MOST_DOTS).filter_map(scaled).collect();
    let axis = PriceAxis::new(
        shop,
        item.product.list_price,
        days.iter().map(|(it, _)| it.price).chain([forecast.price]),
    );
    let dots = |is_sold_out| {
        days.iter()
            .filter(move |(it, _)| it.is_sold_out() == is_sold_out)
            .map(|(it, sold)| (it.price.dollars(), *sold))
    };
    let edge =
        |end: usize| move |price| (price, likely_range(forecast.daily(Cents::nearest(price)))[end]);
    let middle = axis.steps().map(|price| (price, forecast.daily(Cents::nearest(price)).mean));
    let marks = vec![
        Mark::new(
            "Estimate",
            Form::Band,
            Colour::Blue,
            axis.steps().map(edge(0)).chain(axis.steps().rev().map(edge(1))),
        ),
        Mark::new("", Form::Line, Colour::Blue, middle),
        Mark::new("", Form::Posts, Colour::Grey, [(forecast.price.dollars(), 0.0)]),
        Mark::new("A day", Form::Dots, Colour::Green, dots(false)),
        Mark::new("Sold out", Form::Dots, Colour::Orange, dots(true)),
    ];
    let at =
        |price: Cents| format!("{:.0} a day at {}", forecast.daily(price).mean, shop.amount(price));
    let figures: Vec<String> =
        axis.labels.iter().map(|(price, _)| at(Cents::nearest(*price))).collect();
    sketch(Sketch {
        title: "Sales by price".into(),
        span: [
            0.0,
            span_of(&marks[3..])[1]
                .max(1.6 * forecast.daily(item.product.list_price).mean)
                .max(forecast.daily(forecast.price).mean),
        ],
        description: format!("Estimated sales against price: {}.", figures.join(", ")),
        across: axis.across,
        labels: axis.labels,
        marks,
        ..Sketch::default()
    })
}

pub fn true_demand(shop: &Shop, item: Item<'_>, report: &Report) -> AnyView {
    let prices = || report.prices.iter().map(|(price, _)| *price);
    let axis = PriceAxis::new(shop, item.product.list_price, prices().chain([report.best_price]));
    let point = |price: f64| {
        let rise = price / item.product.list_price.dollars() - 1.0;
        (price, report.demand.mean * Demand::price_effect(report.demand.elasticity, rise))
    };
    let marks = vec![
        Mark::new("", Form::Line, Colour::Blue, axis.steps().map(point)),
        Mark::new("Best", Form::Posts, Colour::Green, [(report.best_price.dollars(), 0.0)]),
        Mark::new(
            "Yours",
            Form::Dots,
            Colour::Orange,
            prices().map(|price| point(price.dollars())),
        ),
    ];
    let figures: Vec<String> = axis
        .labels
        .iter()
        .map(|(price, text)| format!("{:.0} a day at {text}", point(*price).1))
        .collect();
    sketch(Sketch {
        title: "Demand".into(),
        span: [
            0.0,
            span_of(&marks[2..])[1]
                .max(1.3 * point(report.best_price.dollars()).1)
                .max(1.5 * report.demand.mean),
        ],
        description: format!("True demand: {}.", figures.join(", ")),
        across: axis.across,
        labels: axis.labels,
        marks,
        ..Sketch::default()
    })
}
