//! The supply chain's agents.

mod arrays;
mod rollout;

use serde_json::{Value, json};

use super::llm::{Promptable, tidy};
use super::planner::{Searchable, best_action};
use super::{BotOptions, Playable, Without};
use crate::sim::supply::{DAYS, Order, Supply};
use crate::sim::wording::count;
use crate::sim::{BotRng, Wire};

#[derive(Debug, PartialEq)]
pub enum Mistake {
    ShippedTooSlowly,
    OrderTooLarge,
    OrderTooSmall,
}

impl Playable for Supply {
    type Mistake = Mistake;

    fn idle() -> Order {
        Order::default()
    }

    fn random(_: &Self, _: Without, rng: &mut BotRng) -> Order {
        let units = rng.whole(&(0..=20));
        if rng.index(2) == 0 {
            Order { standard: units, expedited: 0 }
        } else {
            Order { standard: 0, expedited: units }
        }
    }

    /// Orders by ship just enough to meet the mean demand on the day that the order arrives.
    fn heuristic(supply: &Self, _: Without) -> Order {
        let arrival = supply.step + supply.market.lead_time;
        let shortfall =
            supply.market.mean_demand(arrival) - likely_stock(supply, supply.market.lead_time);
        Order { standard: if arrival < DAYS { shortfall.round() as u32 } else { 0 }, expedited: 0 }
    }

    fn planner(supply: &Self, options: BotOptions) -> Order {
        best_action::<Self>(supply, options)
    }

    fn explain(supply: &Self, order: &Order) -> String {
        if supply.step + 1 >= DAYS {
            return "Nothing that is ordered now can arrive in time.".into();
        }
        let (paid, lead_time) = (supply.affordable(*order), supply.market.lead_time);
        let mut ordered = *supply;
        ordered.pipeline[0] += paid.expedited;
        ordered.pipeline[lead_time as usize - 1] += paid.standard;
        let outlook = |days: u32| {
            let (stock, demand) =
                (likely_stock(&ordered, days), supply.market.demand(supply.step + days));
            let (least, most) = demand.into_inner();
            format!(
                "would start with about {stock:.0} in stock, for a demand of {least} to {most}."
            )
        };
        let mut text = format!("Tomorrow {}", outlook(1));
        if paid != *order {
            text = format!("The cash covers only {} of these. {text}", paid.units());
        }
        match (paid.standard, supply.step + lead_time + 1) {
            (0, _) => text,
            (units, day @ ..=DAYS) => {
                format!(
                    "{text} The ship would bring {units} on day {day}, which {}",
                    outlook(lead_time)
                )
            }
            (units, _) => format!("{text} The ship would bring {units} after the last day."),
        }
    }

    fn describe_mistake(_: &Self, mistake: &Mistake) -> String {
        match mistake {
            Mistake::ShippedTooSlowly => "Ordered by ship what was needed sooner",
            Mistake::OrderTooLarge => "Ordered too much",
            Mistake::OrderTooSmall => "Ordered too little",
        }
        .into()
    }
}

impl Searchable for Supply {
    type RolloutModel = rollout::Values;

    fn contrast(supply: &Self, played: &Order, best: &Order) -> Option<String> {
        let change = |best: u32, played: u32, way: &str| {
            let direction = if best > played { "more" } else { "fewer" };
            (best != played).then(|| format!("{} {direction} by {way}", best.abs_diff(played)))
        };
        let changes = [
            change(best.expedited, played.expedited, "air"),
            change(best.standard, played.standard, "ship"),
        ];
        let changes = changes.into_iter().flatten().collect::<Vec<_>>().join(" and ");
        let mut text = format!("What differs: {changes}.");
        if played.standard > best.standard {
            text += &format!(
                " A ship takes {}. Air freight takes one, so it can be ordered later, when more is known, and its extra cost does not lower the score.",
                count(supply.market.lead_time, "day")
            );
        }
        Some(text)
    }

    fn mistake(_: &Self, played: &Order, best: &Order) -> Mistake {
        if played.expedited < best.expedited && played.standard > 0 {
            Mistake::ShippedTooSlowly
        } else if played.units() > best.units() {
            Mistake::OrderTooLarge
        } else {
            Mistake::OrderTooSmall
        }
    }
}

/// The morning stock after `days` days, if demand is average and nothing more is ordered.
fn likely_stock(supply: &Supply, days: u32) -> f64 {
    let mornings = (supply.step..supply.step + days).zip(supply.pipeline);
    mornings.fold(supply.stock.into(), |stock: f64, (step, arriving)| {
        (stock - supply.market.mean_demand(step)).max(0.0) + f64::from(arriving)
    })
}

impl Promptable for Supply {
    const ACTION_KEYS: &'static [&'static str] = &["orders"];

    const OBJECTIVE: &'static str = "Your result is the score, and more is better even beyond that mark. \
        Stock, shipments and cash that are left at the end are worth nothing.";

    fn rules_in_words(_: &Self) -> String {
        "You stock one product for 30 days. Each day you order, and then that day's demand is served from stock; what is not served is lost. \
        A unit costs $800 and sells for $1200. Expedited shipping costs $100 more and arrives for the next day; market_trend_signal gives the standard lead time and the range of demand. \
        An order beyond your cash is cut to what you can pay. \
        A day scores the smaller of stock and demand divided by the larger, so leftovers hurt as much as shortages. Your score is the mean over the 30 days; profit does not count."
            .into()
    }

    fn read_model_action(object: &Value) -> Result<Order, String> {
        let lines = object["orders"].as_array().ok_or("orders must be a list")?;
        let lines: Value = lines
            .iter()
            .map(|line| tidy(line, &["product_id", "quantity", "expedite_shipping"]))
            .collect();
        Self::read_action(&json!({"orders": lines})).map_err(|error| error.to_string())
    }

    /// Cuts an order to what can be paid for, can arrive in time, and could be sold.
    fn guard(supply: &Self, order: &Order) -> Option<(Order, String)> {
        let mut supplied = supply.stock;
        let mut useful = |units: u32, lead_time: u32| {
            let days = supply.step..(supply.step + lead_time + 2).min(DAYS);
            let most: u32 = days.map(|step| *supply.market.demand(step).end()).sum();
            let room = most.saturating_sub(supplied + supply.pipeline.iter().sum::<u32>());
            let units = if supply.step + lead_time < DAYS { units.min(room) } else { 0 };
            supplied += units;
            units
        };
        let needed = Order {
            expedited: useful(order.expedited, 1),
            standard: useful(order.standard, supply.market.lead_time),
        };
        let safer = supply.affordable(needed);
        let cause = if safer != needed {
            "the cash does not cover it"
        } else {
            "it is more than could be sold soon after it arrives"
        };
        (safer != *order).then(|| (safer, cause.into()))
    }
}
