//! Runs jobs off the page's main thread. Both directions carry JSON text.

use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::analysis::job::{self, Message};

/// Listens for jobs, and then says that it is ready for them.
pub fn main() {
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        job::answer(&event.data().as_string().unwrap_or_default(), &mut post);
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post(Message::Ready);
}

fn post(message: Message) {
    _ = scope().post_message(&json!(message).to_string().into());
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
