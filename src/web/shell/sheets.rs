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
                quoted(name)
            ))),
        }
    }
}

impl Sheet {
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
pub fn Sheets() -> impl IntoView {
    let play = use_play();
    let kept = Kept { pasted: RwSignal::new(None) };
    Effect::new(move || {
        let name = if play.sheet.get() == Some(Sheet::Class) { "class" } else { "" };
        storage::set_tab_value(Sheet::KEPT_OPEN, name);
    });
    let dialog = move || {
        let Some(sheet) = play.sheet.get_untracked() else { return ().into_any() };
        let content = lazy(None, load_contents, move |content| content(sheet, kept));
        view! { <Dialog title=sheet.title() on_close=Callback::new(move |()| play.sheet.set(None))>{content}</Dialog> }.into_any()
    };
    keyed(move || play.sheet.get().map_or(u64::MAX, |sheet| sheet as u64), dialog)
}

#[wasm_split(extras, fallible)]
fn load_contents() -> Result<fn(Sheet, Kept) -> AnyView, NotLoaded> {
    Ok(|sheet, Kept { pasted }| match sheet {
        Sheet::Games => Picker().into_any(),
        Sheet::Share => Share().into_any(),
        Sheet::Challenge => Challenge().into_any(),
        Sheet::Embed => EmbedCode().into_any(),
        Sheet::Class => view! { <ClassResults pasted /> }.into_any(),
        Sheet::Editor => Editor().into_any(),
        Sheet::Model => ModelForm().into_any(),
        Sheet::Race => RaceForm().into_any(),
        Sheet::Compare => Compare().into_any(),
    })
}
