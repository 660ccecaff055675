//! The page's dialogs, of which one is open at a time.

use leptos::prelude::*;

use crate::web::features::agents::{Compare, ModelForm, RaceForm};
use crate::web::features::classroom::ChallengeForm;
use crate::web::features::editor::Editor;
use crate::web::features::lessons::LessonList;
use crate::web::features::menu::Menu;
use crate::web::features::rules::Rules;
use crate::web::features::share::{EmbedCode, Share};
use crate::web::logic::interface::DialogKind;
use crate::web::state::rules::with_rules;
use crate::web::state::use_interface;
use crate::web::ui::dialog::Dialog;
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::keyed;

#[component]
pub fn Dialogs() -> impl IntoView {
    let interface = use_interface();
    let dialog = move || {
        let Some(dialog) = untrack(|| interface.dialog()) else { return ().into_any() };
        let content = lazy(None, || with_rules(load_contents()), move |content| content(dialog));
        view! {
            <Dialog title=dialog.title() on_close=Callback::new(move |()| interface.close_dialog())>
                {content}
            </Dialog>
        }
        .into_any()
    };
    keyed(move || interface.dialog().map_or(u64::MAX, |dialog| dialog as u64), dialog)
}

in_part!(
    extras,
    fn load_contents() -> fn(DialogKind) -> AnyView {
        |dialog| match dialog {
            DialogKind::Games => Menu().into_any(),
            DialogKind::Lessons => LessonList().into_any(),
            DialogKind::Rules => Rules().into_any(),
            DialogKind::Share => Share().into_any(),
            DialogKind::Challenge => ChallengeForm().into_any(),
            DialogKind::Embed => EmbedCode().into_any(),
            DialogKind::Editor => Editor().into_any(),
            DialogKind::Model => ModelForm().into_any(),
            DialogKind::Race => RaceForm().into_any(),
            DialogKind::Compare => Compare().into_any(),
        }
    }
);
