//! The supply chain's board: shipments on their way, stock against demand, and the day's order.

mod controls;
mod ending;
mod pipeline;
mod receipt;

use leptos::prelude::*;

use super::common::{Board, BoardContext, BotGames, Ending};
use crate::sim::supply::{DAYS, Supply};
use crate::web::boards::common::accounts::{self};
use crate::web::ui::chart::{Chart, Plot, Series, Shape, Unit};

impl Board for Supply {
    const PICTURE: &'static str = "ship";
    const STYLE: &'static str = include_str!("style.css");
    const GUIDE: &'static [&'static str] = &[
        "Set today's order, then press Next day. The order repeats until you change it.",
        "A day scores 1 when stock equals demand. Too much is as bad as too little.",
        "Air freight costs more, but lets you decide a day ahead.",
    ];
    const KEEPS_DRAFT: bool = true;

    fn rules(_: &Self) -> Vec<&'static str> {
        vec![
            "You stock one product for 30 days. Each day you order, and then customers buy from your stock. Demand that you cannot meet is lost.",
            "A unit costs $800 and sells for $1,200. A ship takes some days. Air freight costs $100 more for each unit, and comes the next day.",
            "If you cannot pay for an order, it is cut to what you can pay.",
            "A day scores 1 when the stock equals the demand. Too much counts against you in the same way as too little.",
            "Your score is the average of all days. Profit does not count.",
        ]
    }

    fn board(board: BoardContext<Self>) -> AnyView {
        let BoardContext { view: supply, draft: order, .. } = board;
        view! {
            <div class="floor">
                <pipeline::Pipeline supply order />
                <Chart
                    name="stock"
                    title="Morning stock (green) against demand (orange)"
                    plot=Memo::new(move |_| stock_and_demand(board))
                />
            </div>
            <controls::Controls board />
            {accounts::receipt(Memo::new(move |_| receipt::day_receipt(&supply.read())))}
        }
        .into_any()
    }

    fn ending(supply: &Self, bots: &BotGames<Self>) -> Ending {
        ending::ending(supply, bots)
    }
}

fn stock_and_demand(board: BoardContext<Supply>) -> Plot {
    let days =
        board.history(|before, after| (f64::from(before.stock), f64::from(after.last_day.demand)));
    let (stock, demand) = days.into_iter().unzip();
    let series = [("Stock", stock), ("Demand", demand)]
        .map(|(name, values)| Series { name: name.into(), values });
    Plot {
        shape: Shape::Levels,
        unit: Unit::Count,
        step_name: "day",
        days: DAYS,
        mark: None,
        series: series.into(),
    }
}
