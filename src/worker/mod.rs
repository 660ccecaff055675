//! Runs [`Job`]s off the page's main thread. Both directions carry JSON text.

use serde_json::json;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::analysis::job::{Job, Message};

/// Listens for jobs, and then says that it is ready for them.
pub fn main() {
    let on_message = Closure::<dyn Fn(MessageEvent)>::new(|event: MessageEvent| {
        let job = serde_json::from_str::<Job>(&event.data().as_string().unwrap_or_default());
        let answer = job
            .map_err(|_| {
                "the page and its worker are of different releases; reload the page".into()
            })
            .and_then(|job| {
                job.run(&mut |part| post(&Message::Part(part))).map_err(|error| error.to_string())
            });
        post(&answer.map_or_else(Message::Failed, Message::Done));
    });
    scope().set_onmessage(Some(on_message.into_js_value().unchecked_ref()));
    post(&Message::Ready);
}

fn post(message: &Message) {
    _ = scope().post_message(&json!(message).to_string().into());
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}
