//! A race's standings: the chart's legend with each result, the winner, and who has stopped.

use leptos::prelude::*;

use super::context::{Agents, LateAgents, use_agents};
use super::driver::Driver;
use super::kept;
use super::race::{Halt, Race, Rival};
use crate::game::Episode;
use crate::sim::GameStatus;
use crate::sim::wording::listed;
use crate::web::logic::interface::DialogKind;
use crate::web::state::{Play, use_game, use_play};
use crate::web::ui::chart::series_style;
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::{caution, icon};

/// Shown while there is a rival or a ghost.
#[component]
pub fn Standings() -> impl IntoView {
    let (game, agents) = (use_game(), LateAgents::current());
    let has_rivals = move || agents.get().is_some_and(|it| !it.race.rivals.read().is_empty());
    let has_racers = move || has_rivals() || game.ghost().read().is_some();
    view! { <Show when=has_racers>{lazy(None, load_standings, |show| show())}</Show> }
}

in_part!(
    extras,
    fn load_standings() -> fn() -> AnyView {
        || StandingsList().into_any()
    }
);

#[component]
fn StandingsList() -> impl IntoView {
    let (play, agents) = (use_play(), use_agents());
    let race = agents.race;
    kept::start(agents);
    let racers = move || {
        let rivals = race.rivals.get().into_iter().map(Some).chain([None]);
        let player =
            ((race.player_name(), play.game.with(|episode| figure(episode, usize::MAX))), None);
        let all = [player].into_iter().chain(race.lines(figure).into_iter().zip(rivals));
        all.enumerate()
            .map(|(index, ((name, figure), rival))| racer(index, name, figure, rival, agents))
            .collect_view()
    };
    let verdict = Memo::new(move |_| verdict(play, race));
    let notes = move || race.rivals.get().into_iter().map(|it| notes(play, it)).collect_view();
    view! {
        <div class="standings">
            <p class="race-result" role="status">
                {move || verdict.get().map(|text| (icon("flag"), text))}
            </p>
            <ul aria-label="Race">{racers}</ul>
            {notes}
        </div>
    }
}

fn figure(episode: &Episode, days: usize) -> String {
    let turns = episode.turns();
    let last = turns[..days.min(turns.len())].last();
    last.map_or("–".into(), |turn| turn.status.result_in_words())
}

fn racer(
    index: usize,
    name: String,
    figure: String,
    rival: Option<Rival>,
    agents: Agents,
) -> impl IntoView {
    let halted = rival.and_then(|rival| Some((rival, rival.halt.get()?)));
    let (figure, remark) = match &halted {
        Some((_, Halt::Stopped(_))) => ("no score".into(), String::new()),
        Some((_, Halt::Reloaded)) => (figure, "paused".into()),
        None => (figure, rival.map(|rival| rival.status.get()).unwrap_or_default()),
    };
    let can_resume =
        |(rival, _): &(Rival, Halt)| !matches!(*rival.driver.read_value(), Driver::Log(_));
    let resume = halted.filter(can_resume).map(|(rival, halt)| {
        let label = if halt == Halt::Reloaded { "Continue" } else { "Try again" };
        view! {
            " "
            <button on:click=move |_| resume(rival, agents)>{label}</button>
        }
    });
    view! {
        <li style=series_style(index)>
            <span>{name}</span>
            " "
            <b>{figure}</b>
            {(!remark.is_empty())
                .then(|| {
                    view! {
                        " "
                        <span class="aside">{remark}</span>
                    }
                })}
            {resume}
        </li>
    }
}

/// Lets a halted rival continue. A model gets the current key and endpoint if they apply to it.
fn resume(rival: Rival, agents: Agents) {
    let mut lacks_key = false;
    if let Driver::Model(model) = &mut *rival.driver.write_value() {
        let origin = model.client.endpoint().origin();
        match agents.model().model() {
            Ok(mended) if mended.client.model() == model.client.model() => {
                model.client = mended.client;
            }
            _ => agents.model().lend_key(&mut model.client),
        }
        lacks_key = rival.needs_key
            && !model.client.has_key()
            && model.client.endpoint().origin() == origin;
    }
    let cause = "Its key was not stored. Enter it again in the model's settings.";
    rival.halt.set(lacks_key.then(|| Halt::Stopped(cause.into())));
}

/// Why a rival has stopped, and how a model's requests had to change.
fn notes(play: Play, rival: Rival) -> impl IntoView {
    let name = rival.name.get_value();
    let is_model = matches!(*rival.driver.read_value(), Driver::Model(_));
    let changes = Memo::new({
        let name = name.clone();
        move |_| {
            rival.episode.track();
            let Driver::Model(model) = &*rival.driver.read_value() else { return vec![] };
            model.client.changes().iter().map(|change| format!("{name}: {change}")).collect()
        }
    });
    let stop = move || {
        let Halt::Stopped(cause) = rival.halt.get()? else { return None };
        let at = rival.episode.read_untracked().status();
        let (unit, number) = (at.step_name, at.step + 1);
        let text = format!("{name} stopped on {unit} {number}, and has no score. {cause}");
        let open_settings = move |_| play.interface.open_dialog(DialogKind::Model);
        Some(view! {
            <div class="race-note">
                <div role="alert">{caution(text)}</div>
                <button hidden=!is_model on:click=open_settings>
                    "Change the model's settings"
                </button>
            </div>
        })
    };
    let change = |text: String| view! { <p class="race-note aside">{text}</p> };
    (stop, move || changes.get().into_iter().map(change).collect_view())
}

/// Who has won, once nobody is still playing, or who leads if the rivals finished first.
fn verdict(play: Play, race: Race) -> Option<String> {
    let rivals = race.rivals.get();
    let is_playing =
        |rival: &Rival| rival.halt.read().is_none() && !rival.episode.read().status().done;
    if rivals.is_empty() || rivals.iter().any(is_playing) {
        return None;
    }
    let mut finished = race.lines(|episode, _| episode.status());
    finished.retain(|(_, end)| end.done);
    let player = play.game.status();
    if !player.done {
        let (leaders, best) = leaders(&finished).filter(|_| race.runs_ahead.get())?;
        let verb = if leaders.len() == 1 { "leads" } else { "lead" };
        let leaders = listed(&leaders);
        return Some(format!("{leaders} {verb} with {best}. Finish your game to see who wins."));
    }
    if finished.is_empty() {
        return Some("No winner yet: no rival has finished.".into());
    }
    finished.insert(0, (race.player_name(), player));
    let (winners, best) = leaders(&finished)?;
    let is_by_hand = race.player.read().is_none();
    let mut text = match &winners[..] {
        [winner] if is_by_hand && *winner == race.player_name() => {
            format!("You win the race with {best}.")
        }
        [winner] => format!("{winner} wins the race with {best}."),
        _ => format!("The race is a tie: {} each have {best}.", listed(&winners)),
    };
    let ahead =
        finished.iter().filter(|(_, end)| shown_result(end) > shown_result(&player)).count();
    if ahead > 0 && is_by_hand {
        text += &format!(" You are in place {} of {}.", ahead + 1, finished.len());
    }
    if rivals.iter().any(|rival| rival.halt.read().is_some()) {
        text += " Only finished games count.";
    }
    Some(text)
}

/// The names of those with the best result, and that result in words.
fn leaders(finished: &[(String, GameStatus)]) -> Option<(Vec<String>, String)> {
    let ends = finished.iter().map(|(_, end)| end);
    let best = ends.max_by(|a, b| a.result().total_cmp(&b.result()))?;
    let leaders = finished.iter().filter(|(_, end)| shown_result(end) == shown_result(best));
    Some((leaders.map(|(name, _)| name.clone()).collect(), best.result_in_words()))
}

/// The result rounded as it is shown, so that results that look equal are a tie.
fn shown_result(end: &GameStatus) -> f64 {
    end.as_printed(end.printed_result())
}
