//! One product: its lots as they age, and what is to be done with it today.

use leptos::prelude::*;

use super::choice::Choice;
use crate::sim::perishables::{Decisions, Lot, MAX_DISCOUNT, MAX_ORDER, Perishables};
use crate::web::boards::common::pictures::picture_for;
use crate::web::ui::stepper::stepper;
use crate::web::ui::widgets::{art, flag, icon};

const MAX_LOTS_SHOWN: usize = 5;

#[component]
pub fn Row(shop: Memo<Perishables>, draft: RwSignal<Decisions>, product: usize) -> impl IntoView {
    let facts = shop.read_untracked().range.products[product].clone();
    let (name, shelf_life) = (facts.name, facts.shelf_life);
    let choice = Memo::new(move |_| Choice::of(&draft.read(), product));
    let change = move |edit: &dyn Fn(&mut Choice)| {
        let mut changed = choice.get_untracked();
        edit(&mut changed);
        changed.write_into(&mut draft.write(), product);
    };
    let is_empty = move || shop.read().shelves[product].lots.is_empty();
    let lots = move || {
        let (shelf, choice) = (shop.read().shelves[product].clone(), choice.get());
        let held = shelf.lots.iter().enumerate().take(MAX_LOTS_SHOWN).map(|(place, held)| {
            let class = match held.days_left {
                _ if place == 0 && choice.removes => "lot removed",
                ..=2 => "lot stale",
                _ => "lot",
            };
            lot(*held, class, shelf_life)
        });
        let more = shelf
            .lots
            .len()
            .checked_sub(MAX_LOTS_SHOWN)
            .filter(|more| *more > 0)
            .map(|more| format!("+{more}"));
        let ordered = (choice.order > 0).then(|| {
            lot(Lot { units: choice.order, days_left: shelf_life }, "lot ordered", shelf_life)
        });
        (
            held.collect_view(),
            more,
            ordered,
            (shelf.lots.is_empty() && choice.order == 0).then_some("Empty"),
        )
    };
    let outlook = Memo::new(move |_| shop.read().outlook(&draft.read(), product));
    let is_short = move || shop.read().leaves_short(&draft.read(), product);
    // A hint may choose a discount between the usual ones.
    let tiers = move || {
        let chosen = choice.get().discount;
        (0..=MAX_DISCOUNT).filter(move |percent| percent % 10 == 0 || *percent == chosen)
    };
    let tier = move |percent: u32| {
        let label = if percent == 0 { "Full price".into() } else { format!("{percent}% off") };
        view! {
            <option
                value=percent.to_string()
                prop:selected=move || choice.get().discount == percent
            >
                {label}
            </option>
        }
    };
    view! {
        <li data-product=product.to_string()>
            <span class="goods">{art("picture", &picture_for(name))}</span>
            <div class="about">
                <h2>{name}</h2>
                <p class="aside">{format!("{}, costs {}", facts.price, facts.cost)}</p>
            </div>
            <div class="stocked">
                <p class="lots" data-term="Stock by age">
                    {lots}
                </p>
                <p class="aside" class:loss=is_short>
                    {move || is_short().then(|| icon("warning"))}
                    {move || {
                        outlook
                            .with(|(stock, demand)| {
                                format!(" {stock} in stock, about {demand:.0} wanted")
                            })
                    }}
                </p>
            </div>
            <div class="decide">
                {stepper(
                    format!("Order of {name}"),
                    MAX_ORDER,
                    move || choice.get().order,
                    move |order| change(&|choice| choice.order = order),
                )}
                <select
                    aria-label=format!("Discount on {name}")
                    on:change=move |event| change(
                        &|choice| choice.discount = event_target_value(&event).parse().unwrap_or(0),
                    )
                >
                    <For each=tiers key=|percent| *percent children=tier />
                </select>
                <button
                    aria-label=format!("Throw out the oldest {name}")
                    aria-pressed=move || flag(choice.get().removes)
                    aria-disabled=move || flag(is_empty())
                    on:click=move |_| change(
                        &|choice| choice.removes = !choice.removes && !untrack(is_empty),
                    )
                >
                    {icon("bin")}
                </button>
            </div>
        </li>
    }
}

/// One lot. Its fill shows how much of its shelf life is left.
fn lot(Lot { units, days_left }: Lot, class: &'static str, shelf_life: u32) -> impl IntoView {
    let life = format!("--life:{}%", 100 * days_left / shelf_life);
    view! {
        <span class=class style=life>
            <b>{units.to_string()}</b>
            {format!(" · {days_left}d ")}
        </span>
    }
}
