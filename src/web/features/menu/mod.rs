//! Choosing what to play: a task and seed, a file, or a recent game.

mod recent_games;

use leptos::prelude::*;

use super::agents::{open_log, use_agents};
use super::editor;
use crate::analysis::log::Log;
use crate::game::{Episode, Part, file};
use crate::sim::ordering::sort_short;
use crate::sim::registry::AnySetup;
use crate::sim::registry::with_setup;
use crate::sim::store::Store;
use crate::sim::{InputError, Seed, Setup, Simulator, TaskInfo, registry};
use crate::web::boards::Board;
use crate::web::browser::random::fresh_seed;
use crate::web::logic::interface::{DialogKind, Panel, TeachPage};
use crate::web::state::use_play;
use crate::web::ui::file_button::limited_file_button;
use crate::web::ui::widgets::{alert, art, button, flag, icon};
use recent_games::recent_games;

#[component]
pub fn Menu() -> impl IntoView {
    let play = use_play();
    let seed_text = RwSignal::new(String::new());
    let failure = RwSignal::new(None::<String>);
    let seed = move || {
        let text = seed_text.get_untracked();
        let seed = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse::<Seed>);
        seed.transpose().map_err(InputError::from)
    };
    let finish = move |outcome: Result<(), InputError>| match outcome {
        Ok(()) => play.interface.close_dialog(),
        Err(error) => failure.set(Some(format!("Not opened: {error}."))),
    };
    let agents = use_agents();
    // A product list that cannot be read as it is goes to the editor, to have its columns chosen.
    let open_file = move |name: &str, text: file::Text| {
        if Log::resembles(&text.content) {
            return open_log(agents, name, &text.content).map(|()| None);
        }
        file::check_size(text.content.len(), file::MAX_BYTES)?;
        match play.open(&text, seed()?) {
            Err(_) if editor::offer_list(play, name, text) => Ok(Some(DialogKind::Editor)),
            opened => opened.map(|()| None),
        }
    };
    let after_file = move |outcome: Result<Option<DialogKind>, InputError>| match outcome {
        Ok(Some(dialog)) => play.interface.open_dialog(dialog),
        Ok(None) => play.interface.close_dialog(),
        Err(error) => finish(Err(error)),
    };

    let (current, current_seed) = play.game.peek(|episode| (episode.task(), episode.seed()));
    let task_button = move |task: &'static TaskInfo| {
        let start = move |_| {
            let goes_on = task.id == current.id && play.is_under_way();
            let usual_seed = if goes_on { current_seed } else { task.menu_seed() };
            let opening =
                seed().and_then(|seed| Episode::start(task.id, seed.or(Some(usual_seed))));
            finish(opening.map(|opening| play.choose(opening)));
        };
        view! {
            <button class="task" aria-current=flag(task.id == current.id) on:click=start>
                <b>{task.title}</b>
                " "
                <span>{task.description}</span>
                {has_benchmark_rules(task)
                    .then(|| {
                        view! {
                            " "
                            <em>"Benchmark rules"</em>
                        }
                    })}
            </button>
        }
    };
    let subject = RwSignal::new(current.sim);
    let subject_button = move |(sim, title, picture): (&'static str, &'static str, &str)| {
        view! {
            <button
                aria-pressed=move || flag(subject.get() == sim)
                on:click=move |_| subject.set(sim)
            >
                {art("picture", picture)}
                {title}
            </button>
        }
    };
    let mut subjects: Vec<_> = registry::first_tasks().collect();
    sort_short(&mut subjects, |first| !matches!(first, AnySetup::Grocery(_)));
    let restart = move || finish(seed().map(|seed| play.restart(seed.unwrap_or(current_seed))));

    view! {
        {move || failure.get().map(alert)}
        // This is not a `<form>`, because a sandboxed frame may not be allowed to submit one.
        <div class="seed-row">
            <label for="seed">"Seed"</label>
            <input
                id="seed"
                inputmode="numeric"
                autocomplete="off"
                placeholder="optional"
                bind:value=seed_text
                on:keyup=move |event| {
                    if event.key() == "Enter" {
                        restart()
                    }
                }
            />
            <button
                aria-label="Random seed"
                on:click=move |_| seed_text.set(fresh_seed().to_string())
            >
                {icon("dice")}
            </button>
            <button on:click=move |_| restart()>"Restart"</button>
            <p class="aside">
                {format!(
                    "The same seed always gives the same game and the same luck. If you give none, Restart keeps seed {current_seed}.",
                )}
            </p>
        </div>
        <div class="subjects" role="group" aria-label="Simulators">
            {subjects
                .into_iter()
                .map(|first| subject_button(with_setup!(&first, setup => subject_of(setup))))
                .collect_view()}
        </div>
        <div class="tasks">
            {move || {
                registry::menu()
                    .filter(|task| task.sim == subject.get())
                    .map(task_button)
                    .collect_view()
            }}
        </div>
        <div class="button-row">
            {limited_file_button(
                "Open a scenario or replay",
                file::MAX_LOG_BYTES,
                open_file,
                after_file,
            )}
            {button(
                "pencil",
                "Make a store",
                move || play.interface.open_dialog(DialogKind::Editor),
            )} {button("person", "Class results", move || play.interface.teach(TeachPage::Results))}
            {(play.mode.shows(Part::Review)
                && play.game.peek(|episode| !episode.turns().is_empty()))
                .then(|| button(
                    "search",
                    "Review this game",
                    move || {
                        play.interface.close_dialog();
                        play.interface.show_panel(Panel::Review);
                    },
                ))}
        </div>
        {recent_games(finish)}
    }
}

fn has_benchmark_rules(task: &TaskInfo) -> bool {
    let is_classic =
        |it: Episode| it.game::<Store>().is_some_and(|game| game.view().rules().is_classic());
    task.sim == Store::NAME && Episode::start(task.id, None).is_ok_and(is_classic)
}

/// A simulator's name in task ids, its title and its picture.
fn subject_of<S: Board>(_: &Setup<S>) -> (&'static str, &'static str, &'static str) {
    (S::NAME, S::SUBJECT, S::PICTURE)
}
