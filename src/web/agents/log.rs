//! What the agent did each day, and why. A model's words are only ever shown as text.

use leptos::prelude::*;

use super::driver::Move;
use super::use_agents;
use crate::agent::llm::Exchange;
use crate::agent::{Agent, Bot};
use crate::game::Episode;
use crate::sim::Standing;
use crate::web::play::use_play;

/// Older moves are not drawn, which keeps a year's game quick.
const MOST_SHOWN: usize = 60;

#[component]
pub fn Log() -> impl IntoView {
    let (watch, standing) = (use_agents().watch, use_play().peek(Episode::standing));
    let latest_first =
        move || watch.moves.read().iter().rev().take(MOST_SHOWN).cloned().collect::<Vec<_>>();
    let introduction = move || watch.moves.read().is_empty().then(|| about(watch.agent.get()));
    view! {
        <div class="log" tabindex="0" role="group" aria-label="The agent's moves">
            <p class="aside">{introduction}{move || watch.usage.get().map(|usage| format!("This game: {usage}"))}</p>
            <ol><For each=latest_first key=|played| played.day children=move |played| entry(played, standing) /></ol>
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

fn entry(Move { day, chosen, asked, exchanges }: Move, standing: Standing) -> impl IntoView {
    let stages = exchanges.first().filter(|first| first.role == "analyst").map(|analyst| {
        let verdict = if asked.as_ref() == Some(&chosen.order) { "Passed".into() } else { chosen.order.clone() };
        let stages = [("Analyst", analyst.answer.clone()), ("Executor", asked.unwrap_or_else(|| "No action".into())), ("Guardrail", verdict)];
        view! { <dl class="stages">{stages.map(|(stage, text)| view! { <div><dt>{stage}</dt><dd>{text}</dd></div> })}</dl> }
    });
    view! {
        <li>
            <p><span class="aside">{standing.name_step(day) + " "}</span><b>{chosen.order.clone()}</b></p>
            {stages}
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
