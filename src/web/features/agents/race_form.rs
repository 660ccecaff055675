//! The dialog in which rivals are chosen.

use leptos::prelude::*;

use super::context::use_agents;
use super::driver::{Driver, agents_for, title};
use super::race::{MAX_RIVALS, Rival};
use crate::agent::{Agent, Bot};
use crate::web::logic::interface::Panel;
use crate::web::ui::widgets::{alert, flag, icon};

#[component]
pub fn RaceForm() -> impl IntoView {
    let (race, model) = (use_agents().race, use_agents().model());
    let failure = RwSignal::new(None::<String>);
    let enter = move |agent: Agent| {
        let driver = match agent {
            _ if race.rivals.read_untracked().len() >= MAX_RIVALS => {
                Err(format!("A race has at most {MAX_RIVALS} rivals."))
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
            <button
                aria-disabled=move || flag(is_in())
                on:click=move |_| {
                    if !untrack(is_in) {
                        enter(agent)
                    }
                }
            >
                {icon("plus")}
                <span class="unseen">"Add "</span>
                {title(agent)}
            </button>
        }
    };
    let entrant = move |(position, rival): (usize, Rival)| {
        let name = rival.name.get_value();
        view! {
            <li>
                <button aria-label=format!("Remove {name}") on:click=move |_| race.remove(position)>
                    {name.clone()}
                    {icon("close")}
                </button>
            </li>
        }
    };
    let begin = move |runs_ahead: bool| {
        if race.rivals.read_untracked().is_empty() {
            enter(Agent::Bot(Bot::Planner));
        }
        race.runs_ahead.set(runs_ahead);
        race.play.interface.close_dialog();
    };
    view! {
        <p>
            "Rivals play a copy of this game with the same luck. The chart shows their results beside yours. To race two models, add one, change the settings, and add the other."
        </p>
        <div class="button-row">
            {race.play.game.peek(agents_for).map(entry_button).collect_view()}
        </div>
        {move || failure.get().map(alert)}
        <h3>"In the race"</h3>
        <p class="aside" hidden=move || !race.rivals.read().is_empty()>
            "The planner, unless you add others."
        </p>
        <ul class="button-row">
            {move || race.rivals.get().into_iter().enumerate().map(entrant).collect_view()}
        </ul>
        <div class="button-row">
            <button
                class="primary"
                on:click=move |_| {
                    begin(false);
                    race.play.interface.show_panel(Panel::Controls)
                }
            >
                "Race me, move by move"
            </button>
            <button on:click=move |_| begin(true)>"Let them finish"</button>
        </div>
    }
}
