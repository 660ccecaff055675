//! Parts of the page that are fetched only when they are first needed.
//!
//! A function marked `#[wasm_split(part)]` becomes async, and the build moves all that only it can
//! reach into that part's file. Each one here just hands out a function pointer.

use futures::FutureExt;
use leptos::prelude::*;

use super::widgets::{button, caution};
use crate::web::browser::dom::focus_awaited;
use crate::web::browser::task::CancellableTask;

#[derive(Debug, thiserror::Error)]
#[error("A part of the page did not load. Check the connection, or reload.")]
pub struct NotLoaded;

impl From<wasm_split_helpers::SplitLoaderError> for NotLoaded {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        Self
    }
}

/// Loads a part and draws it with `show`. Until then it draws a placeholder. If the part is a side
/// panel, `close_panel` is what the placeholder's Close button does.
pub fn lazy<Part: Copy + Send + Sync + 'static>(
    close_panel: Option<Callback<()>>,
    load: impl AsyncFn() -> Result<Part, NotLoaded> + Copy + Send + 'static,
    show: impl Fn(Part) -> AnyView + Send + 'static,
) -> AnyView {
    let (loaded, work) = (RwSignal::new(None), CancellableTask::new());
    let fetch = move || {
        let mut loading = Box::pin(async move { load().await.ok() });
        loaded.set(loading.as_mut().now_or_never());
        if loaded.get_untracked().is_none() {
            work.start(async move {
                loaded.set(Some(loading.await));
                focus_awaited();
            });
        }
    };
    fetch();
    let stand_in = move |content: AnyView| {
        let close = close_panel.map(|close| button("close", "Close", move || close.run(())));
        view! {
            <div class="stand-in" class:side-panel=close_panel.is_some()>
                {content}
                {close}
            </div>
        }
        .into_any()
    };
    let view = move || match loaded.get() {
        Some(Some(part)) => untrack(|| show(part)),
        Some(None) => stand_in(
            view! {
                <div role="alert">{caution(NotLoaded.to_string())}</div>
                {button("undo", "Try again", fetch)}
            }
            .into_any(),
        ),
        None => stand_in(
            view! {
                <p class="aside" role="status">
                    "Loading…"
                </p>
            }
            .into_any(),
        ),
    };
    view.into_any()
}
