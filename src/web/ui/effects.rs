//! Leptos's effects, behind a box. Each closure would otherwise get its own copy of their code.

use leptos::prelude::*;

/// Runs `run` soon, and again whenever a signal that it has read changes.
pub fn keep_running(run: impl Fn() + 'static) {
    let run: Box<dyn Fn()> = Box::new(run);
    Effect::new(run);
}

/// Runs `react` whenever a signal that `track` reads changes, but not at the start.
pub fn after_change(track: impl Fn() + 'static, react: impl Fn() + 'static) {
    fn watch(track: Box<dyn Fn()>, react: Box<dyn Fn()>) {
        Effect::watch(track, move |(), _, _| react(), false);
    }
    watch(Box::new(track), Box::new(react));
}
