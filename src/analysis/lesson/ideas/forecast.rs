//! Sales are demand only on the days that did not sell out.

use super::{Idea, critical_ratio, order, whole};
use crate::analysis::lesson::chart::{YOURS, daily, over_days};
use crate::analysis::lesson::debrief::{Comparison, Explanation};
use crate::analysis::lesson::run::{average, by_day};
use crate::analysis::lesson::{Dial, Run};
use crate::analysis::sketch::{Colour, Form, Mark};
use crate::sim::grocery::{Decisions, Item, Record, Shop, WEEKDAYS, normal_quantile, weekday_of};

const SATURDAY: usize = 5;

pub struct Forecast;

fn past(shop: &Shop) -> impl Iterator<Item = (f64, Record)> {
    let day = |day| (shop.scenario.weekdays[weekday_of(day)], shop.record(shop.item(0), day));
    shop.past_days(u32::MAX).map(day)
}

/// The sales of the days that did not sell out, and the sum of their weekdays' factors.
fn full_days(shop: &Shop) -> (u32, f64) {
    let days = past(shop).filter(|(_, record)| !record.is_sold_out());
    days.fold((0, 0.0), |(sold, factors), (factor, it)| (sold + it.sold, factors + factor))
}

fn average_sales(shop: &Shop) -> u32 {
    whole(average(past(shop).map(|(_, record)| record.sold.into())))
}

fn ordinary_day(shop: &Shop) -> u32 {
    match full_days(shop) {
        (0, _) => 2 * average_sales(shop),
        (sold, factors) => whole(f64::from(sold) / factors),
    }
}

fn forecast(shop: &Shop, ordinary_day: u32, weekday: usize) -> u32 {
    whole(f64::from(ordinary_day) * shop.scenario.weekdays[weekday])
}

/// The units to order on top of a forecast, by the critical ratio.
fn spare(item: Item<'_>, forecast: u32) -> u32 {
    whole(normal_quantile(critical_ratio(item)) * f64::from(forecast).sqrt())
}

impl Idea for Forecast {
    fn formula(&self, shop: &Shop) -> Decisions {
        let forecast = forecast(shop, ordinary_day(shop), weekday_of(shop.today() as i32));
        order(shop, [(0, forecast + spare(shop.item(0), forecast))])
    }

    fn usual(&self, shop: &Shop) -> Decisions {
        order(shop, [(0, average_sales(shop))])
    }

    fn dial(&self, shop: &Shop, item: Item<'_>) -> Dial {
        let most = 3 * item.product.history_stock.unwrap_or(0);
        Dial::count("Units to order for an ordinary day", [0, most], average_sales(shop))
    }

    fn follow(&self, shop: &Shop, _: Item<'_>, value: u32) -> Decisions {
        order(shop, [(0, forecast(shop, value, weekday_of(shop.today() as i32)))])
    }

    fn choice(&self, run: &Run, _: usize) -> Option<f64> {
        let weekdays = run.opening().scenario.weekdays.into_iter().cycle();
        let factors: f64 = weekdays.take(run.nights().len()).sum();
        Some(run.orders(0).iter().sum::<f64>() / factors)
    }

    fn explain(&self, runs: [&Run; 2]) -> Explanation {
        let (shop, end) = (runs[0].opening(), runs[0].latest());
        let truth = end.truth.as_ref().expect("the game is over");
        let wanted: Vec<f64> =
            (1..=end.step).filter_map(|day| truth.wanted(0, day)).map(f64::from).collect();
        let sold = |run: &Run| run.latest().total.units.sold as f64;
        let lost = runs.map(|run| wanted.iter().sum::<f64>() - sold(run));
        let order_on = |weekday: usize| {
            let orders =
                runs.map(|run| average(run.orders(0).into_iter().skip(weekday).step_by(7)));
            Comparison::of(
                &format!("Order on a {}", WEEKDAYS[weekday]),
                orders.map(|it| format!("{it:.0}")),
            )
        };
        let ((full_sales, factors), ordinary) = (full_days(shop), ordinary_day(shop));
        let saturday = forecast(shop, ordinary, SATURDAY);
        let sales = runs[0].records(0).into_iter().map(|record| record.sold.into());
        let marks = vec![
            Mark::new("Sold", Form::Bars, Colour::Grey, by_day(sales)),
            daily("True demand", Colour::Blue, wanted.iter().copied()),
            Mark::new("Your orders", Form::Dots, YOURS, by_day(runs[0].orders(0))),
        ];
        Explanation {
            advice: None,
            comparisons: vec![
                order_on(0),
                order_on(SATURDAY),
                Comparison::of("Units wanted but not sold", lost.map(|it| it.to_string())),
                Comparison::of("Units wasted", runs.map(|run| run.latest().total.units.expired.to_string())),
            ],
            working: vec![
                "Forecast = demand on an ordinary day × the weekday's factor. Work out the ordinary day only from days that did not sell out.".into(),
                format!(
                    "Before you came, sales averaged {} a day. But the days that did not sell out sold {full_sales} in all, and their factors add up to {factors:.1}. So an ordinary day is about {ordinary}. The true figure was {:.0}.",
                    average_sales(shop),
                    truth.demand(0, 1).mean,
                ),
                format!(
                    "A Saturday is then {ordinary} × {} = {saturday}. Order {} more, because a lost sale costs more than a wasted unit.",
                    shop.scenario.weekdays[SATURDAY],
                    spare(shop.item(0), saturday),
                ),
"The formula calculates this again each morning with the newest sales, so its later orders differ a little.".into(),
            ],
            sketches: vec![over_days("Units", end, marks).described(format!(
                "Your orders, the sales and the true demand. Customers wanted {} units, and you sold {}.",
                wanted.iter().sum::<f64>(),
                sold(runs[0]),
            ))],
        }
    }
}
