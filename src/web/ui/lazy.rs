//! Parts of the page that are fetched only when they are first needed.
//! `docs/contributors/page-build.md` lists them.

use std::sync::Arc;

use futures::FutureExt;
use futures::future::LocalBoxFuture;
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

/// Makes a function async, with [`NotLoaded`] as its error. A release moves all that only this
/// function can reach into the named part's files. Most just hand out a function pointer.
macro_rules! in_part {
    ($part:ident, $(#[$doc:meta])* $vis:vis fn $name:ident() -> $output:ty $body:block) => {
        $(#[$doc])*
        #[cfg(split)]
        #[wasm_split_helpers::wasm_split($part, fallible)]
        $vis fn $name() -> Result<$output, $crate::web::ui::lazy::NotLoaded> {
            Ok($body)
        }

        $(#[$doc])*
        #[cfg(not(split))]
        $vis async fn $name() -> Result<$output, $crate::web::ui::lazy::NotLoaded> {
            Ok($body)
        }
    };
}
pub(crate) use in_part;

type Draw = Arc<dyn Fn() -> AnyView + Send + Sync>;
type Load = Arc<dyn Fn() -> LocalBoxFuture<'static, Option<Draw>> + Send + Sync>;

/// What the Close button of a placeholder does. One that covers the game must have it.
#[derive(Clone, Copy)]
pub enum Close {
    /// The placeholder is a side panel of its own.
    Panel(Callback<()>),
    /// The placeholder is inside a panel, or is a whole screen.
    Content(Callback<()>),
}

/// Loads a part and draws it with `show`. Until then it draws a placeholder.
pub fn lazy<Part: Copy + Send + Sync + 'static>(
    close: Option<Close>,
    load: impl AsyncFn() -> Result<Part, NotLoaded> + Copy + Send + Sync + 'static,
    show: impl Fn(Part) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    let show = Arc::new(show);
    let load_drawing = move || {
        let show = show.clone();
        let draw = move |part| Arc::new(move || show(part)) as Draw;
        async move { load().await.ok().map(draw) }.boxed_local()
    };
    draw_when_loaded(close, Arc::new(load_drawing))
}

/// This has no type parameters, so that the page holds one copy of it.
fn draw_when_loaded(close: Option<Close>, load: Load) -> AnyView {
    let (loaded, work) = (RwSignal::new(None), CancellableTask::new());
    let fetch = move || {
        let mut loading = load();
        loaded.set(loading.as_mut().now_or_never());
        if loaded.read_untracked().is_none() {
            work.start(async move {
                loaded.set(Some(loading.await));
                focus_awaited();
            });
        }
    };
    fetch();
    let stand_in = move |content: AnyView| {
        let is_panel = matches!(close, Some(Close::Panel(_)));
        let close = close.map(|(Close::Panel(close) | Close::Content(close))| {
            button("close", "Close", move || close.run(()))
        });
        view! {
            <div class="stand-in" class:side-panel=is_panel>
                {content}
                {close}
            </div>
        }
        .into_any()
    };
    let view = move || match loaded.get() {
        Some(Some(draw)) => untrack(|| draw()),
        Some(None) => stand_in(
            view! {
                <div role="alert">{caution(NotLoaded.to_string())}</div>
                {button("undo", "Try again", fetch.clone())}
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
