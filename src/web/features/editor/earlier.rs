//! The list of earlier drafts, from which one can be brought back.

use leptos::prelude::*;
use serde_json::Value;
use wasm_bindgen::JsValue;

use super::draft::{Draft, product_count};
use super::saved::Saved;
use crate::sim::wording::count;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::{button, icon};

pub fn earlier_drafts(draft: Draft, bring_back: Callback<Value>) -> AnyView {
    // Other tabs add drafts too, so the list is read again whenever it is opened.
    let (refresh, form_version) = (Trigger::new(), Memo::new(move |_| draft.form_version()));
    let item = move |saved: Saved| {
        let (label, is_asking) = (label(&saved), RwSignal::new(false));
        let scenario = StoredValue::new(saved.scenario);
        let ask = move |is_on: bool| {
            is_asking.set(is_on);
            focus_soon(if is_on { ".drafts .asking button:last-child" } else { ".drafts summary" });
        };
        let delete = move || {
            draft.delete_earlier(&scenario.read_value());
            refresh.notify();
            focus_soon(".drafts summary");
        };
        let buttons = move || {
            if is_asking.get() {
                let keep = button("close", "Keep", move || ask(false));
                return view! {
                    {button("bin", "Delete", delete)}
                    {keep}
                }
                .into_any();
            }
            view! {
                {button("undo", "Bring back", move || bring_back.run(scenario.get_value()))}
                <button class="quiet" aria-label="Delete this draft" on:click=move |_| ask(true)>
                    {icon("bin")}
                </button>
            }
            .into_any()
        };
        view! {
            <li class:asking=is_asking>
                <span>{label}</span>
                {buttons}
            </li>
        }
    };
    let list = move || {
        refresh.track();
        form_version.get();
        match draft.earlier() {
            drafts if drafts.is_empty() => {
                view! { <p class="aside">"A draft that you replace is kept here."</p> }.into_any()
            }
            drafts => view! { <ul>{drafts.into_iter().map(item).collect_view()}</ul> }.into_any(),
        }
    };
    view! {
        <details class="drafts" on:toggle=move |_| refresh.notify()>
            <summary>"Earlier drafts"</summary>
            {list}
        </details>
    }
    .into_any()
}

/// For example "Kiosk: 3 products (Tea, Jam, …), 5/1/2027, 10:20:00".
fn label(Saved { scenario, saved_at, .. }: &Saved) -> String {
    let name = scenario["name"].as_str().unwrap_or("Unnamed store");
    let size = product_count(scenario);
    let first = (0..2).filter_map(|index| scenario["products"][index]["name"].as_str());
    let first = first.chain((size > 2).then_some("…")).collect::<Vec<_>>().join(", ");
    let mut label = format!("{name}: {}", count(size as u64, "product"));
    if !first.is_empty() {
        label += &format!(" ({first})");
    }
    if *saved_at > 0 {
        let time = js_sys::Date::new(&(*saved_at as f64).into());
        label +=
            &format!(", {}", String::from(time.to_locale_string("default", &JsValue::UNDEFINED)));
    }
    label
}
