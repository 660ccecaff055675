//! The briefing, and the question that comes before the game.

use leptos::prelude::*;

use super::sitting::Sitting;
use crate::sim::grocery::Topic;
use crate::web::boards::picture_for;
use crate::web::features::turning::then_play;
use crate::web::state::progress::Progress;
use crate::web::ui::widgets::{art, icon};

pub fn intro(sitting: Sitting) -> AnyView {
    let Sitting { topic, lesson, answer, .. } = sitting;
    let option = move |(index, text): (usize, &'static String)| {
        let choose = move |_| {
            answer.set(Some(index));
            Progress::keep_answer(topic, index);
        };
        view! {
            <label class="check">
                <input
                    type="radio"
                    name="answer"
                    checked=answer.get_untracked() == Some(index)
                    on:change=choose
                />
                {text.as_str()}
            </label>
        }
    };
    let picture = picture_for(&sitting.board.view.read_untracked().name(0));
    view! {
        <section class="intro" aria-labelledby="lesson-title">
            <div class="lesson-head">
                {art("picture", &picture)} <div>
                    <p class="aside">
                        {format!("Lesson {} of {}", topic as usize + 1, Topic::ALL.len())}
                    </p>
                    <h2 id="lesson-title" tabindex="-1">
                        {lesson.task().title}
                    </h2>
                </div>
            </div>
            <p>{lesson.briefing.join(" ")}</p>
            <fieldset>
                <legend>{lesson.question.text.as_str()}</legend>
                {lesson.question.options.iter().enumerate().map(option).collect_view()}
                <p class="aside">"Make a guess. You get the answer at the end."</p>
            </fieldset>
            <button class="primary vanishes" on:click=move |_| then_play(&|| sitting.begin())>
                "Start"
                {icon("next")}
            </button>
        </section>
    }
    .into_any()
}
