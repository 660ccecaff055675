//! Components that show any simulator's figures: a receipt, and rows of bars.

use leptos::prelude::*;

use crate::sim::{Condition, Currency, GameStatus, Money};
use crate::web::logic::glossary::term;
use crate::web::ui::widgets::icon;

/// The contents of one step's receipt.
#[derive(Clone, PartialEq)]
pub struct Receipt {
    pub heading: String,
    pub remark: String,
    pub lines: Vec<(String, Money)>,
    /// The label for the sum of the lines.
    pub total: &'static str,
    pub currency: Currency,
}

impl Receipt {
    pub fn heading_for(day: u32) -> String {
        if day == 0 { "No sales yet".into() } else { format!("Day {day}") }
    }
}

pub fn receipt(day_receipt: Memo<Receipt>) -> AnyView {
    let print = |Receipt { heading, remark, lines, total, currency }: Receipt| {
        let sum: Money = lines.iter().map(|(_, amount)| *amount).sum();
        let line = |(name, amount): (String, Money)| {
            view! {
                <div data-term=term(&name) class:nil=amount == Money::ZERO>
                    <dt>{name.clone()}</dt>
                    <dd>{currency.of(amount).to_string()}</dd>
                </div>
            }
        };
        view! {
            <div class="receipt-head">
                <h2>{heading}</h2>
                <p>{remark}</p>
            </div>
            <dl>
                {lines.into_iter().map(line).collect_view()}
                <div data-term=term(total) class="total" class:loss=sum < Money::ZERO>
                    <dt>{total}</dt>
                    <dd>{format!("{:+}", currency.of(sum))}</dd>
                </div>
            </dl>
        }
    };
    // Keyed by the heading, so that each step's receipt is a new element.
    view! {
        <section class="receipt" aria-label="Receipt">
            <For
                each=move || [day_receipt.get()]
                key=|day_receipt| day_receipt.heading.clone()
                children=print
            />
        </section>
    }
    .into_any()
}

pub struct Bar {
    pub name: String,
    /// From 0 to 1.
    pub length: f64,
    pub figure: String,
    pub is_bad: bool,
}

pub fn bars(rows: Vec<Bar>) -> AnyView {
    let row = |Bar { name, length, figure, is_bad }| {
        let width = format!("{:.1}%", length.clamp(0.0, 1.0) * 100.0);
        view! {
            <div data-term=term(&name) class:cost=is_bad>
                <dt>{name.clone()}</dt>
                <dd>
                    <span class="meter">
                        <i style:width=width />
                    </span>
                    <span>{figure}</span>
                </dd>
            </div>
        }
    };
    view! { <dl class="bars">{rows.into_iter().map(row).collect_view()}</dl> }.into_any()
}

/// A heading, bars and remarks for the end screen.
pub fn summary(heading: &'static str, rows: Vec<Bar>, remarks: String) -> AnyView {
    view! {
        <div class="accounts">
            <h3>{heading}</h3>
            {bars(rows)}
            <p class="aside">{remarks}</p>
        </div>
    }
    .into_any()
}

/// For the end screen: each thing that the goal demands, marked as met or not.
pub fn conditions(conditions: Vec<Condition>) -> AnyView {
    let item = |Condition { demand, outcome, is_met }| {
        let (symbol, verdict) = if is_met { ("check", ": met.") } else { ("close", ": not met.") };
        view! {
            <li class:unmet=!is_met>
                {icon(symbol)} <p>
                    <b>{demand + verdict}</b>
                    " "
                    {outcome}
                </p>
            </li>
        }
    };
    let items = conditions.into_iter().map(item).collect_view();
    view! {
        <ul class="conditions" aria-label="Goal">
            {items}
        </ul>
    }
    .into_any()
}

/// Bars for income and costs, all on one scale.
pub fn money_bars(currency: Currency, lines: &[(&str, Money)]) -> Vec<Bar> {
    let largest = lines.iter().fold(0.01, |most, (_, amount)| amount.dollars().abs().max(most));
    let bar = |&(name, amount): &(&str, Money)| Bar {
        name: name.into(),
        length: amount.dollars().abs() / largest,
        figure: currency.of(amount).to_string(),
        is_bad: amount <= Money::ZERO,
    };
    lines.iter().map(bar).collect()
}

/// Bars for the parts of a score, each given as a name, a weight and a mark from 0 to 1. The
/// printed figures add up to the score.
pub fn mark_bars(end: GameStatus, marks: &[(&str, f64, f64)]) -> Vec<Bar> {
    let bar = |(&(name, weight, mark), part): (&(&str, f64, f64), f64)| Bar {
        name: name.into(),
        length: mark,
        figure: format!("{part:.3} of {weight:.3}"),
        is_bad: mark < 0.5,
    };
    marks.iter().zip(end.printed_parts(marks)).map(bar).collect()
}
