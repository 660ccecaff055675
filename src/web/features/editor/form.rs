//! The form that shows a draft's fields.

use leptos::prelude::*;
use serde_json::{Value, json};

use super::draft::Draft;
use super::fields::{
    Field, GOODS_FIELDS, NEWS_FIELDS, PRODUCT_FIELDS, SHOP_FIELDS, STORE_FIELDS, WALK_AWAY_FIELD,
};
use crate::sim::grocery::{Law, Lever, NewsKind, WEEKDAYS};
use crate::sim::wording::capitalised;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::{button, flag, icon};

#[derive(Clone, Copy)]
pub struct Form {
    pub draft: Draft,
    /// The JSON path of the field that has an error.
    pub faulty_field: Memo<Vec<Value>>,
    /// Called with the index of a product to remove.
    pub on_remove: Callback<usize>,
    /// Called with `classic`, `market` or `grocery`.
    pub on_rules: Callback<String>,
    /// Fires when a suggestion sets the profit target, so that its input is updated.
    pub target_suggested: Trigger,
}

/// A list in the draft, which the form shows as a table.
struct List {
    path: &'static str,
    noun: &'static str,
    title: &'static str,
    columns: Vec<Field>,
    on_remove: Callback<usize>,
}

impl Form {
    pub fn view(self) -> AnyView {
        let draft = self.draft;
        let rules = if draft.is_grocery() { "grocery".into() } else { draft.text("rules") };
        let (fields, columns): (&[Field], _) = match &*rules {
            "grocery" => (&SHOP_FIELDS, self.goods_columns()),
            "market" => (&STORE_FIELDS, PRODUCT_FIELDS.into()),
            _ => (&STORE_FIELDS, PRODUCT_FIELDS[..10].into()),
        };
        let field = move |&(path, label): &Field| self.labelled(path.into(), label);
        let set_rules = move |event| {
            self.on_rules.run(event_target_value(&event));
            focus_soon(".editor select");
        };
        let option = |name: &'static str| {
            view! {
                <option value=name selected=rules == name>
                    {capitalised(name)}
                </option>
            }
        };
        let products = List {
            path: "products",
            noun: "product",
            title: "Products",
            columns,
            on_remove: self.on_remove,
        };
        view! {
            <div class="fields editor">
                {fields.iter().map(field).collect_view()}
                <label>
                    "Rules"
                    <select on:change=set_rules>
                        {["classic", "market", "grocery"].map(option)}
                    </select>
                </label> {(rules == "market").then(|| field(&WALK_AWAY_FIELD))}
            </div>
            {draft.is_grocery().then(|| self.grocery_settings())}
            {self.table(products)}
        }
        .into_any()
    }

    /// Leaves out the figures of any law of demand that no product has.
    fn goods_columns(self) -> Vec<Field> {
        let laws: Vec<String> = (0..self.draft.length("products"))
            .map(|index| self.draft.text(&format!("products/{index}/demand/law")))
            .collect();
        let is_needed = |(path, _): &Field| match *path {
            "demand/mean" => laws.iter().any(|law| law != "uniform"),
            "demand/low" | "demand/high" => laws.iter().any(|law| law == "uniform"),
            "demand/dispersion" => laws.iter().any(|law| law == "negative_binomial"),
            _ => true,
        };
        GOODS_FIELDS.into_iter().filter(is_needed).collect()
    }

    fn grocery_settings(self) -> AnyView {
        let draft = self.draft;
        let switch = |label: &'static str, is_on: bool, set: Box<dyn Fn(bool)>| {
            view! {
                <label class="check">
                    <input
                        type="checkbox"
                        checked=is_on
                        on:change=move |event| set(event_target_checked(&event))
                    />
                    {label}
                </label>
            }
        };
        let lever = |(lever, label): (Lever, &'static str)| {
            switch(
                label,
                draft.has_lever(lever),
                Box::new(move |is_on| draft.set_lever(lever, is_on)),
            )
        };
        let is_hidden = draft.text("products/0/demand/hidden") == "true";
        let weekday = |day: usize| self.labelled(format!("weekdays/{day}"), WEEKDAYS[day]);
        let remove = Callback::new(move |index: usize| {
            draft.change_list("news", |news| _ = news.remove(index))
        });
        let add = move || {
            let event = json!({"kind": "street_fair", "first_day": 6, "low": 1.5});
            draft.change_list("news", |news| news.push(event));
            focus_soon(".events");
        };
        let news = List {
            path: "news",
            noun: "event",
            title: "Events",
            columns: NEWS_FIELDS.into(),
            on_remove: remove,
        };
        let has_news = draft.length("news") > 0;
        view! {
            <div class="button-row">
                {[
                    (Lever::Restock, "Can order"),
                    (Lever::Price, "Can set prices"),
                    (Lever::Place, "Has zones"),
                ]
                    .map(lever)}
                {switch(
                    "Hide the demand",
                    is_hidden,
                    Box::new(move |is_on| draft.hide_demand(is_on)),
                )}
            </div>
            <details open=has_news>
                <summary>"Weekdays and events"</summary>
                <p class="aside">
                    "Each is a factor on demand: 1.5 means 50% more. An offer's factor is on cost."
                </p>
                <div class="fields weekdays">{(0..7).map(weekday).collect_view()}</div>
                {has_news.then(|| self.table(news))}
                {button("plus", "Add an event", add)}
            </details>
        }
        .into_any()
    }

    fn labelled(self, path: String, label: &'static str) -> AnyView {
        view! { <label>{label}{self.input(path, None)}</label> }.into_any()
    }

    fn table(self, list: List) -> AnyView {
        let heading = |(_, label): &Field| view! { <th scope="col">{*label}</th> };
        let rows = (0..self.draft.length(list.path)).map(|index| self.row(&list, index));
        view! {
            <div
                class=format!("scrolls {}s", list.noun)
                tabindex="0"
                role="group"
                aria-label=list.title
            >
                <table>
                    <thead>
                        <tr>
                            <td />
                            {list.columns.iter().map(heading).collect_view()}
                            <td />
                        </tr>
                    </thead>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
    }

    fn row(self, list: &List, index: usize) -> impl IntoView + use<> {
        let (&List { path, noun, on_remove, .. }, number) = (list, index + 1);
        let cell = |(field, label): &Field| {
            let (path, label) =
                (format!("{path}/{index}/{field}"), format!("{label} of {noun} {number}"));
            let control = match *field {
                "demand/law" => self.choice(path, label, &Law::NAMES),
                "kind" => self.choice(path, label, &NewsKind::NAMES),
                _ => self.input(path, Some(label)),
            };
            view! { <td>{control}</td> }
        };
        let remove = move |_| {
            on_remove.run(index);
            focus_soon(".products");
        };
        view! {
            <tr>
                <th scope="row">{number.to_string()}</th>
                {list.columns.iter().map(cell).collect_view()}
                <td>
                    <button
                        class="quiet"
                        aria-label=format!("Remove {noun} {number}")
                        on:click=remove
                    >
                        {icon("bin")}
                    </button>
                </td>
            </tr>
        }
    }

    /// The form is drawn again after a choice, since it may need other columns.
    fn choice(self, path: String, label: String, names: &[&'static str]) -> AnyView {
        let (chosen, selector) = (self.draft.text(&path), format!("[aria-label=\"{label}\"]"));
        let option = |name: &&'static str| {
            view! {
                <option value=*name selected=chosen == *name>
                    {capitalised(&name.replace('_', " "))}
                </option>
            }
        };
        let options = names.iter().map(option).collect_view();
        let choose = move |event| {
            self.draft.set(&path, &event_target_value(&event));
            self.draft.change(|_| {});
            focus_soon(&selector);
        };
        view! {
            <select aria-label=label on:change=choose>
                {options}
            </select>
        }
        .into_any()
    }

    fn input(self, path: String, label: Option<String>) -> AnyView {
        let is_text = ["name", "currency"].iter().any(|field| path.ends_with(field));
        let path = StoredValue::new(path);
        let is_faulty = move || {
            let parts: Vec<String> =
                self.faulty_field.read().iter().map(|it| it.to_string().replace('"', "")).collect();
            parts.join("/") == *path.read_value()
        };
        // Typing does not write the text back, which would turn `4,` into `4`.
        let text = move || {
            if path.read_value().starts_with("profit_") {
                self.target_suggested.track();
            }
            self.draft.text(&path.read_value())
        };
        view! {
            <input
                aria-label=label
                aria-invalid=move || flag(is_faulty())
                inputmode=if is_text { "text" } else { "decimal" }
                prop:value=text
                on:input=move |event| {
                    self.draft.set(&path.read_value(), &event_target_value(&event))
                }
            />
        }
        .into_any()
    }
}
