//! Playing logs back. One is on the board, and any others of the same game race it.

use std::cell::Cell;
use std::sync::Arc;

use leptos::prelude::*;
use leptos::task::spawn_local;

use super::context::Agents;
use super::driver::Driver;
use super::race::MAX_RIVALS;
use super::recording::{Origin, Recording};
use crate::analysis::job::JudgeMoves;
use crate::game::Part;
use crate::sim::InputError;
use crate::sim::fields::quoted;
use crate::web::browser::task::sleep;
use crate::web::browser::{beside, location, workers};
use crate::web::logic::address::log_settings;
use crate::web::logic::interface::{Notice, Panel};
use crate::web::state::rules::load_rules;

/// A log of the game that is being played back joins the race. Any other takes the board.
pub fn open_file(agents: Agents, name: &str, text: &str) -> Result<(), InputError> {
    let opened = Recording::read(text, Origin::File(name.into()))?;
    let (mut logs, day) = (agents.watch.logs.get_untracked(), day_on_screen(agents));
    if !logs.first().is_some_and(|shown| is_same_game(shown, &opened)) {
        if may_leave_game(agents) {
            show(agents, vec![opened], 0, true);
        }
    } else if logs.iter().any(|log| log.moves == opened.moves && log.name == opened.name) {
        return Err(InputError::new("it is open already"));
    } else {
        logs.push(opened);
        check_race(&logs)?;
        show(agents, logs, day, untrack(|| agents.watch.is_playing()));
    }
    Ok(())
}

/// A game's moves are kept among the recent games, but a model's reasoning is not.
fn may_leave_game(agents: Agents) -> bool {
    let watch = agents.watch;
    let question = "The model's reasoning in the game on screen is not saved, and will be lost. Open the log anyway?";
    !watch.moves.read_untracked().iter().any(|played| played.settings.is_some())
        || watch.saved_revision.get_value() == Some(watch.play.game.revision())
        || window().confirm_with_message(question) == Ok(true)
}

/// Opens the logs that the address names.
pub async fn open_addresses(agents: Agents, addresses: Vec<String>) {
    let interface = agents.watch.play.interface;
    interface.notify(Notice::Remark("Opening the log…".into()));
    let fetch_all = async {
        load_rules().await.map_err(|error| InputError::new(error.to_string()))?;
        let mut logs = vec![];
        for address in addresses {
            let place = quoted(&address);
            let text = beside::fetch_text(&address).await;
            let log = text.and_then(|text| Recording::read(&text, Origin::Address(address)));
            logs.push(log.map_err(|error| error.within(place))?);
            check_race(&logs)?;
        }
        Ok::<_, InputError>(logs)
    };
    match fetch_all.await {
        Ok(logs) => show(agents, logs, 0, true),
        Err(error) => interface.fail(format!("This log cannot be opened: {error}.")),
    }
}

fn check_race(logs: &[Arc<Recording>]) -> Result<(), InputError> {
    if logs.len() > 1 + MAX_RIVALS {
        Err(InputError::new(format!("at most {} logs can race", 1 + MAX_RIVALS)))
    } else if logs.iter().any(|log| !is_same_game(log, &logs[0])) {
        Err(InputError::new("logs can race only if they are of the same task and seed"))
    } else {
        Ok(())
    }
}

fn is_same_game(first: &Recording, second: &Recording) -> bool {
    first.log.episode.opening_hash() == second.log.episode.opening_hash()
}

fn day_on_screen(agents: Agents) -> usize {
    agents.watch.play.game.peek(|episode| episode.turns().len())
}

/// Puts another of the open logs on the board, at the same day.
pub fn bring_forward(agents: Agents, position: usize) {
    let mut logs = agents.watch.logs.get_untracked();
    if position < logs.len() {
        logs.swap(0, position);
        show(agents, logs, day_on_screen(agents), false);
    }
}

fn show(agents: Agents, logs: Vec<Arc<Recording>>, day: usize, plays: bool) {
    let (watch, race, play) = (agents.watch, agents.race, agents.watch.play);
    listen(agents);
    watch.logs.set(vec![]);
    play.begin(logs[0].log.episode.after(0));
    if !untrack(|| play.mode.shows(Part::Watch)) {
        return play.interface.fail("Watch is hidden here, so a log cannot be played.".into());
    }
    play.interface.show_panel(Panel::Watch);
    spawn_local(async move {
        // Yield, so that the new game first clears the previous game's log and race.
        sleep(0.0).await;
        if !play.game.peek(|episode| logs[0].passes_through(episode)) {
            return;
        }
        logs[1..].iter().for_each(|rival| race.add(Driver::Log(rival.clone())));
        race.player.set(Some(logs[0].name.clone()));
        name_in_address(&logs);
        judge(agents, &logs[0]);
        watch.logs.set(logs);
        watch.has_played.set(true);
        go_to(agents, day);
        if plays {
            watch.play(u32::MAX);
        }
    });
}

/// So that the address can be passed on, and a reload opens the logs again.
fn name_in_address(logs: &[Arc<Recording>]) {
    let address = |log: &Arc<Recording>| match &log.origin {
        Origin::Address(address) => Some(address.clone()),
        Origin::File(_) => None,
    };
    let addresses: Vec<String> = logs.iter().filter_map(address).collect();
    if !addresses.is_empty() && !location::is_embedded() {
        location::replace(&location::fragment().with_logs(&addresses));
    }
}

fn judge(agents: Agents, log: &Recording) {
    let (play, judgements) = (agents.watch.play, log.judgements.clone());
    if judgements.read_untracked().len() == log.moves.len()
        || !untrack(|| play.mode.shows(Part::Review))
    {
        return;
    }
    let job = JudgeMoves(log.log.episode.replay());
    judgements.set(vec![]);
    agents.watch.judging.start(async move {
        if let Err(cause) = workers::run(job, |step| judgements.write().push(step)).await {
            play.interface.fail(format!("The moves have no prices: {cause}."));
        }
    });
}

/// Moves the board to this day of its log.
pub fn go_to(agents: Agents, day: usize) {
    let watch = agents.watch;
    let Some(log) = watch.logs.read_untracked().first().cloned() else { return };
    watch.pause();
    (day..day_on_screen(agents)).for_each(|_| watch.play.undo());
    for played in log.moves.iter().take(day).skip(day_on_screen(agents)) {
        watch.make(&played.chosen.action);
    }
}

/// The settings of an address that plays the open logs, and whether any is still to be published.
pub fn embed_settings(agents: Agents) -> Option<(String, bool)> {
    let logs = agents.watch.logs.get_untracked();
    let place = |log: &Arc<Recording>| {
        let (Origin::File(place) | Origin::Address(place)) = &log.origin;
        place.clone()
    };
    let settings = log_settings(&Vec::from_iter(logs.iter().map(place)))?;
    Some((settings, logs.iter().any(|log| matches!(log.origin, Origin::File(_)))))
}

/// Leaves the board to the player or to a bot. The log that was on it races on.
pub fn leave(agents: Agents) {
    let (watch, race) = (agents.watch, agents.race);
    let Some(log) = watch.logs.read_untracked().first().cloned() else { return };
    watch.logs.set(vec![]);
    watch.judging.cancel();
    watch.has_played.set(false);
    race.player.set(None);
    if race.rivals.read_untracked().len() < MAX_RIVALS {
        race.add(Driver::Log(log));
    }
    watch.play.show_in_address();
}

/// Notices a move that is not the log's, for as long as the page is open.
fn listen(agents: Agents) {
    thread_local!(static IS_LISTENING: Cell<bool> = const { Cell::new(false) });
    if IS_LISTENING.replace(true) {
        return;
    }
    let (watch, game) = (agents.watch, agents.watch.play.game);
    let leave_if_strayed = move || {
        let log = watch.logs.read_untracked().first().cloned();
        if let Some(log) = log.filter(|log| !game.peek(|it| log.passes_through(it))) {
            leave(agents);
            let remark = format!("That move was your own, so {} now races you.", log.name);
            watch.play.interface.notify(Notice::Remark(remark));
        }
    };
    agents.race.owner.get_value().with(|| game.on_step(leave_if_strayed));
}
