//! Web Workers for [`Job`]s. Each job has one to itself, so a long job never delays a hint.

use std::cell::RefCell;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use leptos::prelude::document;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Url};

use super::widgets::{blob_url, find};
use crate::analysis::job::{Job, Message};

const NOT_STARTED: &str = "the background worker could not run; check the connection and try again";
const MOST_IDLE: usize = 3;

thread_local! {
    static IDLE: RefCell<Vec<Worker>> = const { RefCell::new(vec![]) };
}

/// Dropping the future ends the job.
pub async fn run<T: DeserializeOwned>(
    job: &Job,
    mut on_part: impl FnMut(Value),
) -> Result<T, String> {
    let mut worker = match IDLE.with_borrow_mut(Vec::pop) {
        Some(worker) => worker,
        None => Worker::start().await.ok_or(NOT_STARTED)?,
    };
    worker.thread.post_message(&json!(job).to_string().into()).map_err(|_| NOT_STARTED)?;
    let answer = loop {
        match worker.messages.next().await.flatten().ok_or(NOT_STARTED)? {
            Message::Ready => {}
            Message::Part(part) => on_part(part),
            Message::Done(answer) => {
                break serde_json::from_value(answer).map_err(|error| error.to_string());
            }
            Message::Failed(cause) => break Err(cause),
        }
    };
    IDLE.with_borrow_mut(|idle| idle.extend((idle.len() < MOST_IDLE).then_some(worker)));
    answer
}

struct Worker {
    thread: web_sys::Worker,
    /// `None` tells of a crash.
    messages: UnboundedReceiver<Option<Message>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl Worker {
    /// A classic worker from a blob is the one kind that a sandboxed frame may start.
    async fn start() -> Option<Self> {
        let (glue, wasm) = (json!(address_of("worker.js")?), json!(address_of("worker_bg.wasm")?));
        let source = format!(
            "importScripts({glue}); wasm_bindgen({{module_or_path: {wasm}}}).catch(() => postMessage(null));"
        );
        let url = blob_url(&source, "text/javascript")?;
        let thread = web_sys::Worker::new(&url).ok()?;

        let (sender, messages) = mpsc::unbounded();
        let listener = Closure::<dyn Fn(MessageEvent)>::new(move |event: MessageEvent| {
            event.prevent_default();
            _ = sender.unbounded_send(
                event.data().as_string().and_then(|text| serde_json::from_str(&text).ok()),
            );
        });
        thread.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        thread.set_onerror(Some(listener.as_ref().unchecked_ref()));
        let mut worker = Self { thread, messages, _listener: listener };
        let greeting = worker.messages.next().await.flatten();
        _ = Url::revoke_object_url(&url);
        greeting.map(|_| worker)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.thread.set_onmessage(None);
        self.thread.set_onerror(None);
        self.thread.terminate();
    }
}

/// The worker's files have no hash in their names, so the page's own keeps a cache from mixing releases.
fn address_of(file: &str) -> Option<String> {
    let release = find("link[rel=modulepreload]")
        .and_then(|link| link.get_attribute("href"))
        .unwrap_or_default();
    let file = format!("{file}?for={}", release.trim_start_matches("./"));
    Some(Url::new_with_base(&file, &document().base_uri().ok()??).ok()?.href())
}
