//! The import step that previews a product list and lets the user choose what each column means.

use leptos::prelude::*;

use super::fields::meanings;
use super::import::{Import, List};
use crate::sim::catalogue::{Choices, VARIANT};
use crate::sim::wording::count;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::{alert, button, flag, icon, keyed};

const ROWS_SHOWN: usize = 5;
/// A phone shows this many cells under each heading. The style sheet relies on the same number.
const ROWS_ON_A_PHONE: usize = 3;
/// In a table with more columns than this, those that were recognised are shown first.
const MAX_COLUMNS_IN_VIEW: usize = 8;
const REQUIRED_COLUMNS: usize = 4;
/// No real list is wider, and a text that only looks like one must not freeze the page.
const MAX_COLUMNS: usize = 300;
const MAX_CHARS_SHOWN: usize = 60;

/// `on_done` is called with a summary of what was read, when the user accepts the columns.
pub fn column_step(import: Import, on_done: Callback<String>) -> AnyView {
    let id = move || import.list.read().as_ref().map_or(u64::MAX, |list| list.id);
    keyed(id, move || match &*import.list.read_untracked() {
        Some(list) => step(import, list, on_done),
        None => ().into_any(),
    })
}

fn step(import: Import, list: &List, on_done: Callback<String>) -> AnyView {
    let outcome = Memo::new(move |_| {
        import.list.read().as_ref().map_or(Ok(vec![]), |list| list.outcome.clone())
    });
    let notes = move || {
        let notes = outcome.get().unwrap_or_default();
        // The table itself shows which columns are not used.
        let notes = notes.into_iter().filter(|note| !note.starts_with("Columns ignored"));
        notes.map(|note| view! { <p>{note}</p> }).collect_view()
    };
    let accept = move |_| {
        if let Ok(notes) = outcome.get_untracked() {
            import.end();
            on_done.run(notes.join(" "));
            focus_soon(".products");
        }
    };
    let cancel = move || {
        import.cancel();
        focus_soon(".products");
    };
    let set_mark = move |event| {
        import.choose(|list| list.choices.decimal_mark = event_target_value(&event).parse().ok())
    };
    let set_skipping =
        move |event| import.choose(|list| list.skips_faulty_rows = event_target_checked(&event));
    let mark = list.choices.decimal_mark;
    focus_soon(".import h3");
    view! {
        <section class="import" aria-labelledby="import-title">
            <h3 id="import-title" tabindex="-1">
                "Choose what each column means"
            </h3>
            {move || outcome.get().err().map(|cause| alert(format!("Not read: {cause}")))}
            {table(import, list)}
            <div role="status">{notes}</div>
            <div class="button-row">
                <label class="check">
                    "Decimal mark" <select on:change=set_mark>
                        <option value="">"Automatic"</option>
                        <option value="." selected=mark == Some('.')>
                            "Point (1,250.50)"
                        </option>
                        <option value="," selected=mark == Some(',')>
                            "Comma (1.250,50)"
                        </option>
                    </select>
                </label>
                <label class="check">
                    <input type="checkbox" checked=list.skips_faulty_rows on:change=set_skipping />
                    "Leave out rows that cannot be used"
                </label>
            </div>
            <div class="button-row import-actions">
                <button
                    class="primary"
                    aria-disabled=move || flag(outcome.read().is_err())
                    on:click=accept
                >
                    {icon("check")}
                    "Use these columns"
                </button>
                {button("close", "Cancel", cancel)}
            </div>
        </section>
    }
    .into_any()
}

fn table(import: Import, list: &List) -> AnyView {
    let (table, fields) = (&list.table, &list.choices.fields);
    let is_wide = fields.len() > MAX_COLUMNS_IN_VIEW;
    let (mut columns, others): (Vec<usize>, Vec<usize>) =
        (0..fields.len()).partition(|&column| !is_wide || fields[column].is_some());
    // A phone shows this many columns whole, and part of the next as a sign that there are more.
    let in_view = columns.len().max(REQUIRED_COLUMNS);
    columns.extend(others);
    columns.truncate(MAX_COLUMNS);
    // Rows that are nearly empty, such as the headings of groups, say little about the columns.
    let rows: Vec<_> =
        table.rows.iter().filter(|row| row.cells.len() > 1).take(ROWS_SHOWN).collect();

    let field_of = move |column: usize| {
        let list = import.list.read();
        list.as_ref().and_then(|list| list.choices.fields.get(column).copied().flatten())
    };
    let class = move |column: usize| move || field_of(column).map(|_| "used");
    // On a phone the cells are laid out by column, in this order.
    let order = |place: usize| format!("order:{place}");
    let heading = |(place, &column): (usize, &usize)| {
        let label = shortened(&table.label(column));
        view! {
            <th scope="col" class=class(column) style=order(place)>
                {label}
            </th>
        }
    };
    let meaning = |(place, &column): (usize, &usize)| {
        let option = |(field, label): (&'static str, &'static str)| {
            view! {
                <option value=field selected=fields[column] == Some(field)>
                    {label}
                </option>
            }
        };
        let meanings = meanings(list.is_grocery).chain([(VARIANT, "Variant")]);
        let choose = move |event| {
            let field = Choices::field_named(&event_target_value(&event)).ok();
            import.choose(|list| list.choices.set(column, field));
        };
        view! {
            <td class=class(column) style=order(place)>
                <select
                    aria-label=format!("Meaning of {}", shortened(&table.label(column)))
                    prop:value=move || field_of(column).unwrap_or_default()
                    on:change=choose
                >
                    <option value="">"Not used"</option>
                    {meanings.map(option).collect_view()}
                </select>
            </td>
        }
    };
    let body = rows.iter().map(|row| {
        let cell = |(place, &column): (usize, &usize)| {
            view! {
                <td class=class(column) style=order(place)>
                    {shortened(row.cell(column))}
                </td>
            }
        };
        let cells = columns.iter().enumerate().map(cell).collect_view();
        view! {
            <tr>
                <th scope="row">{row.number.to_string()}</th>
                {cells}
            </tr>
        }
    });
    let caption = format!(
        "{} has {} and {}.{}",
        list.name,
        count(table.rows.len() as u64, "row"),
        count(fields.len() as u64, "column"),
        if is_wide {
            " The columns that were recognised come first. Scroll for the others."
        } else {
            ""
        }
    );
    view! {
        <p class="aside">{caption}</p>
        <div
            class="scrolls"
            style=is_wide.then(|| format!("--in-view:{in_view}"))
            tabindex="0"
            role="group"
            aria-label="First rows of the list"
        >
            <table style=format!("--span:{}", 6 / rows.len().clamp(1, ROWS_ON_A_PHONE))>
                <thead>
                    <tr>
                        <td />
                        {columns.iter().enumerate().map(heading).collect_view()}
                    </tr>
                    <tr>
                        <td />
                        {columns.iter().enumerate().map(meaning).collect_view()}
                    </tr>
                </thead>
                <tbody>{body.collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}

fn shortened(text: &str) -> String {
    match text.char_indices().nth(MAX_CHARS_SHOWN) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}
