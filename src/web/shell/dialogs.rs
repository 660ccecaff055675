//! The page's dialogs, of which one is open at a time.

use std::str::FromStr;

use leptos::prelude::*;
use wasm_split_helpers::wasm_split;

use super::picker::Picker;
use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::web::agents::{Compare, ModelForm, RaceForm};
use crate::web::classroom::{Challenge, ClassResults};
use crate::web::lazy::{NotLoaded, lazy};
use crate::web::play::use_play;
use crate::web::share::{EmbedCode, Share};
use crate::web::storage;
use crate::web::store::Editor;
use crate::web::widgets::{Dialog, keyed};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DialogKind {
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
impl FromStr for DialogKind {
    type Err = InputError;

    fn from_str(name: &str) -> Result<Self, InputError> {
        match name {
            "challenge" => Ok(Self::Challenge),
            "class" => Ok(Self::Class),
            "editor" => Ok(Self::Editor),
            _ => Err(InputError::new(format!(
                "open must be challenge, class or editor, not {}",
                quoted(name)
            ))),
        }
    }
}

impl DialogKind {
    /// The name under which a tab remembers that Class results is open, for a reload.
    pub const KEPT_OPEN: &str = "open";

    fn title(self) -> &'static str {
        match self {
            Self::Games => "Choose a game",
            Self::Share => "Share",
            Self::Challenge => "Set a challenge",
            Self::Embed => "Embed",
            Self::Class => "Class results",
            Self::Editor => "Make a store",
            Self::Model => "Language model",
            Self::Race => "Race",
            Self::Compare => "Compare agents",
        }
    }
}

/// What outlasts its dialog, so that closing one by mistake loses no work.
#[derive(Clone, Copy)]
struct Kept {
    pasted: RwSignal<Option<String>>,
}

#[component]
pub fn Dialogs() -> impl IntoView {
    let play = use_play();
    let kept = Kept { pasted: RwSignal::new(None) };
    Effect::new(move || {
        let name = if play.dialog.get() == Some(DialogKind::Class) { "class" } else { "" };
        storage::set_tab_value(DialogKind::KEPT_OPEN, name);
    });
    let dialog = move || {
        let Some(dialog) = play.dialog.get_untracked() else { return ().into_any() };
        let content = lazy(None, load_contents, move |content| content(dialog, kept));
        view! { <Dialog title=dialog.title() on_close=Callback::new(move |()| play.dialog.set(None))>{content}</Dialog> }.into_any()
    };
    keyed(move || play.dialog.get().map_or(u64::MAX, |dialog| dialog as u64), dialog)
}

#[wasm_split(extras, fallible)]
fn load_contents() -> Result<fn(DialogKind, Kept) -> AnyView, NotLoaded> {
    Ok(|dialog, Kept { pasted }| match dialog {
        DialogKind::Games => Picker().into_any(),
        DialogKind::Share => Share().into_any(),
        DialogKind::Challenge => Challenge().into_any(),
        DialogKind::Embed => EmbedCode().into_any(),
        DialogKind::Class => view! { <ClassResults pasted /> }.into_any(),
        DialogKind::Editor => Editor().into_any(),
        DialogKind::Model => ModelForm().into_any(),
        DialogKind::Race => RaceForm().into_any(),
        DialogKind::Compare => Compare().into_any(),
    })
}
