//! A class's results as the teacher pasted them, and the work of ranking and marking them.
//!
//! They name students, so only the tab keeps them, and they go when it is closed.

use std::collections::BTreeMap;
use std::sync::Arc;

use futures::future::try_join_all;
use leptos::prelude::*;
use serde::{Deserialize, Serialize};

use super::kept::{kept, read_kept, write_kept};
use crate::analysis::class::Class;
use crate::analysis::job::{FindMistakes, MeasureGames, RankClass};
use crate::analysis::marking::Measure;
use crate::analysis::mistakes::Mistakes;
use crate::game::assignment::FullMarks;
use crate::game::file;
use crate::sim::Fingerprint;
use crate::web::browser::task::{CancellableTask, sleep};
use crate::web::browser::{storage, workers};
use crate::web::ui::effects::keep_running;

/// How long typing must pause before the text is read again, in seconds.
const TYPING_PAUSE: f64 = 0.2;
/// Starting a worker takes about as long as marking this many short games.
const GAMES_PER_WORKER: usize = 8;
const MAX_WORKERS: usize = 4;

const TEXT: &str = "class/text";
const CHOICE: &str = "class/challenge";
const MEASURES: &str = "class/measures";

/// A ranked class with a measure for each of its standings.
#[derive(Clone)]
pub struct Measured {
    class: Arc<Class>,
    pub measures: Arc<[Measure]>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ChosenGradebook {
    pub name: String,
    pub text: String,
    /// In base 64. They tell how to write the file again.
    pub bytes: String,
    /// The column and the points, as they were typed for each assignment's id.
    pub fields: BTreeMap<String, [String; 2]>,
}

#[derive(Clone, Copy)]
pub struct Classroom {
    pub text: RwSignal<String>,
    /// The id of the challenge or assignment to show.
    pub choice: RwSignal<Option<String>>,
    /// The levels for full marks that the teacher has moved, by the assignment's id.
    pub levels: RwSignal<BTreeMap<String, FullMarks>>,
    /// Whether every assignment in the text is to be marked, and not only the chosen one.
    pub wants_all: RwSignal<bool>,
    pub gradebook: RwSignal<ChosenGradebook>,
    pub is_kept: RwSignal<bool>,
    pub failure: RwSignal<Option<String>>,
    pub ranked: RwSignal<Option<Arc<Class>>>,
    pub measured: RwSignal<Option<Measured>>,
    pub all: RwSignal<Option<Vec<Measured>>>,
    pub mistakes: RwSignal<Mistakes>,
    /// What is being done, and the share of it that is done.
    pub progress: RwSignal<Option<(String, f64)>>,
    pub work: CancellableTask,
    /// By the hash of the link, so that a longer text or a reload does not mark a game again.
    known: StoredValue<BTreeMap<String, Measure>>,
}

fn hash_of(link: &str) -> String {
    Fingerprint::of_text(link).to_string()
}

impl Classroom {
    pub fn new() -> Self {
        let room = Self {
            text: RwSignal::new(storage::tab_value(TEXT).unwrap_or_default()),
            choice: RwSignal::new(storage::tab_value(CHOICE).filter(|id| !id.is_empty())),
            levels: kept("class/levels"),
            wants_all: kept("class/all"),
            gradebook: kept("class/gradebook"),
            is_kept: RwSignal::new(true),
            failure: RwSignal::new(None),
            ranked: RwSignal::new(None),
            measured: RwSignal::new(None),
            all: RwSignal::new(None),
            mistakes: RwSignal::default(),
            progress: RwSignal::new(None),
            work: CancellableTask::new(),
            known: StoredValue::new(read_kept(MEASURES)),
        };
        keep_running(move || {
            let (text, choice) = (room.text.read(), room.choice.read());
            storage::set_tab_value(CHOICE, choice.as_deref().unwrap_or_default());
            storage::set_tab_value(MEASURES, "");
            // If even an empty text fails, storage is blocked, so do not warn about the length.
            room.is_kept
                .set(storage::set_tab_value(TEXT, &text) || !storage::set_tab_value(TEXT, ""));
            room.ranked.set(None);
            room.measured.set(None);
            room.all.set(None);
            room.mistakes.set(Mistakes::default());
            room.go_on();
        });
        room
    }

    /// The chosen class, with its marks once there are any.
    pub fn class(self) -> Option<Arc<Class>> {
        self.measured.get().map(|it| self.marked(&it).into()).or_else(|| self.ranked.get())
    }

    pub fn marked(self, Measured { class, measures }: &Measured) -> Class {
        class.marked(measures, self.levels.read().get(&class.chosen.id).copied())
    }

    /// Does whatever is still to be done.
    pub fn go_on(self) {
        self.failure.set(None);
        self.progress.set(None);
        self.work.start(async move {
            sleep(TYPING_PAUSE).await;
            self.failure.set(self.do_work().await.err());
            self.progress.set(None);
        });
    }

    async fn do_work(self) -> Result<(), String> {
        let text = self.text.get_untracked();
        if text.trim().is_empty() {
            self.known.set_value(BTreeMap::new());
            return Ok(());
        }
        file::check_size(text.len(), file::MAX_BYTES)
            .map_err(|error| format!("No ranking: {error}."))?;
        if self.ranked.read_untracked().is_none() {
            let choice = self.choice.get_untracked();
            let ranked = match self.rank(choice.clone()).await {
                // The chosen challenge may have been edited out of the text.
                Err(_) if choice.is_some() => self.rank(None).await,
                ranked => ranked,
            };
            self.ranked.set(Some(ranked?));
        }
        let Some(class) = self.ranked.get_untracked() else { return Ok(()) };
        let measured = self.measure(class.clone()).await?;
        if self.measured.read_untracked().is_none() {
            self.measured.set(Some(measured.clone()));
        }
        if self.wants_all.get_untracked() && class.challenges.len() > 1 {
            let mut all = vec![];
            for challenge in &class.challenges {
                all.push(self.measure(self.rank(Some(challenge.id.clone())).await?).await?);
            }
            self.all.set(Some(all));
        }
        self.progress.set(None);
        if self.mistakes.read_untracked().games < class.standings.len() {
            let games = class.standings.iter().zip(measured.measures.iter());
            let job = FindMistakes(
                games.map(|(entry, it)| (entry.link.clone(), it.shortfall())).collect(),
            );
            workers::run(job, |so_far| self.mistakes.set(so_far)).await?;
        }
        Ok(())
    }

    async fn rank(self, challenge: Option<String>) -> Result<Arc<Class>, String> {
        let show = |share| self.progress.set(Some(("Checking the results…".into(), share)));
        show(0.0);
        let class =
            workers::run(RankClass { text: self.text.get_untracked(), challenge }, show).await;
        class.map(Arc::new).map_err(|cause| format!("No ranking: {cause}."))
    }

    async fn measure(self, class: Arc<Class>) -> Result<Measured, String> {
        let links = || class.standings.iter().map(|entry| &entry.link);
        let new: Vec<String> = links()
            .filter(|it| !self.known.read_value().contains_key(&hash_of(it)))
            .cloned()
            .collect();
        let (total, left) = (class.standings.len(), std::cell::Cell::new(new.len()));
        let show = || {
            let done = total - left.get();
            self.progress.set(Some((
                format!("Marked {done} of {total}…"),
                done as f64 / total.max(1) as f64,
            )));
        };
        show();
        let take = |(link, measure): (String, Measure)| {
            self.known.write_value().insert(hash_of(&link), measure);
            left.set(left.get() - 1);
            show();
        };
        let threads = (window().navigator().hardware_concurrency() as usize).clamp(1, MAX_WORKERS);
        let shares = new.chunks(new.len().div_ceil(threads).max(GAMES_PER_WORKER));
        let marking =
            try_join_all(shares.map(|links| workers::run(MeasureGames(links.into()), take)));
        marking.await.map_err(|cause| format!("No marks: {cause}."))?;
        let known = self.known.read_value();
        write_kept(MEASURES, &*known);
        Ok(Measured {
            measures: links().map(|link| known[&hash_of(link)].clone()).collect(),
            class,
        })
    }
}
