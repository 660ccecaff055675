//! The scenario editor: a form, which a file or pasted cells can fill.

mod columns;
mod draft;
mod earlier;
mod fields;
mod form;
mod import;
mod saved;
mod target;

use leptos::prelude::*;
use serde_json::{Value, json};

use crate::game::Episode;
use crate::game::file::{self, Text};
use crate::sim::InputError;
use crate::sim::grocery::scenario_json;
use crate::sim::registry::AnySetup;
use crate::web::browser::dom::focus_soon;
use crate::web::browser::download::download;
use crate::web::browser::storage;
use crate::web::state::{Play, use_play};
use crate::web::ui::file_button::file_button;
use crate::web::ui::widgets::{alert, button, caution, icon, keyed};
use draft::Draft;
use form::Form;
use import::Import;

/// The name under which the tab keeps the pasted cells, for a reload.
const STORED_CELLS: &str = "editor-cells";
const FORMAT: u32 = 1;

/// How to undo the last change that replaced the draft or removed a product.
#[derive(Clone)]
enum Undo {
    Draft(Value),
    Product(usize, Value),
}

/// Passes a product list to the editor to choose its columns. Returns `false` for other text.
pub fn offer_list(play: Play, name: &str, text: Text) -> bool {
    // A file is opened outside any component, and signals need an owner that frees them.
    text.is_list()
        && Owner::new().with(|| Import::open(Draft::open(play)).begin(name, &text).is_ok())
}

#[component]
pub fn Editor() -> impl IntoView {
    let play = use_play();
    let draft = Draft::open(play);
    let import = Import::open(draft);
    let (remark, undo) = (RwSignal::new(String::new()), RwSignal::new(None));
    let say = move |text: String| {
        remark.set(text);
        undo.set(None);
    };

    let failure = RwSignal::new(None);
    let finish = move |outcome: Result<(), InputError>| {
        failure.set(outcome.err().map(|error| error.to_string()))
    };
    let error = Memo::new(move |_| draft.checked().err());
    let fault = Memo::new(move |_| error.read().as_ref().map(fields::describe));
    Effect::watch(move || fault.get(), move |_, _, _| failure.set(None), false);
    let scenario = move || {
        untrack(|| draft.checked()).map_err(|error| InputError::new(fields::describe(&error)))
    };

    let replace = move |scenario: Value, news: String| {
        let before = draft.json();
        import.end();
        say(news);
        undo.set((before != scenario).then_some(Undo::Draft(before)));
        draft.replace(scenario);
    };
    let start_from_screen = move || {
        let scenario = draft::scenario_on_screen(play);
        let is_guessed = draft::is_grocery(&scenario) && !play.game.peek(Episode::is_done);
        let note = if is_guessed {
            " Demand that is still hidden is an estimate from the sales."
        } else {
            ""
        };
        replace(scenario, format!("The draft is now the game on screen.{note}"))
    };
    let on_rules = Callback::new(move |rules: String| {
        let mut notes = vec![];
        match (draft.is_grocery(), &*rules) {
            (false, "grocery") => {
                let grocery = scenario_json::from_store(&draft.json(), &mut notes);
                replace(grocery, format!("The draft is now a grocery. {}", notes.join(" ")));
            }
            (true, rules) => replace(
                scenario_json::to_store(&draft.json(), rules),
                "The draft is now a store.".into(),
            ),
            (false, _) => draft.change(|json| json["rules"] = rules.into()),
        }
    });
    let bring_back = Callback::new(move |scenario| {
        replace(scenario, "The earlier draft is back.".into());
        focus_soon(".products");
    });
    let open = move |name: &str, text: Text| {
        if text.is_list() {
            return import.begin(name, &text).map(|()| say(String::new()));
        }
        let mut notes = vec![];
        let setup = AnySetup::from_scenario(&file::read_document(&text, &mut notes)?, &mut notes);
        let setup = setup.map_err(|error| InputError::new(fields::describe(&error)))?;
        let scenario = setup.scenario().unwrap_or_default();
        notes.insert(0, import::summary(&scenario));
        replace(scenario, notes.join(" "));
        Ok(())
    };
    let on_remove = Callback::new(move |index| {
        draft.change_list("products", |products| {
            say(format!("Product {} was removed.", index + 1));
            undo.set(Some(Undo::Product(index, products.remove(index))));
        })
    });
    let take_back = move || {
        match undo.get_untracked() {
            Some(Undo::Draft(scenario)) => draft.replace(scenario),
            Some(Undo::Product(index, product)) => {
                draft.change_list("products", |list| list.insert(index.min(list.len()), product))
            }
            None => {}
        }
        say(String::new());
        focus_soon(".products");
    };
    let undo_button = move || {
        let label = match undo.read().as_ref()? {
            Undo::Draft(_) => "Bring back the previous draft",
            Undo::Product(..) => "Bring back the product",
        };
        Some(view! { <div>{button("undo", label, take_back)}</div> })
    };

    let target_suggested = Trigger::new();
    let is_suggesting = target::suggester(draft, move |text| remark.set(text), target_suggested);
    let suggest = move || finish(scenario().map(|_| is_suggesting.set(true)));
    let stop_suggesting = move || {
        is_suggesting.set(false);
        say(String::new());
    };
    let begin = move |_| {
        let opened = scenario().and_then(|json| play.open(&json.to_string().into(), None));
        finish(opened.map(|()| {
            import.end();
            play.interface.close_dialog();
        }))
    };
    let save = move || {
        let text = scenario().map(|json| format!("{json:#}\n"));
        finish(text.map(|text| download("scenario.json", "application/json", &text)))
    };

    let faulty_field = Memo::new(move |_| error.get().map(|error| error.path).unwrap_or_default());
    let form = Form { draft, faulty_field, on_remove, on_rules, target_suggested };
    let shown_fault = move || fault.get().filter(|_| failure.read().is_none());
    let low_price = move || fields::low_price(&draft.checked().ok()?);
    let unsaved = "This browser could not save the draft. Download it to keep it.";
    view! {
        {move || failure.get().map(|cause| alert(format!("Not done: {cause}.")))}
        {columns::column_step(import, Callback::new(say))}
        {keyed(move || draft.form_version().into(), move || form.view())}
        {move || shown_fault().map(|fault| caution(format!("To correct: {fault}.")))}
        {move || low_price().map(caution)}
        <Show when=move || draft.is_unsaved()>{caution(unsaved.into())}</Show>
        <div class="button-row">
            {button("plus", "Add a product", move || draft.add_product())}
            {file_button("Import CSV or JSON", open, finish)}
            {button("undo", "Start from the game on screen", start_from_screen)}
        </div>
        <p role="status">{remark}</p>
        {undo_button}
        <Show when=move || is_suggesting.get()>
            <progress aria-label="The bots are playing" />
        </Show>
        <div class="button-row">
            <button class="primary" on:click=begin>
                {icon("play")}
                "Play this store"
            </button>
            {button("robot", "Suggest a target", suggest)}
            {move || is_suggesting.get().then(|| button("close", "Stop the bots", stop_suggesting))}
            {button("download", "Download", save)}
        </div>
        {paste_box(move |cells| finish(open("The pasted table", cells.into())))}
        {earlier::earlier_drafts(draft, bring_back)}
    }
}

fn paste_box(use_cells: impl Fn(String) + 'static) -> AnyView {
    let stored = storage::tab_value(STORED_CELLS).and_then(|text| text.parse::<Value>().ok());
    let stored = stored.filter(|json| json["format"] == FORMAT).unwrap_or_default();
    let cells = RwSignal::new(stored["cells"].as_str().unwrap_or_default().to_owned());
    let store = |cells: &String, _: Option<&String>, _| {
        storage::set_tab_value(
            STORED_CELLS,
            &json!({"format": FORMAT, "cells": cells}).to_string(),
        );
    };
    Effect::watch(move || cells.get(), store, false);
    view! {
        <details>
            <summary>"Paste cells from a spreadsheet"</summary>
            <div class="copyable">
                <textarea
                    rows="3"
                    aria-label="Cells"
                    placeholder="Name, Cost, Price, Stock"
                    bind:value=cells
                />
                {button("check", "Use these cells", move || use_cells(cells.get_untracked()))}
            </div>
        </details>
    }
    .into_any()
}
