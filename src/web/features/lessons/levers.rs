//! The controls of one product in a lesson.

use leptos::prelude::*;

use super::sitting::Sitting;
use crate::analysis::lesson::{Control, Dial, Scale, economic_order};
use crate::sim::grocery::{Change, Demand, Item, Outlook, Shop};
use crate::sim::wording::count;
use crate::sim::{Cents, Money};
use crate::web::ui::stepper::{Steps, stepper_of};
use crate::web::ui::widgets::flag;

/// A slider with a number beside it. `name` is for screen readers, where the label is not enough.
pub fn slider(
    dial: &Dial,
    name: String,
    get: impl Fn() -> u32 + Copy + Send + Sync + 'static,
    set: impl Fn(u32) + Copy + 'static,
) -> AnyView {
    let has_cents = matches!(dial.scale, Scale::Cents(_));
    let steps = Steps { least: dial.least, most: dial.most, stride: dial.step, has_cents };
    let shown = dial.clone();
    view! {
        <div class="dial">
            <p>{dial.label.clone()}</p>
            <input
                type="range"
                aria-label=format!("Slider: {name}")
                aria-valuetext=move || shown.show(get())
                min=dial.least
                max=dial.most
                step=dial.step
                prop:value=move || get().to_string()
                on:input=move |event| _ = event_target_value(&event).parse().map(set)
            />
            {stepper_of(name.clone(), steps, get, set)}
        </div>
    }
    .into_any()
}

pub fn lever(sitting: Sitting, control: Control, id: usize) -> AnyView {
    let shop = sitting.board.view;
    let follow = move |value| {
        let decisions =
            shop.with_untracked(|shop| sitting.idea().follow(shop, shop.item(id), value));
        sitting.plan(id, decisions.0.into_iter().map(|decision| decision.change));
    };
    let rule = move || sitting.intent(id).rule.flatten().or(shop.read().shelves[id].rule);
    let value = Signal::derive(move || match control {
        Control::Order => sitting.intent(id).order,
        Control::OrderSize => rule().map_or(0, |rule| rule.order_up_to),
        Control::ReorderPoint => rule().map_or(0, |rule| rule.reorder_point),
        _ => sitting.intent(id).price.unwrap_or(shop.read().shelves[id].price).0,
    });
    if control == Control::Markdown {
        return sale_prices(sitting, id, value);
    }
    let typed = RwSignal::new(None);
    let set = move |number: u32| {
        match control {
            Control::Order => sitting.plan(id, (number > 0).then_some(Change::Order(number))),
            _ => follow(number),
        }
        typed.set(Some((number, value.get_untracked())));
    };
    // An order size is rounded to whole days, but a number must not change while it is being typed.
    let shown = move || {
        let value = value.get();
        typed.get().filter(|(_, meant)| *meant == value).map_or(value, |(number, _)| number)
    };
    let (dial, name) = shop.with_untracked(|shop| {
        let dial = match control {
            Control::Order => Dial::for_orders(shop.item(id)),
            _ => sitting.idea().dial(shop, shop.item(id)),
        };
        let name = format!("{}: {}", dial.label, shop.name(id));
        (dial, name)
    });
    let effect = move || shop.with(|shop| effect(control, shop, shop.item(id), value.get()));
    view! {
        {slider(&dial, name, shown, set)}
        <p class="aside effect">{effect}</p>
    }
    .into_any()
}

/// What the lever will do at this value.
fn effect(
    control: Control,
    shop: &Shop,
    item @ Item { product, .. }: Item<'_>,
    value: u32,
) -> String {
    let days = match product.demand {
        Outlook::Known(demand) => (10.0 * f64::from(value) / demand.mean).round() / 10.0,
        Outlook::Hidden(_) => 0.0,
    };
    let days = format!("{days} {}", if days == 1.0 { "day" } else { "days" });
    let cost = shop.amount(product.cost_price.times(value.into()));
    match control {
        Control::Order if value == 0 => "Nothing is ordered.".into(),
        Control::Order if product.lead_time >= shop.days_left() => {
            format!("Costs {cost}, and comes too late to sell. You get it back at the end.")
        }
        Control::Order if product.lead_time > 0 => {
            format!("Costs {cost} now, and comes on day {}.", shop.today() + product.lead_time)
        }
        Control::Order => format!("Costs {cost}, and comes this morning."),
        Control::OrderSize => format!("Each order is {value} units, and lasts {days}."),
        Control::ReorderPoint => {
            format!(
                "You reorder when {value} are left, which lasts {days} on average. Each order is about {:.0} units.",
                economic_order(shop, item)
            )
        }
        _ => format!(
            "Each sale will earn {}.",
            shop.amount(Money::from(Cents(value)) - product.cost_price.into())
        ),
    }
}

fn sale_prices(sitting: Sitting, id: usize, chosen: Signal<u32>) -> AnyView {
    let shop = sitting.board.view;
    let product = shop.read_untracked().item(id).product.clone();
    let tile = |price: Cents| {
        let now = move || shop.read().shelves[id].price;
        let rise = product.price_rise(price);
        let wanted = match product.demand {
            Outlook::Known(it) => {
                format!("{:.0} a day", it.mean * Demand::price_effect(it.elasticity, rise))
            }
            Outlook::Hidden(_) => String::new(),
        };
        let choose = move |_| {
            if price <= untrack(now) {
                sitting.plan(id, (price < untrack(now)).then_some(Change::Price(price)));
            }
        };
        view! {
            <button
                class="tile"
                aria-pressed=move || flag(chosen.get() == price.0)
                aria-disabled=move || flag(price > now())
                on:click=choose
            >
                <b>
                    {if rise < 0.0 {
                        format!("{:.0}% off", -100.0 * rise)
                    } else {
                        "Full price".into()
                    }}
                </b>
                <span>{shop.read_untracked().amount(price)}</span>
                <span>
                    {move || if price > now() { "cannot go up".into() } else { wanted.clone() }}
                </span>
            </button>
        }
    };
    let prices = [product.list_price].into_iter().chain(product.sale_prices.iter().copied());
    let deadline = move || {
        let days = count(shop.read().days_left(), "day");
        format!("You have {days} left, including today. You lose the cost of what you do not sell.")
    };
    view! {
        <p class="aside">{deadline}</p>
        <div class="tiles" role="group" aria-label="Today's price">
            {prices.map(tile).collect_view()}
        </div>
    }
    .into_any()
}
