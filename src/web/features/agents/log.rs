//! What the agent did each day, and why. A model's words are only ever shown as text.

use leptos::prelude::*;

use super::context::use_agents;
use super::driver::Move;
use crate::agent::llm::Exchange;
use crate::agent::{Agent, Bot};
use crate::game::Episode;
use crate::sim::GameStatus;
use crate::web::state::use_game;
use crate::web::ui::widgets::{caution, with_unbroken_amounts};

#[component]
pub fn Log() -> impl IntoView {
    let (watch, status) = (use_agents().watch, use_game().peek(Episode::status));
    let latest_first =
        move || watch.moves.read().iter().rev().map(|played| played.day).collect::<Vec<_>>();
    let entry_of = move |day| {
        let moves = watch.moves.read_untracked();
        moves.iter().rfind(|played| played.day == day).map(|it| entry(it.clone(), status))
    };
    let introduction = move || watch.moves.read().is_empty().then(|| about(watch.agent.get()));
    view! {
        <div class="log" tabindex="0" role="group" aria-label="The agent's moves">
            <p class="aside">
                {introduction}{move || watch.usage.get().map(|usage| format!("This game: {usage}"))}
            </p>
            <ol>
                <For each=latest_first key=|day| *day children=entry_of />
            </ol>
        </div>
    }
}

fn about(agent: Agent) -> &'static str {
    match agent {
        Agent::Bot(Bot::Wait) => "Does nothing at all. It is the score to beat.",
        Agent::Bot(Bot::Random) => "Takes any allowed action, at random.",
        Agent::Bot(Bot::Heuristic) => "Follows a few simple rules, and does not plan ahead.",
        Agent::Bot(Bot::Planner) => {
            "Tries each move on many possible futures, and takes the best. It knows only what you know."
        }
        Agent::Bot(Bot::Oracle) => {
            "Plays like the planner, but knows the true demand, which no player does. It shows how much there is to learn."
        }
        Agent::Llm => {
            "Gets the rules and the day's figures, and answers with an action. Calls go from this browser straight to your provider. "
        }
    }
}

fn entry(played: Move, status: GameStatus) -> impl IntoView {
    let Move { day, chosen, asked, correction, exchanges } = played;
    let stages = exchanges.first().filter(|first| first.role == "analyst").map(|analyst| {
        let verdict = match (&asked, &correction) {
            (None, _) => "Nothing to check",
            (_, None) => "Passed",
            (_, Some(_)) => "Changed",
        };
        let stages = [
            ("Analyst", analyst.answer.clone()),
            ("Executor", asked.unwrap_or_else(|| "No action".into())),
            ("Guardrail", verdict.into()),
        ];
        view! {
            <dl class="stages">
                {stages
                    .map(|(stage, text)| {
                        view! {
                            <div>
                                <dt>{stage}</dt>
                                <dd>{text}</dd>
                            </div>
                        }
                    })}
            </dl>
        }
    });
    view! {
        <li>
            <p>
                <span class="aside">{status.name_step(day) + " "}</span>
                <b>{chosen.order.clone()}</b>
            </p>
            {stages}
            <p class="aside">{with_unbroken_amounts(&chosen.reason)}</p>
            {correction.map(|change| view! { <p class="correction">{change}</p> })}
            {exchanges.into_iter().map(exchange).collect_view()}
        </li>
    }
}

fn exchange(
    Exchange { role, sent, reasoning, answer, fault, usage, seconds, changes }: Exchange,
) -> impl IntoView {
    let part = |heading: &'static str, text: String| {
        (!text.is_empty()).then(|| {
            view! {
                <b>{heading}</b>
                <pre>{text}</pre>
            }
        })
    };
    view! {
        {changes.iter().map(|change| caution(change.to_string())).collect_view()}
        {fault.map(|fault| view! { <p class="caution">"Not played: "{fault}</p> })}
        <details>
            <summary>{format!("{role} · {seconds:.1} s · {usage}")}</summary>
            {part("Reasoning", reasoning)}
            {part("Answer", answer)}
            {part("Sent", sent)}
        </details>
    }
}
