//! Parts of the page that are fetched only when they are first needed.
//!
//! A function marked `#[wasm_split(part)]` becomes async, and the build moves all that only it can
//! reach into that part's file. Each one here just hands out a function pointer.

use futures::FutureExt;
use leptos::prelude::*;

use super::errand::Errand;
use super::widgets::{button, caution, focus_awaited};

#[derive(Debug, thiserror::Error)]
#[error("A part of the page did not load. Check the connection, or reload.")]
pub struct NotLoaded;

impl From<wasm_split_helpers::SplitLoaderError> for NotLoaded {
    fn from(_: wasm_split_helpers::SplitLoaderError) -> Self {
        Self
    }
}

/// Shows what `show` makes of a part once it has come, which after the first time is at once.
/// Its stand-in has this `class` too, so that it takes the part's place in the layout.
pub fn lazy<Part: Copy + Send + Sync + 'static>(
    class: &'static str,
    load: impl AsyncFn() -> Result<Part, NotLoaded> + Copy + Send + 'static,
    show: impl Fn(Part) -> AnyView + Send + 'static,
) -> AnyView {
    let (loaded, errand) = (RwSignal::new(None), Errand::new());
    let fetch = move || {
        let mut loading = Box::pin(async move { load().await.ok() });
        loaded.set(loading.as_mut().now_or_never());
        if loaded.get_untracked().is_none() {
            errand.start(async move {
                loaded.set(Some(loading.await));
                focus_awaited();
            });
        }
    };
    fetch();
    let class = move || format!("loading {class}");
    let view = move || {
        match loaded.get() {
        Some(Some(part)) => untrack(|| show(part)),
        Some(None) => view! { <div class=class()><div role="alert">{caution(NotLoaded.to_string())}</div>{button("undo", "Try again", fetch)}</div> }.into_any(),
        None => view! { <div class=class()><p class="aside" role="status">"Loading…"</p></div> }.into_any(),
    }
    };
    view.into_any()
}
