//! The frame of every dialog.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, MouseEvent};

use super::widgets::icon;
use crate::web::browser::dom::find;

/// A modal dialog with this title, for as long as it is mounted.
#[component]
pub fn Dialog(title: &'static str, on_close: Callback<()>, children: Children) -> impl IntoView {
    let dialog = NodeRef::<leptos::html::Dialog>::new();
    dialog.on_load(|dialog| _ = dialog.show_modal());
    let close = move || _ = dialog.get_untracked().map(|dialog| dialog.close());
    // A dialog that is taken off the page while open would not give the focus back.
    let opener = StoredValue::new_local(
        document().active_element().and_then(|element| element.dyn_into::<HtmlElement>().ok()),
    );
    on_cleanup(move || {
        let opener = opener.try_get_value().flatten();
        request_animation_frame(move || {
            let opener = opener
                .filter(|opener| opener.is_connected() && opener.tag_name() != "BODY")
                .or_else(|| find(".game-choice"));
            _ = opener.filter(|_| find("dialog, :focus").is_none()).map(|opener| opener.focus());
        });
    });
    view! {
        <dialog
            node_ref=dialog
            aria-label=title
            on:close=move |_| _ = on_close.try_run(())
            on:mousedown=move |event| {
                if is_on_backdrop(&event) {
                    close()
                }
            }
        >
            <div class="dialog-body">
                <div class="panel-head">
                    <h2>{title}</h2>
                    <button class="quiet" aria-label="Close" on:click=move |_| close()>
                        {icon("close")}
                    </button>
                </div>
                {children()}
            </div>
        </dialog>
    }
}

/// The dialog's scrollbar and its backdrop both count as the dialog itself, so the place decides.
/// The second press of the double click that opened the dialog does not count.
fn is_on_backdrop(event: &MouseEvent) -> bool {
    let dialog = event_target::<HtmlElement>(event).get_bounding_client_rect();
    let is_inside = (dialog.left()..=dialog.right()).contains(&event.client_x().into())
        && (dialog.top()..=dialog.bottom()).contains(&event.client_y().into());
    event.target() == event.current_target() && !is_inside && event.detail() < 2
}
