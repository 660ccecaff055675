//! Turning a finished game into a result link.

use leptos::prelude::*;

use super::briefing::who_plays;
use super::course_site;
use crate::game::assignment::{Enrolment, FormAddress};
use crate::game::{Link, MAX_NAME_CHARS};
use crate::web::browser::course_site::course_site;
use crate::web::browser::download::download;
use crate::web::browser::location;
use crate::web::features::export::LONGEST_LINK;
use crate::web::state::{Play, use_play};
use crate::web::ui::copyable::Copyable;
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::{button, caution, icon};

/// Many servers refuse a longer address.
const LONGEST_ADDRESS: usize = 7000;

#[component]
pub fn HandIn() -> impl IntoView {
    let play = use_play();
    if play.saving.provenance().is_borrowed {
        let cause = "This game came from a link or a file, so it cannot be handed in. Hand in from the browser where you played, or play from the start.";
        return caution(cause.into()).into_any();
    }
    if untrack(|| play.mode.enrolment()).is_some() {
        return lazy(None, load_for_assignment, move |show| show(play));
    }
    let (link, has_name) =
        (result_link(play), move || !play.interface.player_name().trim().is_empty());
    view! {
        {name_field(play, "Your name, for a result link to send your teacher")}
        <Show when=has_name>{copy_or_download(play, link)}</Show>
    }
    .into_any()
}

in_part!(
    lessons,
    fn load_for_assignment() -> fn(Play) -> AnyView {
        |play| match untrack(|| play.mode.enrolment()) {
            Some(_) if course_site().is_some() => course_site::report(play),
            Some(enrolment) => for_assignment(play, enrolment),
            None => ().into_any(),
        }
    }
);

fn for_assignment(play: Play, Enrolment { assignment, student }: Enrolment) -> AnyView {
    let link = result_link(play);
    let way = match assignment.form {
        Some(form) => to_form(play, form, student, link),
        None => view! {
            <p>
                <b>"Copy your result link, and send it to your teacher."</b>
            </p>
        }
        .into_any(),
    };
    (name_field(play, "Your name"), way, copy_or_download(play, link), who_plays()).into_any()
}

fn to_form(play: Play, form: FormAddress, student: String, link: Memo<String>) -> AnyView {
    let is_too_long = form.filled([&link.read_untracked(), &student, ""]).len() > LONGEST_ADDRESS;
    let advice = match is_too_long {
        true => format!(
            "It opens {}. Copy your result link first, and paste it into the form.",
            form.host()
        ),
        false => format!(
            "It opens {} with your result filled in. Send the form there to finish.",
            form.host()
        ),
    };
    let open = move |_| {
        let link = if is_too_long { String::new() } else { link.get_untracked() };
        let address = form.filled([&link, &student, &untrack(|| play.interface.player_name())]);
        _ = window().open_with_url_and_target_and_features(
            &address,
            "_blank",
            "noopener,noreferrer",
        );
    };
    view! {
        <button class="primary vanishes" on:click=open>
            {icon("check")}
            "Hand in"
        </button>
        <p class="aside">{advice}</p>
    }
    .into_any()
}

fn result_link(play: Play) -> Memo<String> {
    let (assistance, enrolment) =
        (play.saving.provenance().assistance, untrack(|| play.mode.enrolment()));
    Memo::new(move |_| {
        let name = play.interface.player_name();
        let link =
            play.game.peek(|game| Link::write_result(game, &name, assistance, enrolment.as_ref()));
        location::link_to(&format!("result={link}"))
    })
}

fn name_field(play: Play, label: &'static str) -> AnyView {
    view! {
        <div class="fields">
            <label class="wide">
                {label}
                <input
                    autocomplete="name"
                    maxlength=MAX_NAME_CHARS.to_string()
                    prop:value=move || play.interface.player_name()
                    on:input=move |event| play.interface.set_player_name(event_target_value(&event))
                />
            </label>
        </div>
    }
    .into_any()
}

fn copy_or_download(play: Play, link: Memo<String>) -> AnyView {
    let as_file = move || {
        button("download", "Download it as a file", move || {
            download("result.txt", "text/plain", &link.read_untracked())
        })
    };
    let help = play.saving.provenance().assistance.in_words();
    view! {
        <Copyable label="Result link" text=link.into() />
        {move || (link.read().len() > LONGEST_LINK).then(as_file)}
        <p class="aside" hidden=help.is_empty()>
            {format!("Your result shows: {help}.")}
        </p>
    }
    .into_any()
}
