//! The page's dialogs, of which one is open at a time.

use std::str::FromStr;

use leptos::prelude::*;

use super::picker::Picker;
use crate::sim::InputError;
use crate::sim::fields::excerpt;
use crate::web::agents::{Compare, ModelForm, RaceForm};
use crate::web::classroom::{Challenge, ClassResults};
use crate::web::play::use_play;
use crate::web::share::{EmbedCode, Share};
use crate::web::store::{Draft, Editor};
use crate::web::widgets::Dialog;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sheet {
    Games,
    Share,
    Challenge,
    Embed,
    Class,
    Editor,
    Model,
    Race,
    Compare,
}

/// Those that `open=` in the address can ask for.
impl FromStr for Sheet {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name {
            "challenge" => Ok(Self::Challenge),
            "class" => Ok(Self::Class),
            "editor" => Ok(Self::Editor),
            _ => Err(InputError::new(format!(
                "open must be challenge, class or editor, not {}",
                excerpt(&name.into())
            ))),
        }
    }
}

#[component]
pub fn Sheets() -> impl IntoView {
    let play = use_play();
    // These outlast their dialogs, so that closing one by mistake loses no work.
    let (pasted, draft) = (RwSignal::new(String::new()), Draft::new());
    let open = Memo::new(move |_| play.sheet.get());
    let content = move |sheet: Sheet| match sheet {
        Sheet::Games => ("Choose a game", Picker().into_any()),
        Sheet::Share => ("Share", Share().into_any()),
        Sheet::Challenge => ("Set a challenge", Challenge().into_any()),
        Sheet::Embed => ("Embed", EmbedCode().into_any()),
        Sheet::Class => ("Class results", view! { <ClassResults pasted /> }.into_any()),
        Sheet::Editor => ("Make a store", view! { <Editor draft /> }.into_any()),
        Sheet::Model => ("Language model", ModelForm().into_any()),
        Sheet::Race => ("Race", RaceForm().into_any()),
        Sheet::Compare => ("Compare agents", Compare().into_any()),
    };
    let dialog = move |sheet: Sheet| {
        let (title, content) = untrack(|| content(sheet));
        view! { <Dialog title on_close=Callback::new(move |()| play.sheet.set(None))>{content}</Dialog> }
    };
    view! { <For each=move || open.get() key=|sheet| *sheet as u8 children=dialog /> }
}
