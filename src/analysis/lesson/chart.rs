//! The one chart that a lesson shows while it is played.

use serde::Deserialize;

use super::Run;
use super::run::by_day;
use crate::analysis::sketch::{Colour, Form, Mark, Sketch};
use crate::sim::Cents;
use crate::sim::grocery::{Record, Shop};

/// In every drawing, the player is orange and the formula or the rival is green.
pub(super) const YOURS: Colour = Colour::Orange;
pub(super) const THEIRS: Colour = Colour::Green;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Chart {
    Profit,
    Cash,
    /// This and the next two are of the first product.
    Stock,
    Sales,
    /// Each day's profit against its price.
    Prices,
}

impl Chart {
    pub fn of(self, run: &Run) -> Sketch {
        match self {
            Self::Sales => sales(run.latest()),
            Self::Prices => prices(run.latest()),
            Self::Cash => {
                let cash = Mark::new("Cash", Form::Line, YOURS, run.curve(|shop| shop.cash));
                let profit =
                    Mark::new("Profit so far", Form::Line, Colour::Blue, run.curve(Shop::profit));
                let shop = run.latest();
                let [cash_now, profit_now] = [shop.cash, shop.profit()].map(|it| shop.amount(it));
                over_days("", shop, vec![cash, profit]).in_money(shop.scenario.currency).described(
                    format!("Cash is {cash_now}, and the profit so far is {profit_now}."),
                )
            }
            Self::Profit | Self::Stock => self.compare(&[("", run)]),
        }
    }

    /// The player's run and any other, each with its name.
    pub fn compare(self, runs: &[(&str, &Run)]) -> Sketch {
        let shop = runs[0].1.latest();
        let (title, currency) = match self {
            Self::Stock => ("Units in stock", None),
            Self::Cash => ("Cash", Some(shop.scenario.currency)),
            _ => ("Profit so far", Some(shop.scenario.currency)),
        };
        let line = |((name, run), colour): (&(&str, &Run), Colour)| {
            let points = match self {
                Self::Stock if run.nights().is_empty() => {
                    vec![(0.0, shop.shelves[0].stock().into())]
                }
                Self::Stock => run.sawtooth(0),
                Self::Cash => run.curve(|shop| shop.cash),
                _ => run.curve(Shop::profit),
            };
            Mark::new(name, Form::Line, colour, points)
        };
        let mut marks: Vec<Mark> = runs.iter().zip([YOURS, THEIRS]).map(line).collect();
        let told = |mark: &Mark| {
            let values = || mark.points.iter().map(|point| point.1);
            let (last, most) = (values().next_back().unwrap_or(0.0), values().fold(0.0, f64::max));
            format!("{} {last:.0} now, and {most:.0} at most.", mark.name)
        };
        let description =
            format!("{title}. {}", marks.iter().map(told).collect::<Vec<_>>().join(" "));
        // The last is drawn on top.
        marks.reverse();
        let sketch = over_days(title, shop, marks).described(description);
        // An axis that changed every day would hide how far there is to go.
        let reach =
            if self == Self::Stock { 40.0 } else { shop.scenario.profit_target.dollars() / 2.0 };
        Sketch { currency, span: [sketch.span[0], sketch.span[1].max(reach)], ..sketch }
    }
}

pub(super) fn over_days(title: &str, shop: &Shop, marks: Vec<Mark>) -> Sketch {
    Sketch::of(title, "Day", [0.0, f64::from(shop.scenario.max_steps) + 0.5], marks)
}

/// The first product's days, with the history.
fn past(shop: &Shop) -> Vec<(f64, Record)> {
    shop.past_days(u32::MAX).map(|day| (day.into(), shop.record(shop.item(0), day))).collect()
}

fn sales(shop: &Shop) -> Sketch {
    let days = past(shop);
    let bars = |name, colour, is_sold_out| {
        let days = days.iter().filter(|(_, it)| it.is_sold_out() == is_sold_out);
        Mark::new(name, Form::Bars, colour, days.map(|(day, it)| (*day, it.sold.into())))
    };
    let marks =
        vec![bars("Some left", Colour::Green, false), bars("Sold out", Colour::Orange, true)];
    let (first, last) = (1 - shop.scenario.history_days as i32, shop.scenario.max_steps as i32);
    let told = |(_, it): &(f64, Record)| {
        format!("{}{}", it.sold, if it.is_sold_out() { " (sold out)" } else { "" })
    };
    let told: Vec<String> = days.iter().map(told).collect();
    Sketch {
        labels: (first + 5..=last).step_by(7).map(|day| (day.into(), "Sat".into())).collect(),
        ..Sketch::of("Units sold", "", [f64::from(first) - 0.5, f64::from(last) + 0.5], marks)
    }
    .described(format!("Sales on each day, from a Monday: {}.", told.join(", ")))
}

fn prices(shop: &Shop) -> Sketch {
    let (product, days) = (shop.item(0).product, past(shop));
    let point = |(_, it): &(f64, Record)| {
        let price = it.price.dollars();
        (price, (price - product.cost_price.dollars()) * f64::from(it.sold))
    };
    let points: Vec<(f64, f64)> = days.iter().map(point).collect();
    let (earlier, latest) = points.split_at(points.len().saturating_sub(1));
    let marks = vec![
        Mark::new("Earlier days", Form::Dots, Colour::Blue, earlier.iter().copied()),
        Mark::new("Yesterday", Form::Dots, YOURS, latest.iter().copied()),
    ];
    let told = |(price, profit): &(f64, f64)| {
        format!("{profit:.0} at {}", shop.amount(Cents::nearest(*price)))
    };
    let told: Vec<String> = points.iter().map(told).collect();
    against_price("A day's profit", shop, marks)
        .in_money(shop.scenario.currency)
        .described(format!("Each day's profit and price: {}.", told.join(", ")))
}

/// The axis runs over the prices that a lesson's lever offers.
pub(super) fn against_price(title: &str, shop: &Shop, marks: Vec<Mark>) -> Sketch {
    let [least, most] = price_range(shop).map(Cents::dollars);
    let mut sketch = Sketch::of(title, "Price", [least - 0.25, most + 0.25], marks);
    for (price, label) in &mut sketch.labels {
        *label = shop.scenario.currency.brief(Cents::nearest(*price));
    }
    sketch
}

pub(super) fn price_range(shop: &Shop) -> [Cents; 2] {
    let product = shop.item(0).product;
    [product.cost_price, Cents(3 * product.list_price.0)]
}

/// A line of `values`, one for each day from day 1.
pub(super) fn daily(name: &str, colour: Colour, values: impl IntoIterator<Item = f64>) -> Mark {
    Mark::new(name, Form::Line, colour, by_day(values))
}
