//! Running inside another page: the compact layout, height reports, and calls by `postMessage`.

use js_sys::Reflect;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{
    Element, MessageEvent, MouseEvent, ResizeObserver, ScrollIntoViewOptions, ScrollLogicalPosition,
};

use super::script_api;
use crate::web::browser::dom::{find, is_framed, is_narrow};
use crate::web::browser::location::{is_embedded, is_figure};
use crate::web::state::Play;

const TYPE: &str = "store-manager";

pub fn take_layout() {
    if let Some(root) = document().document_element().filter(|_| is_embedded()) {
        _ = root.set_attribute("data-embed", if is_figure() { "figure" } else { "" });
        window_event_listener(leptos::ev::click, |event| _ = bring_controls_to(&event));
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
    play.after_each_step(|play, reward| {
        let result = script_api::result(play, Ok(reward));
        let mut event = json!({"event": "step", "result": result});
        post_to_parent(event.clone());
        if result["done"] == true {
            event["event"] = "end".into();
            post_to_parent(event);
        }
    });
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
    post_to_parent(json!({"event": "ready"}));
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
