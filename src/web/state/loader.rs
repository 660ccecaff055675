//! Playing a replay in short slices, so that a large one never freezes the page.

use std::time::Duration;

use leptos::prelude::*;

use crate::game::{Episode, Replay};
use crate::sim::InputError;
use crate::web::browser::task::now;

/// Nearly every game is ready within this time, and opens with no dialog.
const FIRST_SLICE_SECONDS: f64 = 0.3;
const SLICE_SECONDS: f64 = 0.03;

type Then = Box<dyn FnOnce(Result<Episode, InputError>)>;

#[derive(Clone, Copy)]
pub struct Loader {
    pending: StoredValue<Option<(Replay, Then)>, LocalStorage>,
    progress: RwSignal<Option<f64>>,
}

pub enum Attempt {
    Ready(Episode),
    Slow(Replay),
}

impl Attempt {
    /// Plays as much of a replay as fits in a short wait.
    pub fn of(mut replay: Replay) -> Result<Self, InputError> {
        if play_for(&mut replay, FIRST_SLICE_SECONDS)? {
            Ok(Self::Slow(replay))
        } else {
            replay.finish().map(Self::Ready)
        }
    }
}

impl Loader {
    pub fn new() -> Self {
        Self { pending: StoredValue::new_local(None), progress: RwSignal::new(None) }
    }

    /// The share that has been played, while a replay is being loaded.
    pub fn progress(self) -> Option<f64> {
        self.progress.get()
    }

    /// `then` is not called if the loading is cancelled.
    pub fn start(self, replay: Replay, then: Then) {
        self.progress.set(Some(replay.progress()));
        self.pending.set_value(Some((replay, then)));
        self.go_on_soon();
    }

    pub fn cancel(self) {
        self.take();
    }

    /// For a script, which expects the game that it asked for to be there.
    pub fn finish_now(self) {
        if let Some((replay, then)) = self.take() {
            then(replay.finish());
        }
    }

    fn take(self) -> Option<(Replay, Then)> {
        let pending = self.pending.write_value().take()?;
        self.progress.set(None);
        Some(pending)
    }

    fn go_on_soon(self) {
        let go_on = move || {
            let mut pending = self.pending.write_value();
            let Some((replay, _)) = pending.as_mut() else { return };
            // A refused move is met again, and reported, when the replay is finished.
            if play_for(replay, SLICE_SECONDS) == Ok(true) {
                self.progress.set(Some(replay.progress()));
                self.go_on_soon();
            } else {
                drop(pending);
                self.finish_now();
            }
        };
        set_timeout(go_on, Duration::ZERO);
    }
}

/// Returns whether the time ran out first.
fn play_for(replay: &mut Replay, seconds: f64) -> Result<bool, InputError> {
    let end = now() + seconds;
    while replay.play_move()? {
        if now() > end {
            return Ok(true);
        }
    }
    Ok(false)
}
