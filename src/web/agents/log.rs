//! What the agent did each day, and why. A model's words are only ever shown as text.

use leptos::prelude::*;

use super::driver::Move;
use super::use_agents;
use crate::agent::llm::Exchange;
use crate::agent::{Agent, Bot};

/// Older moves are not drawn, which keeps a year's game quick.
const MOST_SHOWN: usize = 60;

#[component]
pub fn Log() -> impl IntoView {
    let watch = use_agents().watch;
    let latest_first =
        move || watch.moves.read().iter().rev().take(MOST_SHOWN).cloned().collect::<Vec<_>>();
    let introduction = move || watch.moves.read().is_empty().then(|| about(watch.agent.get()));
    view! {
        <div class="log" tabindex="0" role="group" aria-label="The agent's moves">
            <p class="aside">{introduction}{move || watch.usage.get().map(|usage| format!("This game: {usage}"))}</p>
            <ol><For each=latest_first key=|played| played.day children=entry /></ol>
        </div>
    }
}

fn about(agent: Agent) -> &'static str {
    match agent {
        Agent::Bot(Bot::Wait) => "Does nothing at all. It is the score to beat.",
        Agent::Bot(Bot::Random) => "Takes any legal action, at random.",
        Agent::Bot(Bot::Heuristic) => "Follows a few rules of thumb, with no look ahead.",
        Agent::Bot(Bot::Planner) => {
            "Plays each move out on many imagined futures, and takes the best. It knows only what you know."
        }
        Agent::Llm => {
            "Is sent the rules and the day's figures, and answers with an action. Calls go from this browser straight to your provider. "
        }
    }
}

fn entry(Move { day, chosen, asked, exchanges }: Move) -> impl IntoView {
    view! {
        <li>
            <p><span class="aside">{format!("Day {day} ")}</span><b>{chosen.order.clone()}</b></p>
            {asked.filter(|asked| *asked != chosen.order).map(|asked| view! { <p>"Asked for: "{asked}</p> })}
            <p class="aside">{chosen.reason}</p>
            {exchanges.into_iter().map(exchange).collect_view()}
        </li>
    }
}

fn exchange(
    Exchange { role, sent, reasoning, answer, fault, usage, seconds }: Exchange,
) -> impl IntoView {
    let part = |heading: &'static str, text: String| {
        (!text.is_empty()).then(|| view! { <b>{heading}</b><pre>{text}</pre> })
    };
    view! {
        {fault.map(|fault| view! { <p class="caution">"Not played: "{fault}</p> })}
        <details>
            <summary>{format!("{role} · {seconds:.1} s · {usage}")}</summary>
            {part("Reasoning", reasoning)}
            {part("Answer", answer)}
            {part("Sent", sent)}
        </details>
    }
}
