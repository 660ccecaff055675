//! Small components: icons, buttons, fields, tables and figures.

use std::sync::Arc;

use leptos::prelude::*;

use crate::web::logic::glossary::term;

/// A drawing from the sprite sheets in `public/`, with the class `icon` or `picture`.
pub fn art(class: &'static str, name: &str) -> impl IntoView + use<> {
    let href = format!("#art-{name}");
    view! {
        <svg class=class aria-hidden="true">
            <use_ href=href />
        </svg>
    }
}

pub fn icon(name: &str) -> impl IntoView + use<> {
    art("icon", name)
}

/// For `aria-disabled`, which unlike `disabled` lets a button keep the focus and give its reason.
pub fn flag(is_set: bool) -> &'static str {
    if is_set { "true" } else { "false" }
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

pub fn caution(text: String) -> impl IntoView {
    view! { <p class="caution">{icon("warning")}{text}</p> }
}

pub fn field(label: &'static str, kind: &'static str, text: RwSignal<String>) -> AnyView {
    view! {
        <label>
            {label}<input type=kind autocomplete="off" spellcheck="false" bind:value=text />
        </label>
    }
    .into_any()
}

pub fn checkbox(label: &'static str, is_on: RwSignal<bool>) -> AnyView {
    view! {
        <label class="check">
            <input type="checkbox" bind:checked=is_on />
            {label}
        </label>
    }
    .into_any()
}

/// Each row is headed by its first cell. It scrolls if it does not fit.
pub fn table(label: &str, header: &[&str], rows: Vec<Vec<String>>) -> AnyView {
    let heading = |text: &&str| {
        view! {
            <th scope="col" data-term=term(text)>
                {text.to_string()}
            </th>
        }
    };
    let row = |cells: Vec<String>| {
        let mut cells = cells.into_iter();
        let heading = cells.next().unwrap_or_default();
        view! {
            <tr>
                <th scope="row" data-term=term(&heading)>
                    {heading.clone()}
                </th>
                {cells.map(|cell| view! { <td>{with_unbroken_amounts(&cell)}</td> }).collect_view()}
            </tr>
        }
    };
    view! {
        <div class="scrolls" tabindex="0" role="group" aria-label=label.to_owned()>
            <table>
                <thead>
                    <tr>{header.iter().map(heading).collect_view()}</tr>
                </thead>
                <tbody>{rows.into_iter().map(row).collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

/// Shows a failure inside a dialog, because a dialog covers the page's own notice.
pub fn alert(cause: String) -> AnyView {
    view! {
        <div role="alert" class="sticky">
            {caution(cause)}
        </div>
    }
    .into_any()
}

pub fn button(symbol: &str, label: &'static str, on_click: impl Fn() + 'static) -> AnyView {
    let on_click: Box<dyn Fn()> = Box::new(on_click);
    view! { <button on:click=move |_| on_click()>{icon(symbol)}{label}</button> }.into_any()
}

/// Text in which each signed amount stays on one line. Browsers break a line between "−" and "$".
pub fn with_unbroken_amounts(mut text: &str) -> AnyView {
    let mut parts = vec![];
    while let Some(start) = ["−$", "+$"].iter().filter_map(|sign| text.find(sign)).min() {
        let (before, rest) = text.split_at(start);
        let end = rest.find(|letter| !"−+$,.0123456789".contains(letter)).unwrap_or(rest.len());
        let amount = rest[..end].to_owned();
        parts.push(view! {
            {before.to_owned()}
            <span class="amount">{amount}</span>
        });
        text = &rest[end..];
    }
    (parts, text.to_owned()).into_any()
}

/// Named figures in a row.
pub fn figures(figures: Vec<(&'static str, String)>) -> AnyView {
    let figure = |(name, text): (&'static str, String)| {
        view! {
            <div data-term=term(name)>
                <dt>{name}</dt>
                <dd class:loss=text.starts_with(['−', '-'])>{text.clone()}</dd>
            </div>
        }
    };
    view! { <dl class="sum">{figures.into_iter().map(figure).collect_view()}</dl> }.into_any()
}

/// A small bar chart: each column's name, its height, and its figure.
pub fn columns(columns: Vec<(String, f64, String)>) -> AnyView {
    let tallest = columns.iter().fold(f64::MIN_POSITIVE, |most, column| most.max(column.1));
    let column = |(name, height, figure): (String, f64, String)| {
        view! {
            <li>
                <b>{figure}</b>
                <i style:height=format!("{:.2}rem", 2.75 * height / tallest) />
                " "
                {name}
            </li>
        }
    };
    view! { <ul class="columns">{columns.into_iter().map(column).collect_view()}</ul> }.into_any()
}
