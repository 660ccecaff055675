//! A product's card, and the panel that opens when it is picked.

use leptos::prelude::*;

use super::drag::Drag;
use super::whole::Floor;
use crate::web::boards::common::pictures::picture_for;
use crate::web::browser::dom::{find, focus_soon, is_narrow};
use crate::web::logic::glossary::term;
use crate::web::ui::lazy::Close;
use crate::web::ui::widgets::{art, flag, icon, keyed};

pub fn card_selector(id: usize) -> String {
    format!("[data-product=\"{id}\"]")
}

/// `condition` is a word for the stylesheet, and `details` are the simulator's own figures.
pub fn card(
    floor: Floor,
    id: usize,
    name: String,
    condition: Signal<&'static str>,
    details: AnyView,
) -> AnyView {
    let Floor { drag, selected, show_controls } = floor;
    let select = move |_| {
        if drag.take_swallowed_click() {
            return;
        }
        selected.set(Some(id));
        show_controls.run(());
        focus_soon("#chosen-product");
        if let Some(card) = find(&card_selector(id)).filter(|_| is_narrow()) {
            // The controls are about to cover the lower part of the screen.
            request_animation_frame(move || {
                let options = web_sys::ScrollIntoViewOptions::new();
                options.set_block(web_sys::ScrollLogicalPosition::Nearest);
                card.scroll_into_view_with_scroll_into_view_options(&options);
            });
        }
    };
    view! {
        <button
            class="card"
            class:lifted=move || drag.product() == Some(id)
            class:under-pointer=move || drag.spot().is_some_and(|spot| spot.product == Some(id))
            data-product=id.to_string()
            data-condition=condition
            aria-pressed=move || flag(selected.get() == Some(id))
            on:click=select
            on:pointerdown=move |event| drag.press(id, &event)
            on:pointerenter=move |event| Drag::approach(&event)
            on:contextmenu=move |event| drag.hold_menu_back(&event)
        >
            <span class="goods">{art("picture", &picture_for(&name))}</span>
            <span class="name" title=name.clone()>
                {name.clone()}
            </span>
            {details}
        </button>
    }
    .into_any()
}

/// A figure on a card. `meaning` follows it, for screen readers.
pub fn fact(
    symbol: &str,
    title: &'static str,
    figure: Signal<String>,
    meaning: &'static str,
) -> AnyView {
    view! {
        <span title=title data-term=term(title)>
            {icon(symbol)}
            " "
            {figure}
            <span class="unseen">{meaning}</span>
        </span>
    }
    .into_any()
}

/// The side panel. `content` gets the product that is picked, if any.
pub fn product_controls(
    floor: Floor,
    content: impl Fn(Option<usize>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let selected = floor.selected;
    let close_on_escape = move |event: leptos::ev::KeyboardEvent| {
        if event.key() == "Escape" {
            close_controls(floor);
        }
    };
    view! {
        <section
            class="side-panel controls"
            class:open=move || selected.get().is_some()
            aria-label="Actions"
            on:keydown=close_on_escape
        >
            {keyed(
                move || selected.get().map_or(u64::MAX, |id| id as u64),
                move || content(selected.get_untracked()),
            )}
        </section>
    }
    .into_any()
}

/// The top of the panel. `buttons` come before its Close button.
pub fn chosen_heading(
    floor: Floor,
    name: String,
    about: Signal<String>,
    buttons: AnyView,
) -> AnyView {
    view! {
        <div class="panel-head">
            {art("picture", &picture_for(&name))} <div>
                <h2 id="chosen-product" tabindex="-1">
                    {name.clone()}
                </h2>
                <p class="aside">{about}</p>
            </div> {buttons}
            <button class="quiet" aria-label="Close" on:click=move |_| close_controls(floor)>
                {icon("close")}
            </button>
        </div>
    }
    .into_any()
}

/// For a product's controls that are still loading.
pub fn close_while_loading(floor: Floor) -> Option<Close> {
    Some(Close::Content(Callback::new(move |()| close_controls(floor))))
}

pub fn close_controls(floor: Floor) {
    if let Some(id) = floor.selected.write().take() {
        focus_soon(card_selector(id));
    }
}
