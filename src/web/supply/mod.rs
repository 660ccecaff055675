//! The supply chain's view: shipments on their way, stock against demand, and the day's order.

mod controls;
mod ending;
mod pipeline;

use leptos::prelude::*;

use super::SimView;
use super::accounts::{self, Roll};
use super::chart::{Chart, Plot, Series, Shape, Unit};
use super::play::use_play;
use super::shell::Ending;
use crate::game::Episode;
use crate::sim::Money;
use crate::sim::supply::{DAYS, Ledger, Order, Supply};

impl SimView for Supply {
    const GUIDE: &'static [&'static str] = &[
        "Set today's order, then press Next day. The order stands until you change it.",
        "A day scores 1 when stock equals demand. Leftovers cost as much as shortages.",
        "Air freight costs more, but lets you decide a day ahead.",
    ];
    const KEEPS_DRAFT: bool = true;

    fn board(supply: Memo<Self>, order: RwSignal<Order>) -> AnyView {
        let play = use_play();
        view! {
            <div class="floor">
                <pipeline::Pipeline supply order />
                <Chart name="stock" title="Morning stock (green) against demand (orange)" plot=Memo::new(move |_| play.with(stock_and_demand)) />
            </div>
            <controls::Controls supply order />
            {accounts::receipt(Memo::new(move |_| roll(&supply.read())))}
        }
        .into_any()
    }

    fn ending(supply: &Self) -> Ending {
        ending::ending(supply)
    }
}

fn lines(ledger: &Ledger) -> [(&'static str, Money); 4] {
    ledger.lines().map(|(name, dollars)| (name, Money::whole(dollars)))
}

fn roll(supply: &Supply) -> Roll {
    let day = &supply.last_day;
    let remark = if supply.step > 0 {
        format!("{} of {} served", day.sold, day.demand)
    } else {
        String::new()
    };
    Roll {
        heading: Roll::heading_for(supply.step),
        remark,
        lines: lines(day).map(|(name, amount)| (name.into(), amount)).into(),
        total: "Cash flow",
    }
}

fn stock_and_demand(episode: &Episode) -> Plot {
    let mut series = ["Stock", "Demand"].map(|name| Series { name: name.into(), values: vec![] });
    if let Some(game) = episode.game::<Supply>() {
        game.retrace(|before, _, after| {
            series[0].values.push(before.stock.into());
            series[1].values.push(after.last_day.demand.into());
        });
    }
    Plot {
        shape: Shape::Levels,
        unit: Unit::Count,
        step_name: "day",
        days: DAYS,
        mark: None,
        series: series.into(),
    }
}
