//! The planner's advice on the day at hand.

use futures::future::LocalBoxFuture;
use leptos::prelude::*;

use super::play::Play;
use crate::agent::Bot;
use crate::analysis::Hint;
use crate::analysis::job::BotMove;
use crate::game::Episode;
use crate::web::browser::task::CancellableTask;
use crate::web::browser::workers;
use crate::web::ui::effects::after_change;
use crate::web::ui::lazy::{NotLoaded, in_part};

#[derive(Clone, Copy)]
pub struct Hints {
    play: Play,
    shown: RwSignal<Option<Hint>>,
    is_filled_in: RwSignal<bool>,
    declined: Trigger,
    work: CancellableTask,
}

impl Hints {
    pub(super) fn new(play @ Play { game, interface, .. }: Play) -> Self {
        let hints = Self {
            play,
            shown: RwSignal::new(None),
            is_filled_in: RwSignal::new(false),
            declined: Trigger::new(),
            work: CancellableTask::new(),
        };
        game.on_change(move || hints.dismiss());
        window_event_listener(leptos::ev::keydown, move |event| {
            if event.key() == "Escape" {
                hints.dismiss()
            }
        });
        let panel = Memo::new(move |_| interface.panel());
        after_change(move || _ = panel.get(), move || hints.dismiss());
        hints
    }

    /// The hint for the game as it stands now.
    pub fn compute(Play { game, saving, .. }: Play) -> impl Future<Output = Result<Hint, String>> {
        if !game.peek(Episode::is_done) {
            saving.record(&|game| game.assistance.hints += 1);
        }
        workers::run(BotMove { replay: game.peek(Episode::replay), bot: Bot::Planner }, drop)
    }

    pub fn ask(self) {
        self.dismiss();
        self.work.start(async move {
            let Ok(compute) = load_compute().await else {
                return self.play.interface.fail(NotLoaded.to_string());
            };
            match compute(self.play).await {
                Ok(hint) => self.shown.set(Some(hint)),
                Err(cause) => self.play.interface.fail(format!("No hint: {cause}.")),
            }
        });
    }

    pub fn shown(self) -> Option<Hint> {
        self.shown.get()
    }

    pub fn is_thinking(self) -> bool {
        self.work.is_running()
    }

    /// Whether the board has copied the hint into its controls.
    pub fn is_filled_in(self) -> bool {
        self.is_filled_in.get()
    }

    pub fn mark_filled_in(self) {
        self.is_filled_in.set(true);
    }

    /// The actions of the hint that is showing.
    pub fn plan(self) -> Vec<serde_json::Value> {
        self.shown.read().as_ref().map(|hint| hint.plan.clone()).unwrap_or_default()
    }

    /// Unlike [`Hints::dismiss`], this takes the hint out of the board's controls again.
    pub fn decline(self) {
        self.dismiss();
        self.declined.notify();
    }

    pub fn on_decline(self, react: impl Fn() + 'static) {
        after_change(move || self.declined.track(), react);
    }

    pub fn dismiss(self) {
        self.work.cancel();
        self.shown.set(None);
        self.is_filled_in.set(false);
    }
}

in_part!(
    rest,
    fn load_compute() -> fn(Play) -> LocalBoxFuture<'static, Result<Hint, String>> {
        |play| Box::pin(Hints::compute(play))
    }
);
