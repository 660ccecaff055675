//! A double click or a double tap makes one move.
//!
//! After a move the controls change, so the second press would land on whatever came under it.

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{Element, MouseEvent};

use super::play::Play;
use super::widgets::media_matches;

const LONGEST_GAP_MS: f64 = 400.0;
const FARTHEST_PX: i32 = 24;
/// Players press these quickly on purpose.
const REPEATED: &str = ".repeats, .pad button";
/// A finger taps this quickly to let days pass.
const REPEATED_BY_TOUCH: &str = ".next";

struct Click {
    event: MouseEvent,
    button: Option<Element>,
    /// The game's revision before the click.
    revision: u32,
}

pub fn ignore_second_presses(play: Play) {
    let mut last: Option<Click> = None;
    let on_click = Closure::<dyn FnMut(MouseEvent)>::new(move |event: MouseEvent| {
        let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
        let button = target.and_then(|target| target.closest("button").ok()?);
        let click = Click { event, button, revision: play.revision() };
        if last.as_ref().is_some_and(|first| click.doubles(first)) {
            click.event.prevent_default();
            click.event.stop_immediate_propagation();
        }
        last = Some(click);
    });
    let listener = on_click.into_js_value();
    _ = window().add_event_listener_with_callback_and_bool("click", listener.unchecked_ref(), true);
}

impl Click {
    fn doubles(&self, first: &Self) -> bool {
        let (this, that) = (&self.event, &first.event);
        let is_again_on = |selector| {
            self.button == first.button
                && self.button.as_ref().is_some_and(|button| button.matches(selector) == Ok(true))
        };
        // A click from the keyboard has a count of 0.
        if self.revision == first.revision || this.detail() == 0 || is_again_on(REPEATED) {
            return false;
        }
        // The browser counts a mouse's clicks by the user's own setting. Safari counts no taps.
        if js_sys::Reflect::get(this, &"pointerType".into()).is_ok_and(|kind| kind == "mouse")
            && !media_matches("(pointer: coarse)")
        {
            return this.detail() == 2;
        }
        let distance = (this.client_x() - that.client_x())
            .abs()
            .max((this.client_y() - that.client_y()).abs());
        this.time_stamp() - that.time_stamp() < LONGEST_GAP_MS
            && distance <= FARTHEST_PX
            && !is_again_on(REPEATED_BY_TOUCH)
    }
}
