//! The end of a game: the accounts, how each product did, and the demand that was hidden.

use leptos::prelude::*;

use super::sketches::true_demand;
use crate::sim::grocery::{Item, Lever, NIGHTS_TO_BANKRUPTCY, Report, Shop};
use crate::sim::wording::{count, percent};
use crate::sim::{Condition, Money};
use crate::web::boards::common::Ending;
use crate::web::boards::common::accounts::{self, Bar, money_bars};
use crate::web::boards::common::pictures::picture_for;
use crate::web::ui::widgets::{art, table};

/// Only this many products get a chart: those on which most was lost.
const MOST_CHARTS: usize = 24;

pub fn ending(shop: &Shop) -> Ending {
    let truth = shop.truth.as_deref().expect("the game is over");
    let reports: Vec<(Item<'_>, Report)> =
        shop.items().map(|item| (item, Report::of(shop, truth, item))).collect();
    let bankruptcy = shop.is_bankrupt.then(|| {
        accounts::conditions(vec![Condition {
            demand: "Stay out of debt".into(),
            outcome: format!(
                "After {NIGHTS_TO_BANKRUPTCY} nights in debt the shop was bankrupt, which scores 0."
            ),
            is_met: false,
        }])
    });
    let lines: Vec<_> = shop
        .total
        .lines()
        .into_iter()
        .filter(|(name, amount)| *name == "Sales" || *amount != Money::ZERO)
        .collect();
    let lines = [&lines[..], &[("Profit", shop.profit())]].concat();
    let cash = format!(
        "Cash went from {} to {}.",
        shop.amount(shop.scenario.cash),
        shop.amount(shop.cash)
    );
    let statement =
        accounts::summary("Income statement", money_bars(shop.scenario.currency, &lines), cash);
    let details = view! {
        <div class="curtain">
            <div class="hindsight">
                <div>
                    <h3>"Where you could have earned more"</h3>
                    {missed(shop, &reports)}
                </div>
                <div>
                    <h3>"Each product"</h3>
                    {ratios(shop, &reports)}
                </div>
            </div>
            <h3>"The demand that you could not see"</h3>
            <p class="aside">"Units wanted on an ordinary day in the aisle, at each price."</p>
            {curves(shop, reports)}
        </div>
    };
    Ending { reasons: bankruptcy, summary: (statement, details).into_any(), is_weak: false }
}

fn whole(shop: &Shop, amount: Money) -> String {
    format!("{:.0}", shop.scenario.currency.of(amount))
}

fn missed(shop: &Shop, reports: &[(Item<'_>, Report)]) -> AnyView {
    let sum =
        |of: fn(&Report) -> Money| reports.iter().map(|(_, report)| of(report)).sum::<Money>();
    let (total, scenario) = (&shop.total, &shop.scenario);
    let mut causes = vec![
        ("Empty shelves", sum(|it| it.unseen_margin)),
        ("Thrown out", total.waste + total.leftover - total.salvage),
    ];
    causes.extend(scenario.allows(Lever::Price).then(|| ("Prices", sum(|it| it.price_gap))));
    causes.extend(
        scenario
            .has_zones()
            .then(|| ("Layout", Report::layout_gap(reports.iter().map(|(_, it)| it)))),
    );
    causes.sort_by(|a, b| b.1.dollars().total_cmp(&a.1.dollars()));
    let bar = |(name, amount): &(&str, Money)| Bar {
        name: (*name).into(),
        length: amount.dollars() / causes[0].1.dollars().max(0.01),
        figure: whole(shop, *amount),
        is_bad: true,
    };
    let unseen = count(reports.iter().map(|(_, report)| report.unseen).sum::<u64>(), "customer");
    view! {
        {accounts::bars(causes.iter().map(bar).collect())}
        <p class="aside">
            {format!("{unseen} found an empty shelf. ")}
            "These figures use what was hidden, and nobody could bring them all to zero. Review judges only what you could know."
        </p>
    }
    .into_any()
}

fn ratios(shop: &Shop, reports: &[(Item<'_>, Report)]) -> AnyView {
    let row = |(item, report): &(Item<'_>, Report)| {
        let shares = [report.margin, report.fill_rate, report.waste]
            .map(|share| share.map_or("–".into(), percent));
        let turns = report.turns.map_or("–".into(), |turns| format!("{turns:.1}"));
        [shop.name(item.id), whole(shop, item.shelf.total.profit())]
            .into_iter()
            .chain(shares)
            .chain([turns])
            .collect()
    };
    let header = ["Product", "Earned", "Margin", "Fill rate", "Waste", "Turns"];
    view! {
        {table("Each product", &header, reports.iter().map(row).collect())}
        <details class="aside">
            <summary>"What these figures mean"</summary>
            "Earned is the product's profit, before rent and delivery fees. "
            "Margin is the share of its sales that was left after paying for the goods sold. "
            "Fill rate is the share of its demand that you met. "
            "Waste is the share of its units that you threw out. "
            "Turns is the units sold, divided by the average morning stock."
        </details>
    }
    .into_any()
}

fn curves(shop: &Shop, mut reports: Vec<(Item<'_>, Report)>) -> AnyView {
    let lost = |report: &Report| (report.price_gap + report.unseen_margin).dollars();
    reports.sort_by(|a, b| lost(&b.1).total_cmp(&lost(&a.1)));
    let curve = |(item, report): &(Item<'_>, Report)| {
        let name = shop.name(item.id);
        let usual = report
            .prices
            .iter()
            .max_by_key(|(_, days)| *days)
            .map_or(item.shelf.price, |(price, _)| *price);
        let unseen = match report.unseen {
            0 => String::new(),
            unseen => format!(" {} found an empty shelf.", count(unseen, "customer")),
        };
        let text = format!(
            "The best price was {}, and you {} {}.{unseen}",
            shop.amount(report.best_price),
            if report.prices.len() > 1 { "most often charged" } else { "charged" },
            shop.amount(usual),
        );
        view! {
            <li>
                <h4>{art("picture", &picture_for(&name))}{name}</h4>
                {true_demand(shop, *item, report)}
                <p class="aside">{text}</p>
            </li>
        }
    };
    view! { <ul class="curves">{reports.iter().take(MOST_CHARTS).map(curve).collect_view()}</ul> }
        .into_any()
}
