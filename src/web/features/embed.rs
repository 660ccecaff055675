//! Running inside another page: the compact layout, height reports, and calls by `postMessage`.

use std::cell::RefCell;

use js_sys::Reflect;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, MessageEvent, MouseEvent, ResizeObserver, ScrollIntoViewOptions, ScrollLogicalPosition,
};

use super::script_api;
use crate::game::Episode;
use crate::web::browser::dom::{find, is_framed, is_narrow};
use crate::web::browser::location::{is_embedded, is_figure};
use crate::web::state::Play;

const TYPE: &str = "store-manager";

thread_local! {
    /// The game and the reward after each step that came before [`install`] could report it.
    static EARLY_STEPS: RefCell<Vec<(Episode, f64)>> = const { RefCell::new(vec![]) };
}

/// What an embed needs from its first frame on.
pub fn begin(play: Play) {
    let Some(root) = document().document_element().filter(|_| is_embedded()) else { return };
    _ = root.set_attribute("data-embed", if is_figure() { "figure" } else { "" });
    window_event_listener(leptos::ev::click, |event| _ = bring_controls_to(&event));
    if is_framed() {
        report_heights();
        play.after_each_step(|play, reward| {
            EARLY_STEPS.with_borrow_mut(|it| it.push((play.game.peek(Episode::clone), reward)));
        });
    }
}

fn report_heights() {
    let report = Closure::<dyn Fn()>::new(move || {
        if let Some(body) = document().body() {
            let height = body.get_bounding_client_rect().height().ceil();
            post_to_parent(json!({"event": "height", "height": height}));
        }
    });
    if let (Ok(observer), Some(body)) =
        (ResizeObserver::new(report.into_js_value().unchecked_ref()), document().body())
    {
        observer.observe(&body);
    }
}

/// A frame may be taller than the reader's window, so a product's controls open over its card.
fn bring_controls_to(click: &MouseEvent) -> Option<()> {
    let card =
        click.target()?.dyn_into::<Element>().ok()?.closest(".floor [data-product]").ok()??;
    let table = find(".table").filter(|_| is_narrow())?;
    let (card, whole) = (card.get_bounding_client_rect(), table.get_bounding_client_rect());
    let share = 100.0 * (card.top() + card.height() / 2.0 - whole.top()) / whole.height();
    table.set_attribute("style", &format!("--picked:{share:.1}%")).ok()?;
    request_animation_frame(|| {
        let options = ScrollIntoViewOptions::new();
        options.set_block(ScrollLogicalPosition::Nearest);
        _ = find(".controls.open")
            .map(|it| it.scroll_into_view_with_scroll_into_view_options(&options));
    });
    Some(())
}

/// Only an embedded game answers messages, since any other game may be the user's private one.
pub fn install(play: Play) {
    if !is_embedded() || !is_framed() {
        return;
    }
    window_event_listener(leptos::ev::message, move |message| answer(play, &message));
    post_to_parent(json!({"event": "ready"}));
    EARLY_STEPS.take().iter().for_each(|(episode, reward)| report_step(episode, *reward));
    play.after_each_step(|play, reward| play.game.peek(|episode| report_step(episode, reward)));
}

fn report_step(episode: &Episode, reward: f64) {
    let result = episode.result(Ok(reward));
    post_to_parent(json!({"event": "step", "result": result}));
    if result.done {
        post_to_parent(json!({"event": "end", "result": result}));
    }
}

fn answer(play: Play, message: &MessageEvent) {
    let field =
        |name: &str| Reflect::get(&message.data(), &name.into()).unwrap_or(JsValue::UNDEFINED);
    let parent = window().parent().ok().flatten().map(JsValue::from);
    let is_ours = message.source().map(JsValue::from) == parent && field("type") == TYPE;
    let Some(name) = field("call").as_string().filter(|_| is_ours) else { return };
    let id = field("id").as_string().map_or_else(|| json!(field("id").as_f64()), Value::from);
    let outcome = script_api::call(play, &name, &field("argument"));
    spawn_local(async move {
        post_to_parent(match outcome.await {
            Ok(result) => json!({"id": id, "result": result}),
            Err(cause) => json!({"id": id, "error": cause}),
        });
    });
}

/// Any origin may listen: an embed holds nothing that the page around it did not choose.
fn post_to_parent(mut message: Value) {
    message["type"] = TYPE.into();
    if let Ok(Some(parent)) = window().parent() {
        _ = parent.post_message(&script_api::to_js(&message), "*");
    }
}
