//! Slow work that the user can cancel.

use std::pin::pin;
use std::time::Duration;

use futures::channel::oneshot;
use futures::future::{AbortHandle, LocalBoxFuture, abortable, select};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Runs one future at a time. Cancelling drops it, which ends its worker or its request.
#[derive(Clone, Copy)]
pub struct CancellableTask(RwSignal<Option<AbortHandle>>);

impl CancellableTask {
    /// It is cancelled when the part of the page that made it is removed.
    pub fn new() -> Self {
        let work = Self(RwSignal::new(None));
        on_cleanup(move || work.cancel());
        work
    }

    pub fn start(self, work: impl Future<Output = ()> + 'static) {
        self.start_boxed(Box::pin(work));
    }

    /// This has no type parameters, so that the page holds one copy of it.
    fn start_boxed(self, work: LocalBoxFuture<'static, ()>) {
        self.cancel();
        let (work, handle) = abortable(work);
        self.0.set(Some(handle.clone()));
        spawn_local(async move {
            if work.await.is_ok() && !handle.is_aborted() {
                self.0.try_set(None);
            }
        });
    }

    pub fn cancel(self) {
        if let Some(handle) = self.0.try_update(Option::take).flatten() {
            handle.abort();
        }
    }

    pub fn is_running(self) -> bool {
        self.0.read().is_some()
    }
}

pub async fn sleep(seconds: f64) {
    let (wake, woken) = oneshot::channel();
    set_timeout(move || _ = wake.send(()), Duration::from_secs_f64(seconds.max(0.0)));
    _ = woken.await;
}

/// Ends a few frames after what has just been drawn is on screen.
pub async fn after_paint() {
    let frames = async {
        for _ in 0..8 {
            let (wake, woken) = oneshot::channel();
            request_animation_frame(move || _ = wake.send(()));
            _ = woken.await;
        }
    };
    // A page that is out of view gets no frames.
    select(pin!(frames), pin!(sleep(0.15))).await;
}

/// Seconds since 1970.
pub fn now() -> f64 {
    js_sys::Date::now() / 1e3
}
