//! One class's ranks, marks and flags, beside the bots' results and the commonest mistakes.

use leptos::prelude::*;
use serde_json::json;

use super::classroom::Classroom;
use crate::analysis::class::{CAVEAT, Class, Entry, Status};
use crate::analysis::eval::Report;
use crate::analysis::job::Evaluate;
use crate::analysis::mistakes::Mistake;
use crate::game::Episode;
use crate::game::assignment::FullMarks;
use crate::sim::wording::{capitalised, count};
use crate::sim::{GameStatus, Money};
use crate::web::browser::download::download;
use crate::web::browser::task::CancellableTask;
use crate::web::browser::{location, workers};
use crate::web::features::agents::title;
use crate::web::ui::chart::{Strip, Unit, spread};
use crate::web::ui::effects::keep_running;
use crate::web::ui::widgets::{button, caution, checkbox, icon, table};

/// `class` is as it was ranked, before any marks.
pub fn panel(room: Classroom, class: &Class) -> Option<AnyView> {
    let opening = Episode::load(&class.challenge).ok()?;
    let start = opening.status();
    let (ranked, is_for_marks) =
        (class.standings.len(), class.chosen.is_assignment || class.ranks_by_mark);
    let shows_marks = RwSignal::new(is_for_marks);
    let flagged = move || {
        room.class().map_or(0, |it| it.standings.iter().filter(|it| !it.flags.is_empty()).count())
    };
    let flags_note = move || {
        let advice = if shows_marks.get() { "" } else { " Show marks and flags to see why." };
        Some(flagged())
            .filter(|it| *it > 0)
            .map(|it| caution(format!("{} flagged.{advice}", count(it as u64, "result"))))
    };
    let aside = |entry: &Entry| {
        vec![
            format!("Line {}", entry.line),
            entry.label().into(),
            figure(entry, start),
            entry.cause.clone(),
        ]
    };
    // The choice of assignment lists these already.
    let is_listed =
        |entry: &&Entry| !(class.chosen.is_assignment && entry.status == Status::OtherChallenge);
    let not_counted: Vec<_> = class.set_aside.iter().filter(is_listed).map(aside).collect();
    let (level, by_idea) = (level_field(room, class), class.ranks_by_mark);
    let comparison =
        if is_for_marks { spread_of_marks(room) } else { against_bots(class, &opening) };
    let view = view! {
        <section>
            <h3 dir="auto">
                {format!("{}: {}", class.chosen.name(), count(ranked as u64, "result"))}
            </h3>
            {(!is_for_marks).then(|| checkbox("Show marks and flags", shows_marks))}
            {flags_note}
            <p class="aside">{CAVEAT}</p>
            {move || room.class().map(|class| ranks(&class, start, shows_marks.get()))}
            <div class="full-marks" hidden=move || !shows_marks.get()>
                {level}
            </div>
            <div class="button-row">{csv_button(room)}</div>
            {(!not_counted.is_empty())
                .then(|| table(
                    "Not counted",
                    &["Not counted", "Name", "Result", "Why"],
                    not_counted,
                ))}
            {comparison}
            {mistakes(room, start, ranked, by_idea)}
        </section>
    };
    Some(view.into_any())
}

/// A result of another challenge has other targets, and may be judged by something else.
fn figure(entry: &Entry, start: GameStatus) -> String {
    let (Some(score), Some(success)) = (entry.score, entry.success) else { return String::new() };
    let profit = entry.profit.map(Money::nearest);
    match entry.status {
        Status::OtherChallenge => format!("score {score:.3}"),
        _ => GameStatus { score, success, profit, ..start }.result_in_words(),
    }
}

fn ranks(class: &Class, start: GameStatus, shows_marks: bool) -> AnyView {
    let row = |entry: &Entry| {
        let last = match entry.mark {
            _ if !shows_marks => {
                if entry.success == Some(true) { "reached" } else { "missed" }.into()
            }
            mark => mark.map_or("…".into(), |mark| mark.to_string()),
        };
        let flag = |text: String| view! { <span class="flag">{icon("flag")}{text}</span> };
        let details = shows_marks.then(|| {
            view! {
                <span class="aside">{entry.other_identifiers().join(" · ")}</span>
                <span class="aside">
                    {(!entry.flags.is_empty()).then(|| format!("line {}", entry.line))}
                </span>
                <span class="aside">{entry.assistance.in_words()}</span>
                {entry.flags.iter().map(|it| flag(it.text.clone())).collect_view()}
            }
        });
        view! {
            <tr>
                <td>{entry.rank.map(|rank| rank.to_string())}</td>
                <th scope="row">
                    <a
                        href=location::link_to(&format!("result={}", entry.link))
                        target="_blank"
                        dir="auto"
                    >
                        {entry.label().to_owned()}
                    </a>
                    {details}
                </th>
                <td>{figure(entry, start)}</td>
                <td class:mark=shows_marks>{last}</td>
            </tr>
        }
    };
    let headings = ["Rank", "Name", "Result", if shows_marks { "Mark" } else { "Goal" }];
    let basis = "Ranks go by marks, which allow for luck and for each student's own shop. The result is what the student really made.";
    view! {
        <div class="scrolls ranks" tabindex="0" role="group" aria-label="Standings">
            <table>
                <thead>
                    <tr>{headings.map(|text| view! { <th scope="col">{text}</th> })}</tr>
                </thead>
                <tbody>{class.standings.iter().map(row).collect_view()}</tbody>
            </table>
        </div>
        <p class="aside">{class.ranks_by_mark.then_some(basis)}</p>
    }
    .into_any()
}

fn level_field(room: Classroom, class: &Class) -> AnyView {
    let (id, failure) = (class.chosen.id.clone(), RwSignal::new(None));
    let level = room.levels.read_untracked().get(&id).copied().unwrap_or(class.chosen.full_marks);
    let used = move || room.class().map_or(level, |it| it.chosen.full_marks).percent();
    let change = move |event| match event_target_value(&event).parse::<FullMarks>() {
        Ok(level) => {
            room.levels.write().insert(id.clone(), level);
            failure.set(None);
        }
        Err(error) => failure.set(Some(capitalised(&error.to_string()))),
    };
    view! {
        <label>
            "Level for full marks, in percent"
            <input inputmode="numeric" value=level.percent() on:input=change />
        </label>
        <p class="aside">
            {move || {
                format!(
                    "Doing nothing earns 0. Full marks need {}% of what the planner bot gains over that.",
                    used(),
                )
            }}
        </p>
        {move || {
            failure.get().map(|cause| caution(format!("{cause}. The marks still use {}.", used())))
        }}
    }
    .into_any()
}

/// Waits for the marks, unless marking has been stopped.
fn csv_button(room: Classroom) -> AnyView {
    let is_wanted = RwSignal::new(false);
    keep_running(move || {
        let is_ready = room.measured.read().is_some() || !room.work.is_running();
        if is_wanted.get() && is_ready {
            is_wanted.set(false);
            untrack(|| room.class())
                .inspect(|class| download("class.csv", "text/csv", &class.to_csv()));
        }
    });
    view! {
        {button("download", "Download CSV", move || is_wanted.set(true))}
        <p class="aside" role="status">
            {move || is_wanted.get().then_some("It will download when the marks are ready.")}
        </p>
    }
    .into_any()
}

fn spread_of_marks(room: Classroom) -> AnyView {
    let draw = move || {
        let marks: Vec<f64> =
            room.class()?.standings.iter().filter_map(|it| it.mark.map(f64::from)).collect();
        let name = format!("Marks, average {:.0}", marks.iter().sum::<f64>() / marks.len() as f64);
        (marks.len() > 1).then(|| spread(&[Strip { name, values: marks }], Unit::Count, None))
    };
    draw.into_any()
}

fn against_bots(class: &Class, opening: &Episode) -> AnyView {
    let (start, bots) = (opening.status(), RwSignal::new(Report::default()));
    let students: Vec<f64> =
        class.standings.iter().filter_map(|it| Some(start.judge(it.score?, it.profit))).collect();
    let options = json!({
        "task": opening.task().id,
        "scenario": opening.scenario(),
        "agent": "planner,heuristic,wait",
        "seeds": opening.seed(),
    });
    CancellableTask::new().start(async move {
        bots.set(workers::run(Evaluate(options), drop).await.unwrap_or_default())
    });
    let draw = move || {
        let bots = bots.read();
        let bots = bots.results.iter().filter_map(|bot| {
            let value = start.judge(bot.score.mean, bot.profit.map(|profit| profit.mean));
            let name = format!("{} {}", title(bot.agent.parse().ok()?), start.amount(value));
            Some(Strip { name, values: vec![value] })
        });
        let class = Strip { name: "The class".into(), values: students.clone() };
        let strips: Vec<Strip> = [class].into_iter().chain(bots).collect();
        spread(&strips, Unit::of(start), start.profit_target.map(|target| target.dollars()))
    };
    draw.into_any()
}

pub fn mistakes(room: Classroom, start: GameStatus, games: usize, by_idea: bool) -> AnyView {
    let row = move |Mistake { kind, students, total_loss }| {
        vec![kind, students.to_string(), start.amount(total_loss / f64::from(students))]
    };
    let list = Memo::new(move |_| {
        room.mistakes.with(|it| if by_idea { it.by_idea.clone() } else { it.by_product.clone() })
    });
    let progress = move || match room.mistakes.read().games {
        judged if judged < games => format!("Judged {judged} of {games} games…"),
        _ if list.read().is_empty() => "A quick review found no costly mistakes.".into(),
        _ => format!("From a quick review of {}.", count(games as u64, "game")),
    };
    let rows = move || {
        Some(list.get()).filter(|it| !it.is_empty()).map(|it| it.into_iter().map(row).collect())
    };
    view! {
        {move || {
            rows()
                .map(|rows| table(
                    "Commonest mistakes",
                    &["Mistake", "Students", "Cost to each"],
                    rows,
                ))
        }}
        <p class="aside">{progress}</p>
    }
    .into_any()
}
