//! How the game came out, and what to play next. Undo and the charts stay within reach.

use leptos::prelude::*;

use crate::game::{Episode, Part};
use crate::sim::grocery::Topic;
use crate::sim::registry::{self, with_setup};
use crate::sim::wording::count;
use crate::sim::{GameStatus, Seed, Setup};
use crate::web::boards::{Board, BotGames, Ending};
use crate::web::browser::location::is_embedded;
use crate::web::features::classroom::HandIn;
use crate::web::features::turning::{draw_attention_to, then_play};
use crate::web::logic::interface::Panel;
use crate::web::state::Play;
use crate::web::state::progress::Progress;
use crate::web::state::rules::with_rules;
use crate::web::ui::lazy::{in_part, lazy};
use crate::web::ui::widgets::{art, icon};

pub fn end_screen(play: Play) -> AnyView {
    lazy(None, || with_rules(load_end_screen()), move |draw| draw(play))
}

in_part!(
    rest,
    fn load_end_screen() -> fn(Play) -> AnyView {
        |play| with_setup!(&play.game.peek(|it| it.setup().clone()), setup => end_of(play, setup))
    }
);

fn end_of<S: Board>(play: Play, setup: &Setup<S>) -> AnyView {
    let (seed, view) = play.game.peek(|it| (it.seed(), it.game_of(setup).view().clone()));
    let bots = BotGames::new(setup.clone(), seed);
    card(play, S::ending(&view, &bots), S::ANOTHER, S::another_seed(&view, &bots))
}

fn card(play: Play, ending: Ending, another: &'static str, another_seed: Seed) -> AnyView {
    let Ending { reasons, summary, is_weak } = ending;
    let (task, seed, end) =
        play.game.peek(|episode| (episode.task(), episode.seed(), episode.status()));
    let next_task = registry::menu().skip_while(|other| !other.is_version_of(task)).nth(1);
    let is_scenario = play.game.peek(|episode| episode.scenario().is_some());
    draw_attention_to("#verdict");
    let is_trophy = end.success && !is_weak;
    let picture = match (is_trophy, end.success) {
        (true, _) => "trophy",
        (false, true) => "crate",
        (false, false) => "closed",
    };

    let next_button = next_task.map(|next| {
        let seed = Some(next.menu_seed());
        let start = move || _ = Episode::start(next.id, seed).map(|episode| play.begin(episode));
        view! {
            <button
                hidden=move || !play.mode.shows(Part::Tasks)
                class:primary=is_trophy
                on:click=move |_| then_play(&start)
            >
                "Next task: "
                {next.title}
            </button>
        }
    });
    let first_lesson = move || {
        let is_new =
            play.mode.shows(Part::Tasks) && !is_embedded() && !Progress::has_finished_any();
        let start = move |_| then_play(&|| play.open_lesson(Topic::ALL[0]));
        is_new.then(|| {
            view! {
                <div class="invitation">
                    <p>"Learn how a real shop decides, in five minutes."</p>
                    <button on:click=start>{icon("star")}"Try the first lesson"</button>
                </div>
            }
        })
    };
    view! {
        <section
            class="end-screen"
            class:won=is_trophy
            class:missed=!end.success
            aria-labelledby="verdict"
        >
            <div class="end-card">
                <div class="verdict">
                    {art("picture", picture)} <h2 id="verdict" tabindex="-1">
                        {if end.success { "Target reached" } else { "Target missed" }}
                    </h2> <p class="figure">{end.result_in_words()}</p> <p>{against_target(end)}</p>
                    <p class="score" data-term="Score" hidden=end.profit_target.is_none()>
                        "Score "
                        <b>{format!("{:.2}", end.printed_score(0.01))}</b>
                    </p> {reasons}
                </div>
                {summary}
                <Show when=move || play.mode.is_challenge()>
                    <div class="hand-in">
                        <HandIn />
                    </div>
                </Show>
                <div class="end-buttons">
                    <button
                        hidden=move || !play.mode.shows(Part::Review)
                        on:click=move |_| play.interface.show_panel(Panel::Review)
                    >
                        {icon("search")}
                        "Review"
                    </button>
                    <button
                        class:primary=!is_trophy
                        hidden=move || !play.mode.shows(Part::Retry)
                        on:click=move |_| then_play(&|| play.restart(seed))
                    >
                        "Play again"
                    </button>
                    <button
                        hidden=move || !play.mode.shows(Part::Tasks)
                        on:click=move |_| then_play(&|| play.restart(another_seed))
                    >
                        {if is_scenario { "New seed" } else { another }}
                    </button>
                    {next_button}
                </div>
                {first_lesson}
            </div>
        </section>
    }
    .into_any()
}

fn against_target(end: GameStatus) -> String {
    let days = count(end.step, end.step_name);
    match end.printed_profit_and_target() {
        Some((profit, target)) if end.success => {
            format!(
                "{} over the {} target, in {days}.",
                end.currency.of(profit - target),
                end.currency.brief(target)
            )
        }
        Some((profit, target)) => {
            format!(
                "{} short of the {} target, after {days}.",
                end.currency.of(target - profit),
                end.currency.brief(target)
            )
        }
        None => format!("Your score out of 1, after {days}."),
    }
}
