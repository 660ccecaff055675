//! Web Workers for [`Job`]s. Each job has one to itself, so a long job never delays a hint.

use std::cell::RefCell;

use futures::StreamExt;
use futures::channel::mpsc::{self, UnboundedReceiver};
use futures::future::join;
use leptos::prelude::window;
use serde_json::Value;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Url};

use super::dom::find;
use super::download::blob_url;
use crate::analysis::job::{Job, Message};

const NOT_STARTED: &str = "the background worker could not run; check the connection and try again";
const MAX_IDLE: usize = 3;

thread_local! {
    static IDLE: RefCell<Vec<Worker>> = const { RefCell::new(vec![]) };
}

/// Dropping the future ends the job.
pub async fn run<J: Job>(
    job: J,
    mut on_progress: impl FnMut(J::Progress),
) -> Result<J::Output, String> {
    let mut on_progress = |json| _ = serde_json::from_value(json).map(&mut on_progress);
    let output = run_untyped(job.request(), &mut on_progress).await?;
    serde_json::from_value(output).map_err(|error| error.to_string())
}

/// Like [`run`], but gives the output as JSON.
pub async fn run_for_json(job: impl Job) -> Result<Value, String> {
    run_untyped(job.request(), &mut |_| {}).await
}

async fn run_untyped(request: String, on_progress: &mut dyn FnMut(Value)) -> Result<Value, String> {
    let mut worker = match IDLE.with_borrow_mut(Vec::pop) {
        Some(worker) => worker,
        None => Worker::start().await.ok_or(NOT_STARTED)?,
    };
    worker.thread.post_message(&request.into()).map_err(|_| NOT_STARTED)?;
    let answer = loop {
        match worker.messages.next().await.flatten().ok_or(NOT_STARTED)? {
            Message::Ready => {}
            Message::Progress(progress) => on_progress(progress),
            Message::Done(output) => break Ok(output),
            Message::Failed(cause) => break Err(cause),
        }
    };
    IDLE.with_borrow_mut(|idle| idle.extend((idle.len() < MAX_IDLE).then_some(worker)));
    answer
}

struct Worker {
    thread: web_sys::Worker,
    /// `None` means that the worker has crashed.
    messages: UnboundedReceiver<Option<Message>>,
    _listener: Closure<dyn Fn(MessageEvent)>,
}

impl Worker {
    /// A classic worker from a blob is the one kind that a sandboxed frame may start.
    async fn start() -> Option<Self> {
        let module = if cfg!(split) { "worker.wasm" } else { "app.wasm" };
        let (glue, wasm) = join(fetch("worker.js"), fetch(module)).await;
        let glue = JsFuture::from(glue?.text().ok()?).await.ok()?.as_string()?;
        let wasm = JsFuture::from(wasm?.array_buffer().ok()?).await.ok()?;
        let source = glue
            + ";onmessage = ({data}) => wasm_bindgen({module_or_path: data}).catch(() => postMessage(null));";
        let url = blob_url(source.as_bytes(), "text/javascript")?;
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
        thread.post_message(&wasm).ok()?;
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

/// Fetches one of the worker's files from where the build has put it, which in the single-file
/// page is a `data:` URL. The page fetches them, because its own requests work offline.
async fn fetch(name: &str) -> Option<web_sys::Response> {
    let address = find(&format!("meta[name='{name}']"))?.get_attribute("content")?;
    let response: web_sys::Response =
        JsFuture::from(window().fetch_with_str(&address)).await.ok()?.unchecked_into();
    response.ok().then_some(response)
}
