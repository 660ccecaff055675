//! What a teacher needs, in one place: the tools for a class, and a note on each lesson.

use leptos::prelude::*;

use crate::analysis::lesson::{Lesson, Notes};
use crate::game::Episode;
use crate::sim::grocery::Topic;
use crate::web::browser::location;
use crate::web::logic::interface::DialogKind;
use crate::web::state::{Play, use_play};
use crate::web::ui::copyable::Copyable;
use crate::web::ui::widgets::{button, icon};

#[component]
pub fn Teach() -> impl IntoView {
    let play = use_play();
    let tool = move |symbol, name: &'static str, about: String, dialog| {
        view! {
            <button class="task" on:click=move |_| play.interface.open_dialog(dialog)>
                <b>{icon(symbol)}" "{name}</b>
                " "
                <span>{about}</span>
            </button>
        }
    };
    let title = play.game.peek(|episode: &Episode| episode.title().to_owned());
    view! {
        <p>
            "Students need only a link. There are no accounts, and nothing is stored on a server."
        </p>
        <div class="tasks">
            {tool(
                "flag",
                "Set a challenge",
                format!("Give everyone the game on screen ({title}), with the same luck."),
                DialogKind::Challenge,
            )}
            {tool(
                "person",
                "Class results",
                "Paste the students' result links, and see ranks and common mistakes.".into(),
                DialogKind::Class,
            )}
            {tool(
                "pencil",
                "Make a store",
                "Use your own products, or import a spreadsheet.".into(),
                DialogKind::Editor,
            )}
            {tool(
                "code",
                "Embed",
                "Put the game on screen in a course page or a blog.".into(),
                DialogKind::Embed,
            )}
        </div>
        <h3>"Teaching notes"</h3>
        <div class="notes">{Topic::ALL.map(|topic| notes(play, topic))}</div>
    }
}

fn notes(play: Play, topic: Topic) -> impl IntoView {
    let lesson = Lesson::of(topic);
    let Notes { goal, timing, questions, exercise } = &lesson.notes;
    let minutes: u32 = timing.iter().map(|(minutes, _)| minutes).sum();
    let stage =
        |(minutes, text): &(u32, String)| view! { <li>{format!("{minutes} minutes: {text}")}</li> };
    let question = |(question, answer): &'static (String, String)| {
        view! {
            <li>
                <b>{question.as_str()}</b>
                " "
                {answer.as_str()}
            </li>
        }
    };
    let set_challenge = move || {
        play.open_lesson(topic);
        play.interface.open_dialog(DialogKind::Challenge);
    };
    view! {
        <details name="notes">
            <summary>
                <b>{lesson.task().title}</b>
                {format!(" · {} · {minutes} minutes", lesson.idea)}
            </summary>
            <p>{goal.as_str()}</p>
            <Copyable
                label="Link to the lesson"
                text=Signal::stored(location::link_to(&format!("lesson={}", topic.name())))
            />
            <div class="button-row">
                {button("flag", "Collect results with a challenge", set_challenge)}
            </div>
            <h4>"Timing"</h4>
            <ul class="points">{timing.iter().map(stage).collect_view()}</ul>
            <h4>"Questions"</h4>
            <ul class="points">{questions.iter().map(question).collect_view()}</ul>
            <h4>"In a spreadsheet"</h4>
            <p>"After the game, choose Share and then Sales as CSV. "{exercise.as_str()}</p>
        </details>
    }
}
