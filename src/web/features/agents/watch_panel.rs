//! The controls for watching an agent, and the buttons that open Race and Compare.

use std::sync::Arc;

use leptos::prelude::*;

use super::context::{LateAgents, use_agents};
use super::driver::{agents_for, title};
use super::log::Log;
use super::recording::Recording;
use super::{kept, log_controls, playback};
use crate::agent::Agent;
use crate::web::browser::dom::focus_soon;
use crate::web::logic::interface::{DialogKind, Panel};
use crate::web::state::{use_game, use_interface};
use crate::web::ui::widgets::{flag, icon};

const SPEEDS: [(&str, f64); 4] = [("Slow", 4.0), ("Normal", 1.5), ("Fast", 0.4), ("Flat out", 0.0)];

#[component]
pub fn WatchPanel() -> impl IntoView {
    let (game, interface, agents) = (use_game(), use_interface(), use_agents());
    let watch = agents.watch;
    kept::start(agents);
    let show = move |dialog| interface.open_dialog(dialog);
    let is_model = move || watch.agent.get() == Agent::Llm;
    let choose = move |event| {
        watch.pause();
        let chosen = event_target_value(&event);
        if let Ok(position) = chosen.parse() {
            return playback::bring_forward(agents, position);
        }
        playback::leave(agents);
        _ = chosen.parse().map(|agent| watch.agent.set(agent));
        if untrack(is_model) && agents.model().model().is_err() {
            show(DialogKind::Model);
        }
    };
    let agent_option = move |agent: Agent| {
        view! {
            <option
                value=agent.name()
                prop:selected=move || !watch.has_log() && watch.agent.get() == agent
            >
                {title(agent)}
            </option>
        }
    };
    let log_options = move || {
        let option = |(position, log): (usize, &Arc<Recording>)| {
            view! {
                <option value=position.to_string() prop:selected=position == 0>
                    {format!("Log: {}", log.name)}
                </option>
            }
        };
        watch.logs.read().iter().enumerate().map(option).collect_view()
    };
    let speed_option = move |(name, seconds): (&'static str, f64)| {
        view! {
            <option
                value=seconds.to_string()
                prop:selected=move || watch.seconds_a_day.get() == seconds
            >
                {name}
            </option>
        }
    };
    let is_over = move || flag(game.status().done);
    let toggle =
        move |_| if untrack(|| watch.is_playing()) { watch.pause() } else { watch.play(u32::MAX) };
    let take_over = move |_| {
        *watch.has_played.write() |= untrack(|| watch.is_playing());
        interface.show_panel(Panel::Controls);
        focus_soon(".dock .next");
    };
    let take_over = move || view! { <button on:click=take_over>"Take over"</button> };
    view! {
        <section class="side-panel watch" aria-label="Agent">
            <style>{include_str!("style.css")}</style>
            <div class="button-row">
                <select aria-label="Who plays" on:change=choose>
                    {log_options}
                    {game.peek(agents_for).map(agent_option).collect_view()}
                </select>
                <select
                    aria-label="Speed"
                    on:change=move |event| {
                        _ = event_target_value(&event)
                            .parse()
                            .map(|seconds| watch.seconds_a_day.set(seconds));
                    }
                >
                    {SPEEDS.map(speed_option).into_iter().collect_view()}
                </select>
            </div>
            <div class="button-row">
                <button class="primary run" aria-disabled=is_over on:click=toggle>
                    {move || {
                        if watch.is_playing() {
                            (icon("pause"), "Pause")
                        } else {
                            (icon("play"), "Play")
                        }
                    }}
                </button>
                <button aria-disabled=is_over on:click=move |_| watch.play(1)>
                    {icon("step")}
                    "Step"
                </button>
                {log_controls::scrubber(agents)}
                {move || (!watch.has_log()).then(take_over)}
            </div>
            <p class="aside" aria-live="polite">
                {move || watch.is_playing().then(|| watch.status.get())}
            </p>
            <Log />
            <div class="button-row extras">
                {move || watch.has_log().then(take_over)}
                <button on:click=move |_| show(DialogKind::Race)>"Race"</button>
                <button hidden=move || watch.has_log() on:click=move |_| show(DialogKind::Compare)>
                    "Compare"
                </button>
                <button
                    hidden=move || watch.has_log()
                    on:click=move |_| {
                        watch.pause();
                        show(DialogKind::Model)
                    }
                >
                    "Model settings"
                </button> {log_controls::open_and_save(agents)}
            </div>
        </section>
    }
}

/// Shown while the player has taken over from an agent.
#[component]
pub fn HandBack() -> impl IntoView {
    let (game, interface, agents) = (use_game(), use_interface(), LateAgents::current());
    let has_played = move || agents.get().is_some_and(|it| it.watch.has_played.get());
    let has_taken_over =
        move || interface.panel() == Panel::Controls && has_played() && !game.status().done;
    let hand_back = move |_| {
        untrack(|| agents.get()).inspect(|it| it.watch.play(u32::MAX));
        focus_soon(".watch .run");
    };
    view! {
        <Show when=has_taken_over>
            <button on:click=hand_back>{icon("robot")}"Hand back"</button>
        </Show>
    }
}
