//! Finding elements, moving the focus, and asking about the window.

use std::cell::Cell;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Whether the stylesheet lays the page out in one column.
pub fn is_narrow() -> bool {
    media_matches("(max-width: 899px)")
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

thread_local! {
    /// What was to have the focus, but is in a part of the page that is still loading.
    static AWAITED: Cell<Option<String>> = const { Cell::new(None) };
}

/// Moves the focus once the changes just made have been drawn.
pub fn focus_soon(selector: impl Into<String>) {
    let selector = selector.into();
    request_animation_frame(move || match find(&selector) {
        Some(element) => _ = element.focus(),
        None => AWAITED.set(find(".stand-in").map(|_| selector)),
    });
}

pub fn focus_awaited() {
    AWAITED.take().into_iter().for_each(focus_soon);
}

/// Whether the page is inside another.
pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

/// Replaces the rules of the board that was on screen before.
pub fn set_board_style(rules: &str) {
    if let Some(style) = find("#board-style") {
        style.set_text_content(Some(rules));
    }
}
