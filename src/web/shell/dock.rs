//! The bar with Undo, Hint, Watch and Next day, always within reach of a thumb.

use leptos::prelude::*;

use crate::game::Part;
use crate::web::browser::dom::focus_soon;
use crate::web::features::agents::{HandBack, LateAgents};
use crate::web::features::hint::HintBubble;
use crate::web::logic::interface::Panel;
use crate::web::state::{use_hints, use_play};
use crate::web::ui::widgets::{caution, flag, icon, with_unbroken_amounts};

#[component]
pub fn Dock(
    warning: Memo<Option<String>>,
    /// Whether it offers Hint and Watch.
    has_helps: bool,
    own_button: AnyView,
    next: &'static str,
    on_next: Callback<()>,
) -> impl IntoView {
    let (play, hints, agents) = (use_play(), use_hints(), LateAgents::current());
    let has_log = move || agents.get().is_some_and(|it| it.watch.has_log());
    let recap = move || {
        play.game.with(|episode| {
            Some(format!(
                "{}: {}",
                episode.status().name_step(episode.status().step),
                episode.recap()?
            ))
        })
    };
    let is_over = move || play.game.status().done;
    let is_watching = move || play.interface.panel() == Panel::Watch;
    let toggle_watch = move |_| {
        play.interface.show_panel(if untrack(is_watching) {
            Panel::Controls
        } else {
            Panel::Watch
        });
        focus_soon(".watch .run");
    };
    view! {
        <section
            class="dock"
            aria-label="Turn"
            hidden=move || play.interface.panel() == Panel::Review
        >
            <div class="news" role="status">
                <p class="recap">{move || recap().as_deref().map(with_unbroken_amounts)}</p>
                {move || warning.get().map(caution)}
            </div>
            <HandBack />
            <div class="dock-buttons">
                <button
                    class="repeats"
                    hidden=move || !play.mode.shows(Part::Undo)
                    aria-disabled=move || flag(play.game.status().step == 0)
                    on:click=move |_| play.undo()
                >
                    {icon("undo")}
                    "Undo"
                </button>
                <button
                    class="ask-hint"
                    hidden=move || !(has_helps && play.mode.shows(Part::Hint))
                    aria-disabled=move || flag(is_over())
                    on:click=move |_| {
                        if !untrack(is_over) {
                            hints.ask()
                        }
                    }
                >
                    {icon("bulb")}
                    "Hint"
                </button>
                <HintBubble />
                <button
                    hidden=move || !((has_helps || has_log()) && play.mode.shows(Part::Watch))
                    aria-expanded=move || flag(is_watching())
                    on:click=toggle_watch
                >
                    {icon("robot")}
                    "Watch"
                </button>
                {own_button}
                <button
                    class="primary next"
                    aria-disabled=move || flag(is_over())
                    on:click=move |_| {
                        if !untrack(is_over) {
                            on_next.run(())
                        }
                    }
                >
                    {next}
                    {icon("next")}
                </button>
            </div>
        </section>
    }
}
