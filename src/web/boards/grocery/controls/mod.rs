//! The chosen product's panel. Each lever has a tab, with the chart that helps to set it.

mod order;
mod parts;
mod place;
mod price;
mod rule;

use leptos::prelude::*;

use super::desk::Desk;
use crate::sim::Zone;
use crate::sim::grocery::{Item, Lever, Shop};
use crate::sim::wording::count;
use crate::web::boards::common::floor::{chosen_heading, close_while_loading, product_controls};
use crate::web::browser::dom::focus_soon;
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::{flag, icon, keyed};

struct Tab {
    name: &'static str,
    symbol: &'static str,
    lever: Lever,
    content: fn(Desk, usize) -> AnyView,
}

const TABS: [Tab; 4] = [
    Tab { name: "Order", symbol: "van", lever: Lever::Restock, content: order::tab },
    Tab { name: "Rule", symbol: "repeat", lever: Lever::Restock, content: rule::tab },
    Tab { name: "Price", symbol: "tag", lever: Lever::Price, content: price::tab },
    Tab { name: "Move", symbol: "move", lever: Lever::Place, content: place::tab },
];

/// The place in [`TABS`] of the tab that is showing.
type ShownTab = RwSignal<Option<usize>>;

pub fn controls(desk: Desk) -> AnyView {
    // The tab stays as it is from one product to the next, so that all can be priced in a row.
    let shown = RwSignal::new(None);
    let close = close_while_loading(desk.floor);
    product_controls(desk.floor, move |selected| {
        selected.map(|id| lazy(close, load, move |draw| draw(desk, id, shown))).into_any()
    })
}

in_part!(
    grocery_controls,
    pub fn load() -> fn(Desk, usize, ShownTab) -> AnyView {
        chosen
    }
);

fn chosen(desk: Desk, id: usize, shown: ShownTab) -> AnyView {
    let tabs = move || (0..TABS.len()).filter(move |tab| desk.board.allows(TABS[*tab].lever));
    shown.update(|tab| *tab = tab.or(tabs().next()));
    let tab_button = move |tab: usize| {
        view! {
            <button
                aria-pressed=move || flag(shown.get() == Some(tab))
                on:click=move |_| shown.set(Some(tab))
            >
                {icon(TABS[tab].symbol)}
                {TABS[tab].name}
            </button>
        }
    };
    let name = desk.shop.read_untracked().name(id);
    let about = Signal::derive(move || desk.shop.with(|shop| about(shop, shop.item(id))));
    let content = move || shown.get_untracked().map(|tab| (TABS[tab].content)(desk, id)).into_any();
    view! {
        {chosen_heading(desk.floor, name, about, next_product(desk, id))}
        <div class="tabs" role="group" aria-label="What to decide">
            {tabs().map(tab_button).collect_view()}
        </div>
        {keyed(move || shown.get().unwrap_or(0) as u64, content)}
    }
    .into_any()
}

/// Goes through the products in the order in which they stand on the floor.
fn next_product(desk: Desk, id: usize) -> AnyView {
    let go_on = move |_| {
        let in_order: Vec<usize> = Zone::ALL
            .into_iter()
            .flat_map(|zone| untrack(|| desk.board.products_in(zone)))
            .collect();
        let next = in_order.iter().cycle().skip_while(|other| **other != id).nth(1);
        desk.floor.selected.set(next.copied());
        focus_soon(".next-product");
    };
    let is_alone = desk.shop.read_untracked().shelves.len() == 1;
    view! {
        <button class="quiet next-product" aria-label="Next product" hidden=is_alone on:click=go_on>
            {icon("next")}
        </button>
    }
    .into_any()
}

fn about(shop: &Shop, item: Item<'_>) -> String {
    let keeps = item
        .product
        .shelf_life
        .map_or("never expires".into(), |days| format!("fresh for {}", count(days, "day")));
    let comes = match item.product.lead_time {
        0 => "comes at once".into(),
        days => format!("comes in {}", count(days, "day")),
    };
    format!("Costs {} · {keeps} · {comes}", shop.amount(shop.unit_cost(item, shop.today())))
}
