//! Dragging a card to a zone. Pointer events serve mouse, pen and finger; HTML's own
//! drag-and-drop does not work by touch.

use std::time::Duration;

use leptos::ev::{self, PointerEvent};
use leptos::prelude::*;
use web_sys::{Event, HtmlElement};

use crate::sim::Zone;
use crate::web::boards::common::pictures::picture_for;
use crate::web::ui::widgets::art;

/// How long a finger rests on a card to pick it up. A shorter touch is a tap or a swipe.
const HOLD: Duration = Duration::from_millis(300);
/// How far, in pixels, a pointer may move and still count as resting.
const SLACK: i32 = 8;
/// Within this many pixels of the window's top or bottom, a drag scrolls the page.
const SCROLL_EDGE: f64 = 56.0;

/// What moving a product means in one simulator.
pub trait Mover: Send + Sync {
    fn name(&self, product: usize) -> String;

    fn can_lift(&self, product: usize) -> bool;

    /// What a drop would do, or why it cannot be made. `None` if the product is there already.
    fn offer(&self, product: usize, spot: Spot) -> Option<Result<String, String>>;

    /// Makes the move, or says why not. It is called only where there is an offer.
    fn drop_at(&self, product: usize, spot: Spot);
}

/// Where a card could be dropped.
#[derive(Clone, Copy, PartialEq)]
pub struct Spot {
    pub zone: Zone,
    /// The card that is there, if any.
    pub product: Option<usize>,
}

#[derive(Clone, Copy)]
pub struct Drag {
    mover: StoredValue<Box<dyn Mover>>,
    press: StoredValue<Option<Press>>,
    carried: RwSignal<Option<usize>>,
    pointer: RwSignal<(i32, i32)>,
    spot: RwSignal<Option<Spot>>,
    /// The click that follows a drag must not select the card.
    swallows_click: StoredValue<bool>,
    timers: StoredValue<(Option<TimeoutHandle>, Option<IntervalHandle>)>,
}

/// A pointer that is down on a card.
#[derive(Clone, Copy)]
struct Press {
    product: usize,
    pointer_id: i32,
    origin: (i32, i32),
    is_finger: bool,
}

impl Drag {
    pub fn new(mover: impl Mover + 'static) -> Self {
        let drag = Self {
            mover: StoredValue::new(Box::new(mover)),
            press: StoredValue::new(None),
            carried: RwSignal::new(None),
            pointer: RwSignal::new((0, 0)),
            spot: RwSignal::new(None),
            swallows_click: StoredValue::new(false),
            timers: StoredValue::new((None, None)),
        };
        let listeners = [
            window_event_listener(ev::pointermove, move |event| drag.follow(&event)),
            window_event_listener(ev::pointerup, move |event| drag.release(&event)),
            window_event_listener(ev::pointercancel, move |_| drag.cancel()),
            window_event_listener(ev::keydown, move |event| {
                drag.swallows_click.set_value(false);
                if event.key() == "Escape" {
                    drag.swallows_click.set_value(drag.carried.get_untracked().is_some());
                    drag.cancel();
                }
            }),
        ];
        on_cleanup(move || {
            listeners.into_iter().for_each(WindowListenerHandle::remove);
            drag.stop_timers();
        });
        drag
    }

    /// The product being carried.
    pub fn product(self) -> Option<usize> {
        self.carried.get()
    }

    /// What the carried product is over.
    pub fn spot(self) -> Option<Spot> {
        self.spot.get()
    }

    /// What a drop in `zone` would do: at the pointer if that is there, or else on no card.
    pub fn offer(self, zone: Zone) -> Option<Result<String, String>> {
        let product = self.product()?;
        let spot =
            self.spot().filter(|spot| spot.zone == zone).unwrap_or(Spot { zone, product: None });
        self.mover.read_value().offer(product, spot)
    }

    pub fn take_swallowed_click(self) -> bool {
        std::mem::take(&mut *self.swallows_click.write_value())
    }

    /// Marks the card when a pen hovers over it, so that the pen's touch drags and does not scroll.
    pub fn approach(event: &PointerEvent) {
        let card: HtmlElement = event_target(event);
        _ = card.toggle_attribute_with_force("data-pen", event.pointer_type() == "pen");
    }

    pub fn press(self, product: usize, event: &PointerEvent) {
        self.cancel();
        self.swallows_click.set_value(false);
        let can_move = untrack(|| self.mover.read_value().can_lift(product));
        if event.button() != 0 || !event.is_primary() || !can_move {
            return;
        }
        let (origin, is_finger) =
            ((event.client_x(), event.client_y()), event.pointer_type() == "touch");
        self.press.set_value(Some(Press {
            product,
            pointer_id: event.pointer_id(),
            origin,
            is_finger,
        }));
        self.pointer.set(origin);
        if is_finger {
            self.timers.write_value().0 =
                set_timeout_with_handle(move || self.lift(product), HOLD).ok();
        }
    }

    pub fn hold_page_still(self, touch_move: &Event) {
        let is_pen = self.press.get_value().is_some_and(|press| !press.is_finger);
        if is_pen || self.carried.get_untracked().is_some() {
            touch_move.prevent_default();
        }
    }

    /// Stops a long press from opening the browser's context menu.
    pub fn hold_menu_back(self, context_menu: &Event) {
        if self.press.get_value().is_some() {
            context_menu.prevent_default();
        }
    }

    fn own_press(self, event: &PointerEvent) -> Option<Press> {
        self.press.get_value().filter(|press| press.pointer_id == event.pointer_id())
    }

    fn follow(self, event: &PointerEvent) {
        let Some(press) = self.own_press(event) else { return };
        let (x, y) = (event.client_x(), event.client_y());
        self.pointer.set((x, y));
        let has_strayed = (x - press.origin.0).abs().max((y - press.origin.1).abs()) > SLACK;
        match self.carried.get_untracked() {
            Some(_) => self.aim(),
            None if has_strayed && press.is_finger => self.cancel(),
            None if has_strayed => self.lift(press.product),
            None => {}
        }
    }

    fn lift(self, product: usize) {
        self.carried.set(Some(product));
        self.aim();
        let scroll = move || self.scroll_at_edge();
        self.timers.write_value().1 =
            set_interval_with_handle(scroll, Duration::from_millis(16)).ok();
    }

    fn aim(self) {
        let (x, y) = self.pointer.get_untracked();
        let under_pointer = document().element_from_point(x as f32, y as f32);
        let number = |name: &str| -> Option<u16> {
            let marked = under_pointer.as_ref()?.closest(&format!("[{name}]")).ok()??;
            marked.get_attribute(name)?.parse().ok()
        };
        let zone = number("data-zone").and_then(|number| Zone::from_number(number.into()));
        let spot = zone.map(|zone| Spot { zone, product: number("data-product").map(usize::from) });
        if spot != self.spot.get_untracked() {
            self.spot.set(spot);
        }
    }

    fn scroll_at_edge(self) {
        let y = f64::from(self.pointer.get_untracked().1);
        let height =
            window().inner_height().ok().and_then(|height| height.as_f64()).unwrap_or(f64::MAX);
        let depth = (y - (height - SCROLL_EDGE)).max(0.0) + (y - SCROLL_EDGE).min(0.0);
        if depth != 0.0 {
            window().scroll_by_with_x_and_y(0.0, depth.clamp(-SCROLL_EDGE, SCROLL_EDGE) / 4.0);
            self.aim();
        }
    }

    fn release(self, event: &PointerEvent) {
        if self.own_press(event).is_none() {
            return;
        }
        let dropped = self.carried.get_untracked().zip(self.spot.get_untracked());
        self.cancel();
        let Some((product, spot)) = dropped else { return };
        let mover = self.mover.read_value();
        // A card put back where it was counts as a slow tap.
        if untrack(|| mover.offer(product, spot)).is_some() {
            self.swallows_click.set_value(true);
            untrack(|| mover.drop_at(product, spot));
        }
    }

    fn cancel(self) {
        self.stop_timers();
        self.press.set_value(None);
        self.carried.set(None);
        self.spot.set(None);
    }

    fn stop_timers(self) {
        let (hold, scroll) = self.timers.try_update_value(std::mem::take).unwrap_or_default();
        hold.inspect(|timer| timer.clear());
        scroll.inspect(|timer| timer.clear());
    }
}

/// The product under the pointer while it is carried.
#[component]
pub fn DragPreview(drag: Drag) -> impl IntoView {
    let position = move || drag.pointer.with(|(x, y)| format!("{x}px {y}px"));
    move || {
        let name = drag.mover.read_value().name(drag.product()?);
        Some(view! {
            <div class="ghost" aria-hidden="true" style:translate=position>
                {art("picture", &picture_for(&name))}
                <b>{name}</b>
            </div>
        })
    }
}
