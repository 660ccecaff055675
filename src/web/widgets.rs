//! Small parts that the shell and the views share.

use std::cell::Cell;
use std::sync::Arc;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, MouseEvent};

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

thread_local! {
    /// What was to have the focus, but is in a part of the page that is still loading.
    static AWAITED: Cell<Option<String>> = const { Cell::new(None) };
}

/// Moves the focus once the changes just made have been drawn.
pub fn focus_soon(selector: impl Into<String>) {
    let selector = selector.into();
    request_animation_frame(move || match find(&selector) {
        Some(element) => _ = element.focus(),
        None => AWAITED.set(find(".stand-in").map(|_| selector)),
    });
}

pub fn focus_awaited() {
    AWAITED.take().into_iter().for_each(focus_soon);
}

/// Draws `content` with new elements whenever `key` changes, where a plain closure would update
/// the old ones. Boxing lets every use share one copy of `For`, which is large.
pub fn keyed(
    key: impl Fn() -> u64 + Send + 'static,
    content: impl Fn() -> AnyView + Send + Sync + 'static,
) -> AnyView {
    fn list(
        key: Box<dyn Fn() -> u64 + Send>,
        content: Arc<dyn Fn() -> AnyView + Send + Sync>,
    ) -> AnyView {
        view! { <For each=move || [key()] key=|key| *key children=move |_| content() /> }.into_any()
    }
    list(Box::new(key), Arc::new(content))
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
            on:mousedown=move |event| if is_on_backdrop(&event) { close() }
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

/// The dialog's scrollbar and its backdrop both count as the dialog itself, so the place decides.
/// The second press of the double click that opened the dialog does not count.
fn is_on_backdrop(event: &MouseEvent) -> bool {
    let dialog = event_target::<HtmlElement>(event).get_bounding_client_rect();
    let is_inside = (dialog.left()..=dialog.right()).contains(&event.client_x().into())
        && (dialog.top()..=dialog.bottom()).contains(&event.client_y().into());
    event.target() == event.current_target() && !is_inside && event.detail() < 2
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
        view! { <tr><th scope="row">{cells.next()}</th>{cells.map(|cell| view! { <td>{with_unbroken_amounts(&cell)}</td> }).collect_view()}</tr> }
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

/// A whole number from 0 to `most`, typed or stepped.
pub fn stepper(
    label: String,
    most: u32,
    get: impl Fn() -> u32 + Copy + Send + 'static,
    set: impl Fn(u32) + Copy + 'static,
) -> AnyView {
    let input = NodeRef::<leptos::html::Input>::new();
    let read = move |text: String| {
        text.trim().parse::<f64>().map_or(0, |number| (number as u32).min(most))
    };
    // What is being typed is left alone for as long as it means the same number.
    Effect::new(move || {
        if let Some(input) = input.get().filter(|input| read(input.value()) != get()) {
            input.set_value(&get().to_string());
        }
    });
    view! {
        <div class="order">
            <button aria-label=format!("Less: {label}") on:click=move |_| set(untrack(get).saturating_sub(1))>{icon("minus")}</button>
            <input
                node_ref=input type="number" min="0" max=most.to_string() value="0" inputmode="numeric" aria-label=label.clone()
                on:input=move |event| set(read(event_target_value(&event)))
                on:change=move |_| _ = input.get_untracked().map(|input| input.set_value(&untrack(get).to_string()))
            />
            <button aria-label=format!("More: {label}") on:click=move |_| set((untrack(get) + 1).min(most))>{icon("plus")}</button>
        </div>
    }
    .into_any()
}

/// Text in which each signed amount stays on one line. Browsers break a line between "−" and "$".
pub fn with_unbroken_amounts(mut text: &str) -> AnyView {
    let mut parts = vec![];
    while let Some(start) = ["−$", "+$"].iter().filter_map(|sign| text.find(sign)).min() {
        let (before, rest) = text.split_at(start);
        let end = rest.find(|letter| !"−+$,.0123456789".contains(letter)).unwrap_or(rest.len());
        let amount = rest[..end].to_owned();
        parts.push(view! { {before.to_owned()}<span class="amount">{amount}</span> });
        text = &rest[end..];
    }
    (parts, text.to_owned()).into_any()
}

/// Named figures in a row.
pub fn figures(figures: Vec<(&'static str, String)>) -> AnyView {
    let figure = |(name, text): (&'static str, String)| view! { <div><dt>{name}</dt><dd class:loss=text.starts_with(['−', '-'])>{text.clone()}</dd></div> };
    view! { <dl class="sum">{figures.into_iter().map(figure).collect_view()}</dl> }.into_any()
}

/// A small bar chart: each column's name, its height, and its figure.
pub fn columns(columns: Vec<(String, f64, String)>) -> AnyView {
    let tallest = columns.iter().fold(f64::MIN_POSITIVE, |most, column| most.max(column.1));
    let column = |(name, height, figure): (String, f64, String)| {
        view! { <li><b>{figure}</b><i style:height=format!("{:.0}px", 44.0 * height / tallest) />" "{name}</li> }
    };
    view! { <ul class="columns">{columns.into_iter().map(column).collect_view()}</ul> }.into_any()
}
