//! How the bots do at the task on screen. A board is given this only when its game is over.

use leptos::prelude::*;
use serde_json::json;

use crate::agent::{Playable, Without};
use crate::analysis::job::Evaluate;
use crate::game::Position;
use crate::sim::{GameStatus, Seed, Setup, View};
use crate::web::browser::task::CancellableTask;
use crate::web::browser::workers;

pub struct BotGames<S: Playable> {
    setup: Setup<S>,
    seed: Seed,
}

impl<S: Playable> BotGames<S> {
    pub fn new(setup: Setup<S>, seed: Seed) -> Self {
        Self { setup, seed }
    }

    /// The same task on another seed.
    pub fn on_seed(&self, seed: Seed) -> Self {
        Self::new(self.setup.clone(), seed)
    }

    /// How the game ends if the heuristic plays it.
    pub fn by_heuristic(&self) -> GameStatus {
        self.play(|view| S::heuristic(view, Without::default()))
    }

    /// How the game ends if nothing is done.
    pub fn by_waiting(&self) -> GameStatus {
        self.play(|_| S::idle())
    }

    /// The planner is slow, so it plays in a worker. The signal is `None` until the worker is done,
    /// and `Some(None)` if it fails.
    pub fn planner_score(&self) -> ReadSignal<Option<Option<f64>>> {
        let (task, seeds) = (self.setup.task.id, self.seed.to_string());
        let job = Evaluate(json!({"task": task, "agent": "planner", "seeds": seeds}));
        let (score, set_score) = signal(None);
        CancellableTask::new().start(async move {
            let report = workers::run_for_json(job).await.ok();
            set_score.set(Some(report.and_then(|it| it["results"][0]["score"]["mean"].as_f64())));
        });
        score
    }

    fn play(&self, choose: fn(&S::View) -> S::Action) -> GameStatus {
        let mut game = Position::new(&self.setup, self.seed);
        while !game.view().is_over() && game.advance(&choose(game.view())).is_ok() {}
        game.view().status()
    }
}
