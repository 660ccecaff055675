//! The form that shows a draft's fields, with its labels and error messages.

use leptos::prelude::*;
use serde_json::Value;

use super::draft::Draft;
use crate::sim::InputError;
use crate::web::browser::dom::focus_soon;
use crate::web::ui::widgets::{flag, icon};

const STORE_FIELDS: [(&str, &str); 4] = [
    ("name", "Store name"),
    ("max_steps", "Days"),
    ("num_customers", "Customers a day"),
    ("profit_target", "Profit target"),
];
const WALK_AWAY_FIELD: (&str, &str) = ("walk_away_weight", "Walk-away weight");
/// The last two are for the market rules.
pub const PRODUCT_FIELDS: [(&str, &str); 12] = [
    ("name", "Name"),
    ("cost_price", "Cost"),
    ("selling_price", "Price"),
    ("quantity", "Stock"),
    ("expiry_step", "Days to expiry"),
    ("base_probability", "Popularity"),
    ("zone", "Zone"),
    ("restock_lead_time", "Lead time"),
    ("restock_cost_per_unit", "Restock cost"),
    ("holding_cost_rate", "Holding rate"),
    ("elasticity", "Elasticity"),
    ("shelf_life", "Shelf life"),
];

/// A scenario's error in terms of the form's labels, with products counted from 1 like its rows.
pub fn describe(error: &InputError) -> String {
    let mut message = error.to_string();
    let product = error.path.get(1).and_then(Value::as_u64);
    if let Some(index) = product {
        message =
            message.replacen(&format!("product {index}"), &format!("product {}", index + 1), 1);
    }
    let fields: &[_] = if product.is_some() { &PRODUCT_FIELDS } else { &STORE_FIELDS };
    for (field, label) in fields.iter().chain([&WALK_AWAY_FIELD]) {
        for next in ["must", "is", "under"] {
            message = message.replace(&format!("{field} {next} "), &format!("{label} {next} "));
        }
    }
    message
}

/// A warning about the first product whose price is under half its cost. That is allowed, but it is
/// usually a typing error, such as `1.250` for 1250.
pub fn low_price(scenario: &Value) -> Option<String> {
    scenario["products"].as_array()?.iter().enumerate().find_map(|(index, product)| {
        let (cost, price) = (product["cost_price"].as_f64()?, product["selling_price"].as_f64()?);
        (price < cost / 2.0).then(|| {
            format!(
                "Check product {}: its price of {price} is far below its cost of {cost}.",
                index + 1
            )
        })
    })
}

#[derive(Clone, Copy)]
pub struct Form {
    pub draft: Draft,
    /// The JSON path of the field that has an error.
    pub faulty_field: Memo<Vec<Value>>,
    /// Called with the index of a product to remove.
    pub on_remove: Callback<usize>,
    /// Fires when a suggestion sets the profit target, so that its input is updated.
    pub target_suggested: Trigger,
}

impl Form {
    pub fn view(self) -> AnyView {
        let draft = self.draft;
        let is_market = draft.text(None, "rules") == "market";
        let columns = &PRODUCT_FIELDS[..if is_market { 12 } else { 10 }];
        let store_field = move |(field, label): (&'static str, &'static str)| {
            view! { <label>{label}{self.input(None, field, None)}</label> }
        };
        let set_rules = move |event| {
            draft.change(|json| json["rules"] = event_target_value(&event).into());
            focus_soon(".editor select");
        };
        let heading = |(_, label): &(&str, &'static str)| view! { <th scope="col">{*label}</th> };
        let rows = (0..draft.products()).map(|index| self.row(index, columns));
        view! {
            <div class="fields editor">
                {STORE_FIELDS.map(store_field)}
                <label>
                    "Rules" <select on:change=set_rules>
                        <option value="classic">"Classic"</option>
                        <option value="market" selected=is_market>
                            "Market"
                        </option>
                    </select>
                </label> {is_market.then(|| store_field(WALK_AWAY_FIELD))}
            </div>
            <div class="scrolls products" tabindex="0" role="group" aria-label="Products">
                <table>
                    <thead>
                        <tr>
                            <td />
                            {columns.iter().map(heading).collect_view()}
                            <td />
                        </tr>
                    </thead>
                    <tbody>{rows.collect_view()}</tbody>
                </table>
            </div>
        }
        .into_any()
    }

    fn row(self, index: usize, columns: &[(&'static str, &str)]) -> impl IntoView + use<> {
        let number = index + 1;
        let cell = |(field, label): &(&'static str, &str)| {
            let label = format!("{label} of product {number}");
            view! { <td>{self.input(Some(index), field, Some(label))}</td> }
        };
        let remove = move |_| {
            self.on_remove.run(index);
            focus_soon(".products");
        };
        view! {
            <tr>
                <th scope="row">{number.to_string()}</th>
                {columns.iter().map(cell).collect_view()}
                <td>
                    <button
                        class="quiet"
                        aria-label=format!("Remove product {number}")
                        on:click=remove
                    >
                        {icon("bin")}
                    </button>
                </td>
            </tr>
        }
    }

    fn input(
        self,
        product: Option<usize>,
        field: &'static str,
        label: Option<String>,
    ) -> impl IntoView + use<> {
        let path: Vec<Value> = product.map_or_else(
            || vec![field.into()],
            |index| vec!["products".into(), index.into(), field.into()],
        );
        // Typing does not write the text back, which would turn `4,` into `4`.
        let text = move || {
            if field == "profit_target" {
                self.target_suggested.track();
            }
            self.draft.text(product, field)
        };
        view! {
            <input
                aria-label=label
                aria-invalid=move || flag(self.faulty_field.with(|faulty| *faulty == path))
                inputmode=if field == "name" { "text" } else { "decimal" }
                prop:value=text
                on:input=move |event| self.draft.set(product, field, &event_target_value(&event))
            />
        }
    }
}
