//! The teacher's page: standings from pasted text, the bots' results, and the most common mistakes.

use leptos::prelude::*;
use serde_json::json;

use crate::analysis::class::{Challenge, Class, Entry, Status};
use crate::analysis::eval::Report;
use crate::analysis::job::{Evaluate, FindMistakes, RankClass};
use crate::analysis::mistakes::Mistake;
use crate::game::{Episode, file};
use crate::sim::wording::count;
use crate::sim::{GameStatus, InputError, Money};
use crate::web::browser::download::download;
use crate::web::browser::task::{CancellableTask, sleep};
use crate::web::browser::{location, storage, workers};
use crate::web::features::agents::title;
use crate::web::ui::chart::{Strip, Unit, spread};
use crate::web::ui::file_button::file_button;
use crate::web::ui::widgets::{alert, button, caution, table};

/// How long typing must pause before the text is read again, in seconds.
const TYPING_PAUSE: f64 = 0.2;

/// The names under which a tab keeps the text and the chosen challenge.
const TEXT: &str = "class/text";
const CHOICE: &str = "class/challenge";

/// `pasted` is `None` until the dialog is first opened.
#[component]
pub fn ClassResults(pasted: RwSignal<Option<String>>) -> impl IntoView {
    pasted.write().get_or_insert_with(|| storage::tab_value(TEXT).unwrap_or_default());
    let text = move || pasted.get().unwrap_or_default();
    let choice = RwSignal::new(storage::tab_value(CHOICE).filter(|id| !id.is_empty()));
    let (work, checked, outcome) =
        (CancellableTask::new(), RwSignal::new(0.0), RwSignal::new(None::<Result<Class, String>>));
    let is_kept = RwSignal::new(true);
    Effect::new(move || {
        let (text, chosen) = (text(), choice.get());
        storage::set_tab_value(CHOICE, chosen.as_deref().unwrap_or_default());
        // If even an empty text fails, storage is blocked, so do not warn about the length.
        is_kept.set(storage::set_tab_value(TEXT, &text) || !storage::set_tab_value(TEXT, ""));
        outcome.set(None);
        checked.set(0.0);
        work.start(async move {
            sleep(TYPING_PAUSE).await;
            if let Err(error) = file::check_size(text.len(), file::MAX_BYTES) {
                outcome.set(Some(Err(error.to_string())));
            } else if !text.trim().is_empty() {
                let job = RankClass { text, challenge: chosen.clone() };
                match workers::run(job, |share| checked.set(share)).await {
                    // The chosen challenge may have been edited out of the text.
                    Err(_) if chosen.is_some() => choice.set(None),
                    class => outcome.set(Some(class)),
                }
            }
        });
    });
    let append = move |_: &str, added: file::Text| {
        let before = untrack(text);
        let gap = if before.is_empty() || before.ends_with('\n') { "" } else { "\n" };
        pasted.set(Some(format!("{before}{gap}{}\n", added.content)));
        Ok(())
    };
    let refuse = move |opened: Result<(), InputError>| {
        _ = opened.map_err(|error| outcome.set(Some(Err(error.to_string()))))
    };
    let shown = move || {
        Some(outcome.get()?.map_or_else(
            |cause| alert(format!("No ranking: {cause}.")),
            |class| (challenge_choice(&class, choice), view! { <Standings class /> }).into_any(),
        ))
    };
    let too_long = "This text is too long for the browser to keep. A reload will clear it.";
    view! {
        <div class="fields">
            <label class="wide">
                "Paste any text that holds the result links: a chat, an email, a form's export"
                <textarea
                    rows="3"
                    spellcheck="false"
                    prop:value=text
                    on:input=move |event| pasted.set(Some(event_target_value(&event)))
                />
            </label>
        </div>
        <div class="button-row">{file_button("Add a file", append, refuse)}</div>
        {move || (!is_kept.get()).then(|| caution(too_long.into()))}
        <Show when=move || work.is_running() && !text().is_empty()>
            <progress aria-label="Results checked" value=checked />
        </Show>
        {shown}
        <p class="aside">
            "Every result is played again here. That proves that the result is possible. It does not prove that the student had no help."
        </p>
    }
}

/// Shown only if the text has results of several challenges.
fn challenge_choice(class: &Class, choice: RwSignal<Option<String>>) -> Option<AnyView> {
    let option = |Challenge { id, title, seed, results }: &Challenge| {
        let text = format!("{title}, seed {seed} ({})", count(*results as u64, "result"));
        view! {
            <option value=id.clone() selected=class.challenge["hash"] == *id>
                {text}
            </option>
        }
    };
    let choose = move |event| choice.set(Some(event_target_value(&event)));
    (class.challenges.len() > 1).then(|| {
        view! {
            <div class="fields">
                <label class="wide">
                    "The text has results of several challenges. Challenge to rank"
                    <select on:change=choose>
                        {class.challenges.iter().map(option).collect_view()}
                    </select>
                </label>
            </div>
        }
        .into_any()
    })
}

#[component]
fn Standings(class: Class) -> impl IntoView {
    let opening = Episode::load(&class.challenge).ok()?;
    let start = opening.status();
    let result = move |entry: &Entry| Some(start.judge(entry.score?, entry.profit));
    // A result of another challenge has other targets, and may be judged by something else.
    let figure = move |entry: &Entry| {
        let (Some(score), Some(success)) = (entry.score, entry.success) else {
            return String::new();
        };
        match entry.status {
            Status::OtherChallenge => format!("score {score:.3}"),
            _ => GameStatus { score, success, profit: entry.profit.map(Money::nearest), ..start }
                .result_in_words(),
        }
    };
    let students: Vec<f64> = class.standings.iter().filter_map(result).collect();

    let (bots, mistakes) =
        (RwSignal::new(Report::default()), RwSignal::new((0, Vec::<Mistake>::new())));
    let options = json!({
        "task": opening.task().id,
        "scenario": opening.scenario(),
        "agent": "planner,heuristic,wait",
        "seeds": opening.seed(),
    });
    CancellableTask::new().start(async move {
        bots.set(workers::run(Evaluate(options), drop).await.unwrap_or_default())
    });
    let job =
        FindMistakes { links: class.standings.iter().map(|entry| entry.link.clone()).collect() };
    CancellableTask::new().start(async move {
        _ = workers::run(job, |so_far| mistakes.set(so_far)).await;
    });

    let against_bots = move || {
        let bots = bots.read();
        let bots = bots.results.iter().filter_map(|bot| {
            let value = start.judge(bot.score.mean, bot.profit.map(|profit| profit.mean));
            Some(Strip {
                name: format!("{} {}", title(bot.agent.parse().ok()?), start.amount(value)),
                values: vec![value],
            })
        });
        let strips: Vec<Strip> = [Strip { name: "The class".into(), values: students.clone() }]
            .into_iter()
            .chain(bots)
            .collect();
        spread(&strips, Unit::of(start), start.profit_target.map(|target| target.dollars()))
    };
    let ranked = class.standings.len() as u32;
    let commonest = move || {
        let (judged, list) = mistakes.get();
        let row = |mistake: Mistake| {
            vec![
                mistake.kind,
                mistake.students.to_string(),
                start.amount(mistake.total_loss / f64::from(mistake.students)),
            ]
        };
        let progress = if judged < ranked as usize {
            format!("Judged {judged} of {ranked} games…")
        } else {
            format!("From a quick review of {}.", count(ranked, "game"))
        };
        (
            table(
                "Commonest mistakes",
                &["Mistake", "Students", "Cost to each"],
                list.into_iter().map(row).collect(),
            ),
            view! { <p class="aside">{progress}</p> },
        )
    };
    let row = |entry: &Entry| {
        view! {
            <tr>
                <td>{entry.rank.map(|rank| rank.to_string())}</td>
                <th scope="row">
                    <a href=location::link_to(&format!("result={}", entry.link)) target="_blank">
                        {if entry.name.is_empty() { "No name".into() } else { entry.name.clone() }}
                    </a>
                </th>
                <td>{figure(entry)}</td>
                <td>{if entry.success == Some(true) { "reached" } else { "missed" }}</td>
            </tr>
        }
    };
    let aside = |entry: &Entry| {
        vec![format!("Line {}", entry.line), entry.name.clone(), figure(entry), entry.cause.clone()]
    };
    let csv = class.to_csv();
    Some(view! {
        <h3>
            {format!("{}, seed {}: {}", opening.title(), opening.seed(), count(ranked, "result"))}
        </h3>
        <div class="scrolls ranks" tabindex="0" role="group" aria-label="Standings">
            <table>
                <thead>
                    <tr>
                        {["Rank", "Name", "Result", "Goal"]
                            .map(|text| view! { <th scope="col">{text}</th> })}
                    </tr>
                </thead>
                <tbody>{class.standings.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
        <div class="button-row">
            {button("download", "Download CSV", move || download("class.csv", "text/csv", &csv))}
        </div>
        {(!class.set_aside.is_empty())
            .then(|| table(
                "Not counted",
                &["Not counted", "Name", "Result", "Why"],
                class.set_aside.iter().map(aside).collect(),
            ))}
        {against_bots}
        {commonest}
    })
}
