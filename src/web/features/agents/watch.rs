//! An agent playing the game on screen.

use std::sync::Arc;

use futures::future::LocalBoxFuture;
use leptos::prelude::*;
use serde_json::Value;

use super::driver::Driver;
use super::fetch::Fetch;
use super::model_settings::ModelSettings;
use super::moves::{Move, latest_notes};
use super::recording::Recording;
use crate::agent::llm::Usage;
use crate::agent::{Agent, Bot};
use crate::game::Episode;
use crate::web::browser::task::{CancellableTask, now, sleep};
use crate::web::logic::interface::Panel;
use crate::web::state::Play;
use crate::web::ui::effects::keep_running;
use crate::web::ui::lazy::in_part;

#[derive(Clone, Copy)]
pub struct Watch {
    pub(super) play: Play,
    /// Owns what must outlive any one panel.
    pub(super) page: StoredValue<Owner>,
    work: CancellableTask,
    /// The game's revision as the agent last left it. Any other means that someone else moved.
    own_revision: StoredValue<u32>,
    pub(super) agent: RwSignal<Agent>,
    pub(super) seconds_a_day: RwSignal<f64>,
    pub(super) status: RwSignal<String>,
    /// Whether an agent has been asked to play in this game, even if it has not yet moved.
    pub(super) has_played: RwSignal<bool>,
    /// The agent's moves in this game, the earliest first.
    pub(super) moves: RwSignal<Vec<Move>>,
    /// The tokens used in this game, including those for moves that were undone.
    pub(super) usage: RwSignal<Option<Usage>>,
    /// The game's revision when its log was last saved.
    pub(super) saved_revision: StoredValue<Option<u32>>,
    /// The logs that are open. The first is on the board, and plays in place of `agent`.
    pub(super) logs: RwSignal<Vec<Arc<Recording>>>,
    /// Prices the moves of the log on the board.
    pub(super) judging: CancellableTask,
}

impl Watch {
    pub(super) fn new(play: Play) -> Self {
        let watch = Self {
            play,
            page: StoredValue::new(Owner::new()),
            work: CancellableTask::new(),
            own_revision: StoredValue::new(0),
            agent: RwSignal::new(Agent::Bot(Bot::Planner)),
            seconds_a_day: RwSignal::new(1.5),
            status: RwSignal::new(String::new()),
            has_played: RwSignal::new(false),
            moves: RwSignal::new(vec![]),
            usage: RwSignal::new(None),
            saved_revision: StoredValue::new(None),
            logs: RwSignal::new(vec![]),
            judging: CancellableTask::new(),
        };
        play.game.on_change(move || {
            if !watch.made_last_move() {
                watch.pause();
            }
            let days = play.game.peek(Episode::status).step;
            watch.moves.write().retain(|played| played.day <= days);
        });
        play.game.on_new_game(move || {
            watch.moves.set(vec![]);
            watch.usage.set(None);
            watch.has_played.set(false);
            watch.logs.set(vec![]);
            watch.judging.cancel();
        });
        keep_running(move || {
            let is_covered = play.interface.dialog().is_some() || !play.interface.shows_game();
            if play.interface.panel() != Panel::Watch || is_covered {
                watch.pause();
            }
        });
        keep_running(move || {
            if let Some(agent) = play.interface.agent_asked_for() {
                untrack(|| watch.open_with(agent));
            }
        });
        watch
    }

    pub fn is_playing(self) -> bool {
        self.work.is_running()
    }

    pub fn pause(self) {
        self.work.cancel();
    }

    pub fn has_log(self) -> bool {
        !self.logs.read().is_empty()
    }

    /// Plays at most this many days.
    pub fn play(self, days: u32) {
        self.play.interface.show_panel(Panel::Watch);
        self.own_revision.set_value(self.play.game.revision());
        self.status.set(String::new());
        self.work.start(async move {
            let outcome =
                async { load_drive().await.map_err(|it| it.to_string())?(self, days).await };
            if let Err(failure) = outcome.await {
                self.play.interface.fail(failure);
            }
        });
    }

    /// Makes a move that is not the player's own. Returns whether it was legal.
    pub(super) fn make(self, action: &Value) -> bool {
        let is_made = self.play.step(action).is_ok();
        if is_made {
            self.play.saving.record(&|game| game.assistance.bot_moves += 1);
            self.own_revision.set_value(self.play.game.revision());
        }
        is_made
    }

    /// A link may start a bot, but never a call to a model.
    fn open_with(self, agent: Agent) {
        self.agent.set(agent);
        self.play.interface.show_panel(Panel::Watch);
        if agent != Agent::Llm {
            self.play(u32::MAX);
        }
    }

    fn made_last_move(self) -> bool {
        self.own_revision.get_value() == self.play.game.revision()
    }

    fn driver(self) -> Result<Driver, String> {
        if let Some(log) = self.logs.read_untracked().first() {
            return Ok(Driver::Log(log.clone()));
        }
        match self.agent.get_untracked() {
            Agent::Bot(bot) => Ok(Driver::Bot(bot)),
            Agent::Llm => (ModelSettings::of(self.page).model())
                .map(|model| Driver::Model(Box::new(model)))
                .map_err(|error| format!("Check the model's settings: {error}.")),
        }
    }

    async fn drive(self, days: u32) -> Result<(), String> {
        let (mut driver, mut due) = (self.driver()?, now());
        for _ in (0..days).take_while(|_| !self.play.game.peek(Episode::status).done) {
            // The wait comes first, so that a pause never throws away a reply that was paid for.
            sleep(due - now()).await;
            self.has_played.set(true);
            let fetch = Fetch { status: self.status, usage: Some(self.usage) };
            let notes = latest_notes(&self.moves.read_untracked());
            let chosen = driver.next_move(&self.play.game.peek(Episode::clone), notes, fetch).await;
            self.status.set(String::new());
            if let Driver::Model(model) = &driver {
                ModelSettings::of(self.page).remember(model);
            }
            let chosen = chosen.map_err(|cause| {
                format!("{} stopped, and the game can go on. {cause}", driver.name())
            })?;
            if !self.made_last_move() || !self.make(&chosen.chosen.action) {
                break;
            }
            if !matches!(driver, Driver::Log(_)) {
                self.moves.write().push(chosen);
            }
            due = now() + self.seconds_a_day.get_untracked();
        }
        Ok(())
    }
}

type Drive = fn(Watch, u32) -> LocalBoxFuture<'static, Result<(), String>>;

in_part!(
    extras,
    fn load_drive() -> Drive {
        |watch, days| Box::pin(watch.drive(days))
    }
);
