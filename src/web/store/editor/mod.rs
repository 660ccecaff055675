//! The scenario editor: a form, which a file or pasted cells can fill.

mod draft;

use leptos::prelude::*;
use serde_json::{Value, json};

pub use draft::Draft;

use crate::analysis::eval::Report;
use crate::analysis::job::Job;
use crate::game::Episode;
use crate::sim::store::Store;
use crate::sim::{InputError, Money};
use crate::web::errand::Errand;
use crate::web::files::{self, download};
use crate::web::play::use_play;
use crate::web::widgets::{alert, button, caution, flag, focus_soon, icon};
use crate::web::workers;

const STORE_FIELDS: [(&str, &str); 4] = [
    ("name", "Store name"),
    ("max_steps", "Days"),
    ("num_customers", "Customers a day"),
    ("profit_target", "Profit target"),
];
/// The last two are for the market rules.
const PRODUCT_FIELDS: [(&str, &str); 12] = [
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
/// The suggested target lies this far from idling's mean profit towards the planner's.
const AMBITION: f64 = 0.7;

#[component]
pub fn Editor(draft: Draft) -> impl IntoView {
    let play = use_play();
    let start_from_screen = move || {
        let of =
            |episode: &Episode| episode.game::<Store>().map(|game| game.state().to_scenario_json());
        draft.replace(
            play.peek(of).or_else(|| of(&Episode::start("easy", None).ok()?)).unwrap_or_default(),
        );
    };
    if draft.is_empty() {
        start_from_screen();
    }
    let (remark, failure, errand) =
        (RwSignal::new(String::new()), RwSignal::new(None), Errand::new());
    let finish = move |outcome: Result<(), InputError>| {
        failure.set(outcome.err().map(|error| error.to_string()))
    };
    let error = Memo::new(move |_| draft.checked().err());
    let faulty_field = Memo::new(move |_| error.get().map(|error| error.path).unwrap_or_default());
    // The form's own faults are told in the form's own words.
    let fault = Memo::new(move |_| {
        let fields = STORE_FIELDS.iter().chain(&PRODUCT_FIELDS);
        let relabel = |text: String, (field, label): &(&str, &str)| {
            text.replace(&format!("{field} must"), &format!("{label} must"))
                .replace(&format!("{field} is"), &format!("{label} is"))
        };
        error.get().map(|error| fields.fold(error.to_string(), relabel))
    });
    Effect::watch(move || fault.get(), move |_, _, _| failure.set(None), false);
    let import = move |bytes: &[u8]| {
        let mut notes = vec![];
        draft.import(bytes, &mut notes)?;
        remark.set(format!("Read {} products. {}", draft.products(), notes.join(" ")));
        Ok(())
    };
    let cells = RwSignal::new(String::new());
    let scenario = move || {
        untrack(|| draft.checked().map_err(|_| InputError::new(fault.get().unwrap_or_default())))
    };
    let suggest = move || {
        finish(scenario().map(|scenario| {
            remark.set("The bots are playing this store…".into());
            errand.start(async move {
                remark.set(
                    suggest_target(draft, scenario)
                        .await
                        .unwrap_or_else(|cause| format!("No suggestion: {cause}.")),
                )
            });
        }));
    };
    let begin = move |_| {
        finish(
            scenario()
                .and_then(|json| play.open(json.to_string().as_bytes(), None))
                .map(|()| play.sheet.set(None)),
        )
    };
    let save = move || {
        finish(
            scenario()
                .map(|json| download("scenario.json", "application/json", &format!("{json:#}\n"))),
        )
    };

    view! {
        {move || failure.get().map(|cause| alert(format!("Not done: {cause}.")))}
        <For each=move || [draft.shape()] key=|shape| *shape children=move |_| form(draft, faulty_field) />
        {move || fault.get().filter(|_| failure.read().is_none()).map(|fault| caution(format!("To mend: {fault}.")))}
        <div class="button-row">
            {button("plus", "Add a product", move || draft.add_product())}
            {files::opener("Import CSV or JSON", import, finish)}
            {button("undo", "Start from the game on screen", start_from_screen)}
        </div>
        <details>
            <summary>"Paste cells from a spreadsheet"</summary>
            <div class="copyable">
                <textarea rows="3" aria-label="Cells" placeholder="Name, Cost, Price, Stock" bind:value=cells />
                {button("check", "Use these cells", move || finish(import(cells.read_untracked().as_bytes())))}
            </div>
        </details>
        <p role="status">{remark}</p>
        <div class="button-row">
            <button class="primary" on:click=begin>{icon("play")}"Play this store"</button>
            {button("robot", "Suggest a target", suggest)}
            {button("download", "Download", save)}
        </div>
    }
}

/// `faulty_field` is the path to the field that is to be mended.
fn form(draft: Draft, faulty_field: Memo<Vec<Value>>) -> impl IntoView {
    let input = move |product: Option<usize>, field: &'static str, label: Option<String>| {
        let mode = if field == "name" { "text" } else { "decimal" };
        let path: Vec<Value> = product.map_or_else(
            || vec![field.into()],
            |index| vec!["products".into(), index.into(), field.into()],
        );
        let is_faulty = move || flag(faulty_field.with(|faulty| *faulty == path));
        view! { <input aria-label=label aria-invalid=is_faulty inputmode=mode value=draft.text(product, field) on:input=move |event| draft.set(product, field, &event_target_value(&event)) /> }
    };
    let is_market = draft.text(None, "rules") == "market";
    let columns = &PRODUCT_FIELDS[..if is_market { 12 } else { 10 }];
    let row = |index: usize| {
        let cell = |(field, label): &(&'static str, &str)| view! { <td>{input(Some(index), field, Some(format!("{label} of product {index}")))}</td> };
        let remove = move |_| {
            draft.change_products(|products| _ = products.remove(index));
            focus_soon(".products");
        };
        view! {
            <tr>
                <th scope="row">{index.to_string()}</th>
                {columns.iter().map(cell).collect_view()}
                <td><button class="quiet" aria-label=format!("Remove product {index}") on:click=remove>{icon("bin")}</button></td>
            </tr>
        }
    };
    let set_rules = move |event| {
        draft.set(None, "rules", &event_target_value(&event));
        draft.reshape();
        focus_soon(".editor select");
    };
    view! {
        <div class="fields editor">
            {STORE_FIELDS.map(|(field, label)| view! { <label>{label}{input(None, field, None)}</label> })}
            <label>"Rules"
                <select on:change=set_rules>
                    <option value="classic">"Classic"</option>
                    <option value="market" selected=is_market>"Market"</option>
                </select>
            </label>
            {is_market.then(|| view! { <label>"Walk-away weight"{input(None, "walk_away_weight", None)}</label> })}
        </div>
        <div class="scrolls products" tabindex="0" role="group" aria-label="Products">
            <table>
                <thead><tr><td />{columns.iter().map(|(_, label)| view! { <th scope="col">{*label}</th> }).collect_view()}<td /></tr></thead>
                <tbody>{(0..draft.products()).map(row).collect_view()}</tbody>
            </table>
        </div>
    }
}

/// Sets the target, and says how it was arrived at.
async fn suggest_target(draft: Draft, scenario: Value) -> Result<String, String> {
    let work = scenario["max_steps"].as_u64().unwrap_or(1) * draft.products() as u64;
    let seeds = format!("0..{}", (3000 / work).clamp(1, 12));
    let options =
        json!({"scenario": scenario, "agent": "wait,planner", "seeds": seeds, "budget": 32});
    let report: Report = workers::run(&Job::Evaluate(options), |_| {}).await?;
    let [idle, planner] = [0, 1].map(|agent| {
        report.results.get(agent).and_then(|result| result.profit).map_or(0.0, |profit| profit.mean)
    });
    let target = (idle + AMBITION * (planner - idle)).floor().max(1.0);
    draft.set(None, "profit_target", &target.to_string());
    draft.reshape();
    let verdict = match planner {
        _ if planner < target => " Even the planner cannot reach it.",
        _ if planner - idle < 0.05 * planner => {
            " Skill makes little difference here: try less stock, or wider margins."
        }
        _ => "",
    };
    let [idle, planner, target] = [idle, planner, target].map(Money::nearest);
    Ok(format!(
        "Doing nothing earns about {idle:.0} and the planner {planner:.0}, so the target is now {target:.0}.{verdict}"
    ))
}
