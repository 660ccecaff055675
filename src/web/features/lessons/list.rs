//! The list of lessons, with the stars earned so far.

use leptos::prelude::*;

use super::sitting::ask_again;
use crate::analysis::lesson::{Lesson, MOST_STARS};
use crate::sim::grocery::Topic;
use crate::web::features::turning::then_play;
use crate::web::state::progress::Progress;
use crate::web::state::{Play, use_play};
use crate::web::ui::widgets::{flag, icon};

#[component]
pub fn LessonList() -> impl IntoView {
    let play = use_play();
    let earned =
        Topic::ALL.map(|topic| Progress::of(topic).stars.map(|stars| stars.min(MOST_STARS)));
    let next = earned.iter().position(Option::is_none);
    let entry = move |topic: Topic| {
        let (task, index) = (Lesson::of(topic).task(), topic as usize);
        view! {
            <button
                class="task"
                aria-current=flag(next == Some(index))
                on:click=move |_| open(play, topic)
            >
                <b>{format!("{}. {}", index + 1, task.title)}</b>
                " "
                <span>{task.description}</span>
                " "
                {stars(earned[index].unwrap_or(0))}
            </button>
        }
    };
    let (count, total) = (Topic::ALL.len(), earned.iter().flatten().sum::<usize>());
    view! {
        <p>
            {format!(
                "Each takes five to ten minutes and teaches one idea. You have finished {} of {count}, with {total} of {} stars.",
                earned.iter().flatten().count(),
                count * MOST_STARS,
            )}
        </p>
        <div class="tasks">{Topic::ALL.map(entry)}</div>
    }
}

pub fn open(play: Play, topic: Topic) {
    play.interface.close_dialog();
    ask_again();
    then_play(&|| play.open_lesson(topic));
}

pub fn stars(count: usize) -> AnyView {
    let star = |place| view! { <i class:earned=place < count>{icon("star")}</i> };
    view! {
        <span class="stars" role="img" aria-label=format!("{count} of {MOST_STARS} stars")>
            {(0..MOST_STARS).map(star).collect_view()}
        </span>
    }
    .into_any()
}
