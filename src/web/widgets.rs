//! Small parts that the shell and the views share.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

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
            _ = opener.filter(|_| find("dialog, :focus").is_none()).map(|opener| opener.focus())
        });
    });
    view! {
        <dialog
            node_ref=dialog
            aria-label=title
            on:close=move |_| _ = on_close.try_run(())
            on:mousedown=move |event| if event.target() == event.current_target() { close() }
        >
            <div class="dialog-body">
                <div class="panel-head">
                    <h2>{title}</h2>
                    <button class="quiet" aria-label="Close" on:click=move |_| close()>{icon("close")}</button>
                </div>
                {children()}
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

/// Tells of a failure inside a dialog, which would cover the page's own notice.
pub fn alert(cause: String) -> AnyView {
    view! { <div role="alert" class="sticky">{caution(cause)}</div> }.into_any()
}

pub fn button(symbol: &str, label: &'static str, on_click: impl Fn() + 'static) -> AnyView {
    let on_click: Box<dyn Fn()> = Box::new(on_click);
    view! { <button on:click=move |_| on_click()>{icon(symbol)}{label}</button> }.into_any()
}
