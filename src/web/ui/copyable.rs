//! A link or a piece of code for the user to copy.

use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlTextAreaElement;

use super::widgets::icon;
use crate::web::ui::effects::after_change;

/// Text with a button that copies it. Where the clipboard is out of reach, the text is left selected.
#[component]
pub fn Copyable(label: &'static str, text: Signal<String>) -> impl IntoView {
    let (field, caption) = (NodeRef::<leptos::html::Textarea>::new(), RwSignal::new("Copy"));
    after_change(move || text.track(), move || caption.set("Copy"));
    let copy = move |_| {
        field.get_untracked().as_ref().map(HtmlTextAreaElement::select);
        let clipboard =
            Some(window().navigator().clipboard()).filter(|clipboard| !clipboard.is_undefined());
        let written =
            clipboard.map(|clipboard| JsFuture::from(clipboard.write_text(&text.read_untracked())));
        spawn_local(async move {
            let is_copied = async { written?.await.ok() }.await.is_some();
            caption.try_set(if is_copied { "Copied" } else { "Selected: copy it" });
        });
    };
    view! {
        <div class="copyable">
            <textarea node_ref=field aria-label=label rows="2" readonly prop:value=text />
            <button class="primary" aria-live="polite" on:click=copy>
                {icon("copy")}
                {caption}
            </button>
        </div>
    }
}
