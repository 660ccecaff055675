//! The company's figures, each with a sparkline of its history.

use leptos::prelude::*;

use crate::sim::Money;
use crate::sim::strategy::{Company, Strategy};
use crate::web::boards::common::BoardContext;

type Figure = (&'static str, fn(&Company) -> f64, fn(&Company) -> String);

const FIGURES: [Figure; 6] = [
    ("Revenue", |company| company.revenue, |company| dollars(company.printed_revenue())),
    ("Costs", |company| company.costs, |company| dollars(company.printed_costs())),
    ("Profit", Company::profit, |company| dollars(company.printed_profit())),
    ("Market share", |company| company.share, Company::share_in_words),
    ("Satisfaction", |company| company.satisfaction, Company::satisfaction_in_words),
    ("Quality", |company| company.quality, Company::quality_in_words),
];

fn dollars(amount: Money) -> String {
    format!("{amount:.0}")
}

#[component]
pub fn Trends(board: BoardContext<Strategy>) -> impl IntoView {
    let history = Memo::new(move |_| {
        [vec![Company::OPENING], board.history(|_, after| after.company)].concat()
    });
    let tile = move |(name, read, in_words): Figure| {
        let values = move || history.read().iter().map(read).collect::<Vec<f64>>();
        let latest = move || history.read().last().copied().unwrap_or(Company::OPENING);
        view! {
            <div data-term=name>
                <dt>{name}</dt>
                <dd>
                    <b class:loss=move || {
                        read(&latest()) < 0.0
                    }>{move || in_words(&latest())}</b>
                    <svg viewBox="0 0 100 24" preserveAspectRatio="none" aria-hidden="true">
                        <polyline points=move || sparkline(&values()) />
                    </svg>
                </dd>
            </div>
        }
    };
    view! { <dl class="trends">{FIGURES.map(tile)}</dl> }
}

fn sparkline(values: &[f64]) -> String {
    let (low, high) = values
        .iter()
        .fold((f64::MAX, f64::MIN), |(low, high), value| (low.min(*value), high.max(*value)));
    let height =
        |value: f64| if high > low { 22.0 - 20.0 * (value - low) / (high - low) } else { 12.0 };
    let points = values.iter().chain(values.first().filter(|_| values.len() == 1)).enumerate();
    points
        .map(|(index, value)| {
            format!(
                "{:.1},{:.1} ",
                index as f64 * 100.0 / (values.len().max(2) - 1) as f64,
                height(*value)
            )
        })
        .collect()
}
