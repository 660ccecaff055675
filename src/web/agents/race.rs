//! Rivals who play the same game as the player, and meet the same customers.

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::driver::{Driver, title};
use super::fetch::Fetch;
use super::standings::StandingsList;
use super::{Agents, use_agents};
use crate::agent::{Agent, Bot};
use crate::game::Episode;
use crate::web::lazy::{NotLoaded, lazy};
use crate::web::play::{Panel, Play, use_play};
use crate::web::task::CancellableTask;
use crate::web::widgets::{alert, flag, icon};

/// With the player, one for each colour of the chart.
pub(super) const MOST_RIVALS: usize = 5;

#[derive(Clone, Copy)]
pub struct Race {
    pub(super) play: Play,
    pub(super) rivals: RwSignal<Vec<Rival>>,
    /// Whether the rivals play to the end without waiting for the player.
    pub(super) runs_ahead: RwSignal<bool>,
    /// Rivals' signals belong to this, not to the dialog that adds them.
    pub(super) owner: StoredValue<Owner>,
}

#[derive(Clone, Copy)]
pub(super) struct Rival {
    pub driver: StoredValue<Driver>,
    pub episode: RwSignal<Episode>,
    pub work: CancellableTask,
    pub status: RwSignal<String>,
    pub halt: RwSignal<Option<Halt>>,
    /// Whether it had a key before a reload.
    pub needs_key: bool,
}

/// Why a rival waits for the user.
#[derive(Clone, PartialEq)]
pub(super) enum Halt {
    /// With the cause.
    Stopped(String),
    /// A reload must never call a model by itself.
    Reloaded,
}

impl Race {
    pub fn new(play: Play) -> Self {
        let race = Self {
            play,
            rivals: RwSignal::new(vec![]),
            runs_ahead: RwSignal::new(false),
            owner: StoredValue::new(Owner::new()),
        };
        // Bots race again in the next game. A model is called only when the user asks anew.
        play.on_new_game(move || {
            let drivers: Vec<Driver> =
                race.rivals.get_untracked().iter().map(|rival| rival.driver.get_value()).collect();
            race.end();
            drivers
                .into_iter()
                .filter(|driver| matches!(driver, Driver::Bot(_)))
                .for_each(|bot| race.add(bot));
        });
        Effect::new(move || race.rivals.get().into_iter().for_each(|rival| race.keep_up(rival)));
        race
    }

    /// The name of each rival and of the ghost, and what `read` makes of its game and the number of days to show.
    pub fn lines<T>(self, read: impl Fn(&Episode, usize) -> T) -> Vec<(String, T)> {
        let days = self.days_due() as usize;
        let line =
            |rival: Rival| (rival.driver.read_value().name(), read(&rival.episode.read(), days));
        let ghost = self
            .play
            .ghost
            .read()
            .as_ref()
            .map(|ghost| ("First try".into(), read(ghost, usize::MAX)));
        self.rivals.get().into_iter().map(line).chain(ghost).collect()
    }

    fn days_due(self) -> u32 {
        let player = self.play.status();
        if player.done || self.runs_ahead.get() { u32::MAX } else { player.step }
    }

    fn add(self, driver: Driver) {
        let rival = self.new_rival(driver, self.play.peek(|episode| episode.after(0)));
        self.rivals.write().push(rival);
    }

    pub(super) fn new_rival(self, driver: Driver, episode: Episode) -> Rival {
        self.owner.read_value().with(|| Rival {
            driver: StoredValue::new(driver),
            episode: RwSignal::new(episode),
            work: CancellableTask::new(),
            status: RwSignal::new(String::new()),
            halt: RwSignal::new(None),
            needs_key: false,
        })
    }

    fn remove(self, position: usize) {
        self.rivals.write().remove(position).work.cancel();
    }

    pub(super) fn end(self) {
        self.rivals.write().drain(..).for_each(|rival| rival.work.cancel());
        self.runs_ahead.set(false);
    }

    fn keep_up(self, rival: Rival) {
        let status = rival.episode.read().status();
        if status.done
            || status.step >= self.days_due()
            || rival.work.is_running()
            || rival.halt.read().is_some()
        {
            return;
        }
        rival.work.start(async move {
            let mut driver = rival.driver.get_value();
            let chosen =
                driver.next_move(&rival.episode.get_untracked(), Fetch::new(rival.status)).await;
            if let Err(cause) = chosen.and_then(|chosen| {
                rival
                    .episode
                    .write()
                    .try_step(&chosen.chosen.action)
                    .map_err(|error| error.to_string())
            }) {
                rival.halt.set(Some(Halt::Stopped(cause)));
            }
            rival.status.set(String::new());
            rival.driver.set_value(driver);
        });
    }
}

/// Shown while there is a rival or a ghost.
#[component]
pub fn Standings() -> impl IntoView {
    let (play, race) = (use_play(), use_agents().race);
    let has_racers = move || !race.rivals.read().is_empty() || play.ghost.read().is_some();
    view! { <Show when=has_racers>{lazy(None, load_standings, |show| show())}</Show> }
}

#[wasm_split(extras, fallible)]
fn load_standings() -> Result<fn() -> AnyView, NotLoaded> {
    Ok(|| StandingsList().into_any())
}

#[component]
pub fn RaceForm() -> impl IntoView {
    let Agents { race, model, .. } = use_agents();
    let failure = RwSignal::new(None::<String>);
    let enter = move |agent: Agent| {
        let driver = match agent {
            _ if race.rivals.read_untracked().len() >= MOST_RIVALS => {
                Err(format!("A race has at most {MOST_RIVALS} rivals."))
            }
            Agent::Bot(bot) => Ok(Driver::Bot(bot)),
            Agent::Llm => model
                .model()
                .map(|model| Driver::Model(Box::new(model)))
                .map_err(|error| format!("Check the model's settings: {error}.")),
        };
        failure.set(driver.map(|driver| race.add(driver)).err());
    };
    let has_entered = move |bot: Bot| {
        race.rivals
            .read()
            .iter()
            .any(|rival| matches!(*rival.driver.read_value(), Driver::Bot(other) if other == bot))
    };
    let entry_button = move |agent: Agent| {
        let is_in = move || matches!(agent, Agent::Bot(bot) if has_entered(bot));
        view! {
            <button aria-disabled=move || flag(is_in()) on:click=move |_| if !untrack(is_in) { enter(agent) }>
                {icon("plus")}<span class="unseen">"Add "</span>{title(agent)}
            </button>
        }
    };
    let entrant = move |(position, rival): (usize, Rival)| {
        let name = rival.driver.read_value().name();
        view! { <li><button aria-label=format!("Remove {name}") on:click=move |_| race.remove(position)>{name.clone()}{icon("close")}</button></li> }
    };
    let begin = move |runs_ahead: bool| {
        if race.rivals.read_untracked().is_empty() {
            enter(Agent::Bot(Bot::Planner));
        }
        race.runs_ahead.set(runs_ahead);
        race.play.dialog.set(None);
    };
    view! {
        <p>"Rivals play a copy of this game and meet the same luck. Their curves join yours on the chart. To race two models, add one, change the settings, and add the other."</p>
        <div class="button-row">{Agent::all().map(entry_button).collect_view()}</div>
        {move || failure.get().map(alert)}
        <h3>"In the race"</h3>
        <p class="aside" hidden=move || !race.rivals.read().is_empty()>"The planner, unless you add others."</p>
        <ul class="button-row">{move || race.rivals.get().into_iter().enumerate().map(entrant).collect_view()}</ul>
        <div class="button-row">
            <button class="primary" on:click=move |_| { begin(false); race.play.panel.set(Panel::Controls) }>"Race me, move by move"</button>
            <button on:click=move |_| begin(true)>"Let them finish"</button>
        </div>
    }
}
