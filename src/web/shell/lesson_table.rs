//! A lesson's part of the page: its question, then its counter and chart, and then its debrief.

use leptos::prelude::*;

use super::dock::Dock;
use super::guide::Goal;
use super::table::side_panel;
use crate::sim::View;
use crate::sim::grocery::Topic;
use crate::web::features::agents::Standings;
use crate::web::features::lessons::{self, Sitting};
use crate::web::logic::interface::Panel;
use crate::web::state::Play;

pub fn table(play: Play, topic: Topic) -> AnyView {
    let sitting = Sitting::new(play, topic);
    let is_over = Memo::new(move |_| sitting.board.view.read().is_over());
    let is_reviewing = Memo::new(move |_| play.interface.panel() == Panel::Review);
    let has_debrief = Memo::new(move |_| is_over.get() && !is_reviewing.get());
    let has_begun = Memo::new(move |_| sitting.has_begun());
    let game = move || {
        let counter = move || match has_debrief.get() {
            true => untrack(|| lessons::debrief(sitting)),
            false => untrack(|| {
                view! {
                    <div class="board" inert=is_reviewing>
                        {lessons::counter(sitting)}
                        {lessons::chart(sitting)}
                    </div>
                }
                .into_any()
            }),
        };
        view! {
            <div class="table lesson" class:over=has_debrief>
                <div class="brief">
                    <Goal goal=sitting.lesson.briefing[2].clone() />
                </div>
                {counter}
                {side_panel(play)}
                <Dock
                    warning=Memo::new(move |_| sitting.warning())
                    has_helps=false
                    own_button=lessons::week_button(sitting)
                    next="Next day"
                    on_next=Callback::new(move |()| _ = sitting.play_day())
                />
                <Standings />
            </div>
        }
        .into_any()
    };
    (move || if has_begun.get() { untrack(game) } else { untrack(|| lessons::intro(sitting)) })
        .into_any()
}
