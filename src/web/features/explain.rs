//! A tap on a figure says what it is.

use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent};

use crate::web::logic::glossary::look_up;

/// The browser closes a popover on Escape, and on a tap anywhere else.
#[component]
pub fn Explainer() -> impl IntoView {
    let (bubble, shown) = (NodeRef::<Div>::new(), RwSignal::new(("", "")));
    let explain = move |event: MouseEvent| {
        let target: Element = event.target()?.dyn_into().ok()?;
        // A tap on a control has a job already.
        let figure = target
            .closest("[data-term]")
            .ok()?
            .filter(|_| target.closest("button, a, input").is_ok_and(|it| it.is_none()))?;
        let (term, bubble) =
            (look_up(&figure.get_attribute("data-term")?)?, bubble.get_untracked()?);
        let is_low = f64::from(event.client_y()) > window().inner_height().ok()?.as_f64()? / 2.0;
        let place = format!("--x:{}px;--y:{}px", event.client_x(), event.client_y());
        shown.set((term.name, term.meaning));
        bubble.set_attribute("style", &place).ok()?;
        bubble.toggle_attribute_with_force("data-above", is_low).ok()?;
        bubble.show_popover().ok()
    };
    window_event_listener(leptos::ev::click, move |event| _ = explain(event));
    window_event_listener(leptos::ev::scroll, move |_| {
        _ = bubble.get_untracked().map(|it| it.hide_popover())
    });
    view! {
        <div node_ref=bubble class="meaning" popover="auto" aria-live="polite">
            <b>{move || shown.get().0}</b>
            " "
            {move || shown.get().1}
        </div>
    }
}
