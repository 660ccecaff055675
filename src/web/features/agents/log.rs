//! What the agent did each day, and why. A model's words are only ever shown as text.

use std::sync::Arc;

use leptos::prelude::*;

use super::context::use_agents;
use super::moves::Move;
use super::recording::Recording;
use crate::agent::llm::{Exchange, Usage};
use crate::agent::{Agent, Bot};
use crate::analysis::review::Judgement;
use crate::game::Episode;
use crate::sim::GameStatus;
use crate::sim::wording::count;
use crate::web::state::use_game;
use crate::web::ui::widgets::{caution, with_unbroken_amounts};

#[component]
pub fn Log() -> impl IntoView {
    let (watch, game) = (use_agents().watch, use_game());
    let status = game.peek(Episode::status);
    let live = move || {
        let latest_first =
            move || watch.moves.read().iter().rev().map(|played| played.day).collect::<Vec<_>>();
        let entry_of = move |day| {
            let moves = watch.moves.read_untracked();
            let position = moves.iter().rposition(|played| played.day == day)?;
            Some(entry(&moves[..=position], status, Signal::stored(None)))
        };
        let introduction = move || watch.moves.read().is_empty().then(|| about(watch.agent.get()));
        view! {
            <p class="aside">
                {introduction}{move || watch.usage.get().map(|usage| format!("This game: {usage}"))}
            </p>
            <ol>
                <For each=latest_first key=|day| *day children=entry_of />
            </ol>
        }
        .into_any()
    };
    let played_back = move |log: Arc<Recording>| {
        let (days, usage) = (log.moves.len(), usage_of(&log.moves));
        let latest_first = move || (1..=days.min(game.status().step as usize)).rev();
        let is_cut_short = !log.log.episode.is_done();
        let ending = move || {
            (is_cut_short && game.status().step as usize == days)
                .then(|| caution("The log ends here, before the game does.".into()))
        };
        let entry_of = move |day: usize| {
            let judgements = log.judgements.clone();
            let judged = Memo::new(move |_| judgements.read().get(day - 1).cloned());
            entry(&log.moves[..day], status, judged.into())
        };
        view! {
            {ending}
            <ol>
                <For each=latest_first key=|day| *day children=entry_of />
            </ol>
            <p class="aside">
                "A saved game, so no model is called. Any other log of it that you open joins the race. "
                {usage.map(|usage| format!("The whole log: {usage}."))}
            </p>
        }
        .into_any()
    };
    view! {
        <div class="log" tabindex="0" role="group" aria-label="The agent's moves">
            {move || watch.logs.read().first().cloned().map_or_else(live, played_back)}
        </div>
    }
}

/// `None` unless a model counted its tokens.
fn usage_of(moves: &[Move]) -> Option<Usage> {
    let total: Usage = moves.iter().flat_map(|played| &played.exchanges).map(|it| it.usage).sum();
    total.prompt_tokens.is_some_and(|tokens| tokens > 0).then_some(total)
}

/// Review's verdict on a move, and its price.
fn price(judged: Judgement, status: GameStatus) -> impl IntoView {
    let verdict = judged.verdict.name();
    let loss = (judged.loss > 0.0).then(|| format!(" lost {}", status.amount(judged.loss)));
    view! {
        <span class="move-price">
            <span class="badge" data-verdict=verdict>
                {verdict}
            </span>
            <b>{loss}</b>
        </span>
        " "
    }
}

/// The worst that Review finds in a move.
fn criticism(judged: Judgement) -> impl IntoView {
    let mut text = judged.decisions.first().map_or(&judged.reason, |it| &it.text).clone();
    let more = judged.decisions.iter().skip(1).filter(|remark| remark.loss > 0.0).count();
    if more > 0 {
        text += &format!(" And {}.", count(more as u32, "smaller mistake"));
    }
    thought("thought criticism", "Review", text)
}

/// A model's thinking, or else the prose around its action.
fn thought_in(exchange: &Exchange) -> String {
    if !exchange.reasoning.is_empty() || exchange.role == "analyst" {
        return exchange.reasoning.clone();
    }
    let before = exchange.reply.split('{').next().unwrap_or_default();
    let after = exchange.reply.rsplit_once('}').map_or("", |(_, after)| after);
    let prose = format!("{}\n{}", before.trim(), after.trim());
    prose.replace("```json", "").replace("```", "").trim().into()
}

fn thought(class: &'static str, heading: &'static str, text: String) -> Option<impl IntoView> {
    (!text.is_empty()).then(|| {
        view! {
            <p class=class>
                <b>{heading}</b>
                <span>{text}</span>
            </p>
        }
    })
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

/// The last of `moves`. Its notes are shown only if they have changed.
fn entry(
    moves: &[Move],
    status: GameStatus,
    judged: Signal<Option<Judgement>>,
) -> impl IntoView + use<> {
    let (played, earlier) = moves.split_last().expect("an entry is of a move");
    let Move { day, chosen, asked, correction, exchanges, mut notes, .. } = played.clone();
    if earlier.last().is_some_and(|previous| previous.notes == notes) {
        notes.clear();
    }
    let thoughts = exchanges.iter().map(thought_in);
    let thoughts: Vec<String> = thoughts.filter(|text| !text.is_empty()).collect();
    let is_long = chosen.order.len() > 60;
    let stages = exchanges.first().filter(|first| first.role == "analyst").map(|analyst| {
        let verdict = match (&asked, &correction) {
            (None, _) => "Nothing to check",
            (_, None) => "Passed",
            (_, Some(_)) => "Changed",
        };
        let stages = [
            ("Analyst", analyst.reply.clone()),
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
                {move || judged.get().map(|judged| price(judged, status))}
                <b class:long=is_long>{chosen.order.clone()}</b>
            </p>
            {thought("thought", "Reasoning", thoughts.join("\n\n"))}
            {stages}
            {thought("thought notebook", "Notes", notes)}
            {move || judged.get().map(criticism)}
            <p class="aside">{with_unbroken_amounts(&chosen.reason)}</p>
            {correction.map(|change| view! { <p class="correction">{change}</p> })}
            {exchanges.into_iter().map(exchange).collect_view()}
        </li>
    }
}

fn exchange(
    Exchange { role, prompt, reply, fault, usage, seconds, changes, .. }: Exchange,
) -> impl IntoView {
    let used = (usage != Usage::default()).then(|| format!(" · {usage}"));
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
            <summary>{format!("{role} · {seconds:.1} s")}{used}</summary>
            {part("Answer", reply)}
            {part("Sent", prompt)}
        </details>
    }
}
