//! Choosing what to play: a task and seed, a file, or a recent game.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, HtmlInputElement};

use crate::game::{Episode, file};
use crate::sim::{InputError, Seed, TaskInfo, registry};
use crate::web::play::{Play, fresh_seed, use_play};
use crate::web::saves::{self, Recent};
use crate::web::widgets::{download, flag, icon};

#[component]
pub fn Picker(open: RwSignal<bool>) -> impl IntoView {
    let play = use_play();
    let seed_text = RwSignal::new(String::new());
    let failure = RwSignal::new(None::<String>);
    let seed = move || {
        let text = seed_text.get_untracked();
        let seed = Some(text.trim()).filter(|text| !text.is_empty()).map(str::parse::<Seed>);
        seed.transpose().map_err(|error| InputError(error.to_string()))
    };
    let finish = move |outcome: Result<(), InputError>| match outcome {
        Ok(()) => open.set(false),
        Err(error) => failure.set(Some(format!("Not opened: {error}."))),
    };

    let current = play.peek(Episode::task);
    let task_button = move |task: &'static TaskInfo| {
        let start = move |_| {
            finish(
                seed().and_then(|seed| Episode::start(task.id, seed)).map(|game| play.begin(game)),
            )
        };
        view! {
            <button class="task" aria-current=flag(task.id == current.id) on:click=start>
                <b>{task.title}</b>" "<span>{task.description}</span>
            </button>
        }
    };
    let restart = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        finish(seed().map(|seed| play.restart(seed.unwrap_or(current.official_seed))));
    };
    let open_file = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let Some(chosen) = input.files().and_then(|files| files.get(0)) else { return };
        // So that the same file, once mended, can be chosen again.
        input.set_value("");
        match seed() {
            Ok(seed) => spawn_local(async move {
                finish(
                    open_chosen(play, &chosen, seed)
                        .await
                        .map_err(|error| error.within(chosen.name())),
                );
            }),
            Err(error) => finish(Err(error)),
        }
    };
    let recent_button = move |Recent { key, label, .. }| {
        view! { <li><button on:click=move |_| finish(play.resume_saved(&key))>{label}</button></li> }
    };
    let recent = saves::recent();

    view! {
        {move || failure.get().map(|text| view! { <p class="caution sticky" role="alert">{icon("warning")}{text}</p> })}
        <form class="seed-row" on:submit=restart>
            <label for="seed">"Seed"</label>
            <input id="seed" inputmode="numeric" autocomplete="off" placeholder="official" bind:value=seed_text />
            <button type="button" aria-label="Random seed" on:click=move |_| seed_text.set(fresh_seed().to_string())>
                {icon("dice")}
            </button>
            <button>"Restart"</button>
            <p class="aside">"The same seed always gives the same store and the same customers."</p>
        </form>
        <div class="tasks">{registry::tasks().map(task_button).collect_view()}</div>
        <div class="button-row">
            <label class="button">
                {icon("upload")}"Open a scenario or replay"
                <input class="unseen" type="file" accept=".json,application/json" on:change=open_file />
            </label>
            <button on:click=move |_| play.peek(save_replay)>{icon("download")}"Save this game's replay"</button>
        </div>
        {(!recent.is_empty()).then(|| view! {
            <h3>"Recent games"</h3>
            <ul class="button-row">{recent.into_iter().map(recent_button).collect_view()}</ul>
        })}
    }
}

async fn open_chosen(play: Play, chosen: &File, seed: Option<Seed>) -> Result<(), InputError> {
    file::check_size(chosen.size() as usize, file::MAX_BYTES)?;
    let buffer = JsFuture::from(chosen.array_buffer()).await;
    let buffer = buffer.map_err(|_| InputError("the browser could not read it".into()))?;
    play.open(&file::read_json(&js_sys::Uint8Array::new(&buffer).to_vec())?, seed)
}

fn save_replay(episode: &Episode) {
    let name = format!("{}-{}.json", episode.task().id.replace('/', "-"), episode.seed());
    download(&name, "application/json", &episode.replay().to_string());
}
