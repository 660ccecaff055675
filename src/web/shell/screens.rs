//! The screens that take the game's place, and what an assignment changes around the game.

use leptos::prelude::*;

use crate::game::assignment::{Assignment, Terms};
use crate::web::browser::course_site::course_site;
use crate::web::features::classroom::{briefing, keep_in_course_site};
use crate::web::features::teach::teach;
use crate::web::logic::glossary::term;
use crate::web::logic::interface::Screen;
use crate::web::state::rules::with_rules;
use crate::web::state::{Play, use_play};
use crate::web::ui::lazy::{Close, in_part, lazy};
use crate::web::ui::widgets::keyed;

#[component]
pub fn Screens() -> impl IntoView {
    let play = use_play();
    let page = StoredValue::new(Owner::current().unwrap_or_default());
    // The teacher's pages are one screen, and every briefing is another.
    let number = Memo::new(move |before: Option<&u64>| match play.interface.screen() {
        Screen::Game => 0,
        Screen::Teach(_) => 1,
        Screen::Briefing(_) => before.unwrap_or(&0) + 2,
    });
    let leave = Close::Content(Callback::new(move |()| play.interface.show_screen(Screen::Game)));
    let screen = move || match untrack(|| play.interface.screen()) {
        Screen::Game => ().into_any(),
        Screen::Teach(_) => {
            lazy(Some(leave), || with_rules(load_teach()), move |teach| teach(page.get_value()))
        }
        Screen::Briefing(it) => lazy(None, load_student, move |part| (part.briefing)(*it.clone())),
    };
    let course = course_site().map(|_| lazy(None, load_student, move |it| (it.keep)(play)));
    let hidden_figures = move || play.mode.enrolment().map(|it| hiding(&it.assignment.terms));
    view! {
        {keyed(move || number.get(), screen)}
        {course}
        <style>{move || hidden_figures().unwrap_or_default()}</style>
    }
}

/// A stylesheet that hides an assignment's figures, and what its hidden levers would have earned.
fn hiding(terms: &Terms) -> String {
    // Only the glossary's own names get into it.
    let figures =
        terms.figures_off.iter().filter_map(|name| term(name)).map(|name| (".board", name));
    let gains = [("price", "Prices"), ("place", "Layout")].into_iter();
    let gains = gains.filter(|(lever, _)| terms.levers_off.iter().any(|it| it == lever));
    let rule =
        |(part, name)| format!("{part} [data-term='{name}']:not(th){{display:none!important}}");
    figures.chain(gains.map(|(_, name)| (".end-card", name))).map(rule).collect()
}

#[derive(Clone, Copy)]
struct Student {
    briefing: fn(Assignment) -> AnyView,
    keep: fn(Play) -> AnyView,
}

in_part!(
    lessons,
    fn load_student() -> Student {
        Student { briefing, keep: keep_in_course_site }
    }
);

in_part!(
    extras,
    fn load_teach() -> fn(Owner) -> AnyView {
        teach
    }
);
