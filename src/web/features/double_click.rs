//! A double click, a double tap or a double Enter makes one move.
//!
//! After a move the controls change, so the second press would land on whatever came under it.

use std::cell::RefCell;

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{Element, KeyboardEvent, MouseEvent, UiEvent};

use crate::web::browser::dom::media_matches;
use crate::web::state::Play;

const LONGEST_GAP_MS: f64 = 400.0;
const FARTHEST_PX: i32 = 24;
/// Players press these repeatedly on purpose, and one extra press costs little.
const REPEATED: &str = ".repeats, .pad button";

/// These go away or are covered when pressed, though they make no move.
const VANISHING: &str = ".vanishes, [data-embed] .card";

thread_local! {
    static LAST: RefCell<Option<Press>> = const { RefCell::new(None) };
}

struct Press {
    event: UiEvent,
    /// The game's revision before the press.
    revision: u32,
    /// How many presses came quickly before it, in the same place.
    quick_before: u32,
}

pub fn ignore_second_presses(play: Play) {
    let on_press = Closure::<dyn Fn(UiEvent)>::new(move |event: UiEvent| {
        if event
            .dyn_ref::<KeyboardEvent>()
            .is_some_and(|key| key.key() != "Enter" || !is_on(key, "input"))
        {
            return;
        }
        let mut press = Press { event, revision: play.game.revision(), quick_before: 0 };
        if let Some(last) = LAST.take().filter(|last| press.follows(last)) {
            press.quick_before = last.quick_before + 1;
            // Someone who keeps tapping Next day wants several days to pass.
            let is_hurrying = press.quick_before > 1
                && is_on(&press.event, ".next")
                && is_on(&last.event, ".next");
            let is_repeat = is_on(&press.event, REPEATED) && is_on(&last.event, REPEATED);
            let has_vanished = press.quick_before == 1 && is_on(&last.event, VANISHING);
            if has_vanished || press.revision != last.revision && !is_hurrying && !is_repeat {
                press.event.prevent_default();
                press.event.stop_immediate_propagation();
            }
        }
        LAST.set(Some(press));
    });
    let listener = on_press.into_js_value();
    for kind in ["click", "keydown"] {
        _ = window().add_event_listener_with_callback_and_bool(
            kind,
            listener.unchecked_ref(),
            true,
        );
    }
}

/// Called when a script uses the game, so that its next press never counts as a double click.
pub fn forget_last_press() {
    LAST.take();
}

impl Press {
    fn follows(&self, last: &Self) -> bool {
        let is_soon = self.event.time_stamp() - last.event.time_stamp() < LONGEST_GAP_MS;
        let (Some(this), Some(that)) =
            (self.event.dyn_ref::<MouseEvent>(), last.event.dyn_ref::<MouseEvent>())
        else {
            return is_soon && self.event.type_() == last.event.type_();
        };
        // Browsers count mouse clicks by the user's own setting, but Safari does not count taps.
        let pointer = js_sys::Reflect::get(this, &"pointerType".into()).unwrap_or_default();
        if pointer != "touch" && !media_matches("(pointer: coarse)") {
            return this.detail() > 1;
        }
        let (across, down) = (this.client_x() - that.client_x(), this.client_y() - that.client_y());
        // A click from the keyboard has a count of 0.
        is_soon && this.detail() > 0 && across.abs().max(down.abs()) <= FARTHEST_PX
    }
}

fn is_on(event: &UiEvent, selector: &str) -> bool {
    let target = event.target().and_then(|target| target.dyn_into::<Element>().ok());
    target.is_some_and(|target| target.closest(selector).is_ok_and(|found| found.is_some()))
}
