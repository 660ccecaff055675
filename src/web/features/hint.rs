//! The bubble that shows a hint.

use leptos::prelude::*;

use crate::analysis::Hint;
use crate::web::browser::dom::focus_soon;
use crate::web::state::{use_hints, use_play};
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::{icon, with_unbroken_amounts};

#[component]
pub fn HintBubble() -> impl IntoView {
    let hints = use_hints();
    let bubble = |hint: Hint| lazy(None, load_bubble, move |draw| draw(hint.clone()));
    view! {
        <div aria-live="polite">
            {move || hints.is_thinking().then(|| view! { <p class="hint">"Thinking…"</p> })}
            {move || hints.shown().map(bubble)}
        </div>
    }
}

in_part!(
    rest,
    fn load_bubble() -> fn(Hint) -> AnyView {
        bubble
    }
);

fn bubble(Hint { action, order, reason, .. }: Hint) -> AnyView {
    let (play, hints) = (use_play(), use_hints());
    // The board shows the rest of a long list.
    let is_long = order.len() > 120;
    let take = move |_| {
        _ = play.step(&action);
        focus_soon(".dock .ask-hint");
    };
    let close = move |_| {
        hints.dismiss();
        focus_soon(".dock .ask-hint");
    };
    let decline = move |_| {
        hints.decline();
        focus_soon(".dock .ask-hint");
    };
    view! {
        <div class="hint">
            <div class="panel-head">
                {icon("bulb")}<b class:long=move || is_long && hints.is_filled_in()>{order}</b>
                <button class="quiet" aria-label="Close" on:click=close>
                    {icon("close")}
                </button>
            </div>
            <p>{with_unbroken_amounts(&reason)}</p>
            <p class="aside" hidden=move || !hints.is_filled_in()>
                "It is filled in on the board as your plan. Close this to change it."
            </p>
            <div class="end-buttons">
                <button class="vanishes" hidden=move || !hints.is_filled_in() on:click=decline>
                    "No, thanks"
                </button>
                <button class="primary" on:click=take>
                    "Do it"
                </button>
            </div>
        </div>
    }
    .into_any()
}
