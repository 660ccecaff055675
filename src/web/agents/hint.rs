//! The planner's advice on the day at hand.

use leptos::prelude::*;

use super::use_agents;
use crate::agent::Bot;
use crate::analysis::Hint;
use crate::analysis::job::BotMove;
use crate::game::Episode;
use crate::web::play::Play;
use crate::web::task::CancellableTask;
use crate::web::widgets::{focus_soon, icon, with_unbroken_amounts};
use crate::web::workers;

#[derive(Clone, Copy)]
pub struct Hints {
    play: Play,
    shown: RwSignal<Option<Hint>>,
    /// Whether the board has copied the hint into its controls.
    pub is_filled_in: RwSignal<bool>,
    work: CancellableTask,
}

impl Hints {
    pub fn new(play: Play) -> Self {
        let hints = Self {
            play,
            shown: RwSignal::new(None),
            is_filled_in: RwSignal::new(false),
            work: CancellableTask::new(),
        };
        play.on_change(move || hints.dismiss());
        window_event_listener(leptos::ev::keydown, move |event| {
            if event.key() == "Escape" {
                hints.dismiss()
            }
        });
        Effect::watch(
            move || play.panel.get(),
            move |now, before, _| {
                if Some(now) != before {
                    hints.dismiss()
                }
            },
            false,
        );
        hints
    }

    /// The hint for the game as it stands now.
    pub fn compute(play: Play) -> impl Future<Output = Result<Hint, String>> {
        workers::run(BotMove { replay: play.peek(Episode::replay), bot: Bot::Planner }, drop)
    }

    pub fn ask(self) {
        self.dismiss();
        let hint = Self::compute(self.play);
        self.work.start(async move {
            match hint.await {
                Ok(hint) => self.shown.set(Some(hint)),
                Err(cause) => self.play.fail(format!("No hint: {cause}.")),
            }
        });
    }

    /// The actions of the hint that is showing.
    pub fn plan(self) -> Vec<serde_json::Value> {
        self.shown.read().as_ref().map(|hint| hint.plan.clone()).unwrap_or_default()
    }

    pub fn dismiss(self) {
        self.work.cancel();
        self.shown.set(None);
        self.is_filled_in.set(false);
    }
}

#[component]
pub fn HintBubble() -> impl IntoView {
    let hints = use_agents().hints;
    let bubble = move |Hint { action, order, reason, .. }| {
        let take = move |_| {
            _ = hints.play.step(&action);
            focus_soon(".dock .ask-hint");
        };
        let close = move |_| {
            hints.dismiss();
            focus_soon(".dock .ask-hint");
        };
        view! {
            <div class="hint">
                <div class="panel-head">
                    {icon("bulb")}<b>{order}</b>
                    <button class="quiet" aria-label="Close" on:click=close>{icon("close")}</button>
                </div>
                <p>{with_unbroken_amounts(&reason)}</p>
                <p class="aside" hidden=move || !hints.is_filled_in.get()>
                    "It is filled in on the board, where you can change it."
                </p>
                <button class="primary" on:click=take>"Do it"</button>
            </div>
        }
    };
    view! {
        <div aria-live="polite">
            {move || hints.work.is_running().then(|| view! { <p class="hint">"Thinking…"</p> })}
            {move || hints.shown.get().map(bubble)}
        </div>
    }
}
