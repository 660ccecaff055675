//! Small parts that the shell and the views share.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Blob, BlobPropertyBag, HtmlAnchorElement, HtmlElement, Url};

/// A drawing from the sprite sheets in `public/`, with the class `icon` or `picture`.
pub fn art(class: &'static str, name: &str) -> impl IntoView + use<> {
    let href = format!("#art-{name}");
    view! { <svg class=class aria-hidden="true"><use_ href=href /></svg> }
}

pub fn icon(name: &str) -> impl IntoView + use<> {
    art("icon", name)
}

/// For `aria-disabled`, which unlike `disabled` lets a button keep the focus and give its reason.
pub fn flag(is_set: bool) -> &'static str {
    if is_set { "true" } else { "false" }
}

pub fn media_matches(query: &str) -> bool {
    window().match_media(query).ok().flatten().is_some_and(|list| list.matches())
}

/// Whether the stylesheet lays the page out in one column.
pub fn is_narrow() -> bool {
    media_matches("(max-width: 899px)")
}

pub fn find(selector: &str) -> Option<HtmlElement> {
    document().query_selector(selector).ok()??.dyn_into().ok()
}

/// Moves the focus once the changes just made have been drawn.
pub fn focus_soon(selector: impl Into<String>) {
    let selector = selector.into();
    request_animation_frame(move || _ = find(&selector).map(|element| element.focus()));
}

pub fn blob_url(text: &str, mime_type: &str) -> Option<String> {
    let options = BlobPropertyBag::new();
    options.set_type(mime_type);
    let parts = js_sys::Array::of1(&text.into());
    Url::create_object_url_with_blob(
        &Blob::new_with_str_sequence_and_options(&parts, &options).ok()?,
    )
    .ok()
}

pub fn download(file_name: &str, mime_type: &str, text: &str) {
    let (Some(url), Ok(link)) = (blob_url(text, mime_type), document().create_element("a")) else {
        return;
    };
    let link: HtmlAnchorElement = link.unchecked_into();
    link.set_href(&url);
    link.set_download(file_name);
    link.click();
    set_timeout(move || _ = Url::revoke_object_url(&url), std::time::Duration::from_secs(60));
}

/// A modal dialog. Its content is built each time that it opens.
#[component]
pub fn Dialog(open: RwSignal<bool>, title: &'static str, children: ChildrenFn) -> impl IntoView {
    let dialog = NodeRef::<leptos::html::Dialog>::new();
    Effect::new(move || match (dialog.get(), open.get()) {
        (Some(dialog), true) => _ = dialog.show_modal(),
        (Some(dialog), false) => dialog.close(),
        (None, _) => {}
    });
    let close_from_backdrop = move |event: leptos::ev::MouseEvent| {
        if event.target() == event.current_target() {
            open.set(false);
        }
    };
    view! {
        <dialog node_ref=dialog aria-label=title on:close=move |_| open.set(false) on:mousedown=close_from_backdrop>
            <div class="dialog-body">
                <div class="panel-head">
                    <h2>{title}</h2>
                    <button class="quiet" aria-label="Close" on:click=move |_| open.set(false)>{icon("close")}</button>
                </div>
                {move || open.get().then(|| untrack(|| children()))}
            </div>
        </dialog>
    }
}

/// Whether the page is inside another.
pub fn is_framed() -> bool {
    window().parent().ok().flatten().is_some_and(|parent| parent != window())
}

pub fn caution(text: String) -> impl IntoView {
    view! { <p class="caution">{icon("warning")}{text}</p> }
}

pub fn field(label: &'static str, kind: &'static str, text: RwSignal<String>) -> AnyView {
    view! { <label>{label}<input type=kind autocomplete="off" spellcheck="false" bind:value=text /></label> }.into_any()
}

pub fn checkbox(label: &'static str, is_on: RwSignal<bool>) -> AnyView {
    view! { <label class="check"><input type="checkbox" bind:checked=is_on />{label}</label> }
        .into_any()
}

/// Each row is headed by its first cell. It scrolls if it does not fit.
pub fn table(label: &str, header: &[&str], rows: Vec<Vec<String>>) -> AnyView {
    let heading = |text: &&str| view! { <th scope="col">{text.to_string()}</th> };
    let row = |cells: Vec<String>| {
        let mut cells = cells.into_iter();
        view! { <tr><th scope="row">{cells.next()}</th>{cells.map(|cell| view! { <td>{cell}</td> }).collect_view()}</tr> }
    };
    view! {
        <div class="scrolls" tabindex="0" role="group" aria-label=label.to_owned()>
            <table>
                <thead><tr>{header.iter().map(heading).collect_view()}</tr></thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
