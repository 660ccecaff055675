//! Where the focus and the page go when a game ends or the next one begins.

use leptos::prelude::{document, window};

use crate::web::browser::dom::focus_soon;
use crate::web::browser::location::is_embedded;

pub fn draw_attention_to(heading: &str) {
    // An embed that took the focus would scroll the article to itself.
    if !is_embedded() || document().has_focus() == Ok(true) {
        focus_soon(heading);
    }
    // The focus brings only the heading into view, which can leave the buttons under the dock.
    if !is_embedded() {
        window().scroll_to_with_x_and_y(0.0, 0.0);
    }
}

pub fn then_play(start: &dyn Fn()) {
    start();
    focus_soon("#lesson-title, .counter :is(input, button), .dock .next");
    window().scroll_to_with_x_and_y(0.0, 0.0);
}
