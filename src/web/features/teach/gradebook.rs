//! Filling in the teacher's gradebook, and listing who is missing from the results.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::classroom::{ChosenGradebook, Classroom};
use crate::analysis::gradebook::{Filled, Gradebook};
use crate::game::file::{self, Text};
use crate::sim::InputError;
use crate::sim::wording::{capitalised, count};
use crate::web::browser::download::download_bytes;
use crate::web::ui::file_button::{bytes_button, encode_like};
use crate::web::ui::widgets::{caution, flag, icon};

pub fn panel(room: Classroom) -> AnyView {
    let (chosen, failure) = (room.gradebook, RwSignal::new(None));
    let open = move |name: &str, read: Result<(Vec<u8>, Text), InputError>| {
        let checked = read.and_then(|(bytes, text)| {
            Gradebook::read(&text.content).map(drop).map(|()| (bytes, text))
        });
        failure.set(checked.as_ref().err().map(|error| format!("Not opened: {name}: {error}.")));
        if let Ok((bytes, text)) = checked {
            let mut chosen = chosen.write();
            (chosen.name, chosen.text, chosen.bytes) =
                (name.into(), text.content, BASE64_STANDARD.encode(bytes));
        }
    };
    let has_file = Memo::new(move |_| !chosen.read().text.is_empty());
    view! {
        <section>
            <h3>"Gradebook"</h3>
            <p class="aside">
                "Export it from Canvas or Moodle as CSV. Students are matched by email or ID. Any class list with those will show who is missing."
            </p>
            <div class="button-row">
                {bytes_button("Add the gradebook", file::MAX_BYTES, open)}
                <p class="check">{move || chosen.read().name.clone()}</p>
            </div>
            {move || failure.get().map(|it| view! { <div role="alert">{caution(it)}</div> })}
            <Show when=move || has_file.get()>{filling(room, failure)}</Show>
        </section>
    }
    .into_any()
}

fn filling(room: Classroom, failure: RwSignal<Option<String>>) -> AnyView {
    let chosen = room.gradebook;
    let assignment = move || {
        room.ranked
            .get()
            .map(|it| (it.chosen.id.clone(), it.chosen.title.clone()))
            .unwrap_or_default()
    };
    // Each assignment has its own, so that one's marks never go into another's column by mistake.
    let fields = move || {
        chosen
            .read()
            .fields
            .get(&assignment().0)
            .cloned()
            .unwrap_or([assignment().1, String::new()])
    };
    let edit = move |index: usize| {
        move |event: leptos::ev::Event| {
            let mut fields = untrack(fields);
            fields[index] = event_target_value(&event);
            chosen.write().fields.insert(untrack(assignment).0, fields);
        }
    };
    let filled = Memo::new_with_compare(
        move |_| {
            let (class, [column, out_of]) = (room.marked(&room.measured.get()?), fields());
            let out_of =
                Some(out_of.trim()).filter(|it| !it.is_empty()).map(str::parse).transpose();
            Some(out_of.and_then(|out_of| {
                Gradebook::read(&chosen.read().text)?.filled(&class, &column, out_of)
            }))
        },
        |_, _| true,
    );
    let save = move |_| {
        let Some(Ok(Filled { text, .. })) = filled.get_untracked() else { return };
        let ChosenGradebook { name, bytes, .. } = chosen.get_untracked();
        spawn_local(async move {
            match encode_like(&BASE64_STANDARD.decode(bytes).unwrap_or_default(), &text).await {
                Ok(bytes) => download_bytes(&format!("marked-{name}"), "text/csv", &bytes),
                Err(error) => {
                    _ = failure.try_set(Some(format!("Not downloaded: {name}: {error}.")))
                }
            }
        });
    };
    let list = |items: Vec<String>| {
        view! {
            <ul class="points">
                {items.into_iter().map(|it| view! { <li>{it}</li> }).collect_view()}
            </ul>
        }
    };
    let report = move || match filled.get() {
        None => view! { <p class="aside">"It can be downloaded when the marks are ready."</p> }
            .into_any(),
        Some(Err(error)) => caution(format!("{}.", capitalised(&error.to_string()))).into_any(),
        Some(Ok(Filled { notes, missing, .. })) => view! {
            <div
                class="scrolls listing"
                tabindex="0"
                role="group"
                aria-label="Notes on the gradebook"
            >
                {list(notes)}
            </div>
            <h4>{format!("Missing: {}", count(missing.len() as u64, "student"))}</h4>
            <div
                class="scrolls listing"
                tabindex="0"
                role="group"
                aria-label="Missing"
                hidden=missing.is_empty()
            >
                {list(missing.clone())}
            </div>
        }
        .into_any(),
    };
    let columns = move || {
        let columns =
            Gradebook::read(&chosen.read().text).map(|it| it.mark_columns()).unwrap_or_default();
        columns.into_iter().map(|name| view! { <option value=name /> }).collect_view()
    };
    view! {
        <div class="fields">
            <label>
                "Column for the marks"
                <input
                    list="gradebook-columns"
                    autocomplete="off"
                    prop:value=move || fields()[0].clone()
                    on:input=edit(0)
                />
            </label>
            <label>
                "Points that the column is out of"
                <input
                    inputmode="decimal"
                    placeholder="As in the gradebook, or 100"
                    prop:value=move || fields()[1].clone()
                    on:input=edit(1)
                />
            </label>
        </div>
        <datalist id="gradebook-columns">{columns}</datalist>
        <button
            class="primary vanishes"
            aria-disabled=move || flag(!matches!(*filled.read(), Some(Ok(_))))
            on:click=save
        >
            {icon("download")}
            "Download the gradebook"
        </button>
        {report}
    }
    .into_any()
}
