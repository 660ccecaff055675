//! Work that is too slow for the page's main thread, as data that can be posted to a worker.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Hint;
use super::class::Class;
use super::eval::{self, Report};
use super::lesson::Landscape;
use super::marking::{Marker, Measure};
use super::mistakes::{self, Mistakes};
use super::review::{Judgement, Review, judge_moves};
use crate::agent::{Bot, BotOptions};
use crate::game::{Episode, with_game};
use crate::sim::InputError;

pub trait Job: Serialize + DeserializeOwned {
    /// A part of the answer that is ready early, or how far the work has come.
    type Progress: Serialize + DeserializeOwned;
    type Output: Serialize + DeserializeOwned;

    /// The name that identifies the job to the worker. [`answer`] must list it.
    const NAME: &'static str;

    fn run(&self, on_progress: &mut dyn FnMut(Self::Progress)) -> Result<Self::Output, InputError>;

    /// The text to post to a worker.
    fn request(&self) -> String {
        json!([Self::NAME, self]).to_string()
    }
}

/// A message from a worker to the page.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    Ready,
    Progress(Value),
    Done(Value),
    Failed(String),
}

/// Does the job that [`Job::request`] asked for, and posts its progress and then its result.
pub fn answer(request: &str, post: &mut dyn FnMut(Message)) {
    fn run<J: Job>(input: Value, post: &mut dyn FnMut(Message)) -> Option<Message> {
        let job: J = serde_json::from_value(input).ok()?;
        Some(match job.run(&mut |progress| post(Message::Progress(json!(progress)))) {
            Ok(output) => Message::Done(json!(output)),
            Err(error) => Message::Failed(error.to_string()),
        })
    }
    let request = serde_json::from_str::<(String, Value)>(request).ok();
    let result = request.and_then(|(name, input)| match name.as_str() {
        BotMove::NAME => run::<BotMove>(input, post),
        Evaluate::NAME => run::<Evaluate>(input, post),
        ReviewGame::NAME => run::<ReviewGame>(input, post),
        JudgeMoves::NAME => run::<JudgeMoves>(input, post),
        RankClass::NAME => run::<RankClass>(input, post),
        MeasureGames::NAME => run::<MeasureGames>(input, post),
        SurveyLesson::NAME => run::<SurveyLesson>(input, post),
        FindMistakes::NAME => run::<FindMistakes>(input, post),
        _ => None,
    });
    let unknown = "the page and its worker are of different releases; reload the page";
    post(result.unwrap_or_else(|| Message::Failed(unknown.into())));
}

/// A bot's next move in a replay.
#[derive(Serialize, Deserialize)]
pub struct BotMove {
    pub replay: Value,
    pub bot: Bot,
}

impl Job for BotMove {
    type Progress = ();
    type Output = Hint;

    const NAME: &'static str = "move";

    fn run(&self, _: &mut dyn FnMut(())) -> Result<Hint, InputError> {
        let episode = Episode::load(&self.replay)?;
        if episode.is_done() {
            return Err(InputError::new("the game is over"));
        }
        Ok(with_game!(&episode, game => Hint::of_bot(game.position(), self.bot)))
    }
}

/// Evaluates bots. The value is the argument of the page's `evaluate`.
#[derive(Serialize, Deserialize)]
pub struct Evaluate(pub Value);

impl Job for Evaluate {
    /// The fraction of the games that have been played.
    type Progress = f64;
    type Output = Report;

    const NAME: &'static str = "evaluate";

    fn run(&self, on_progress: &mut dyn FnMut(f64)) -> Result<Report, InputError> {
        eval::evaluate(&self.0, on_progress)
    }
}

#[derive(Serialize, Deserialize)]
pub struct ReviewGame {
    pub replay: Value,
}

/// Every move is judged first, and then skill and luck are measured.
#[derive(Serialize, Deserialize)]
pub enum ReviewProgress {
    Judged(Box<Judgement>),
    /// The fraction of the work on skill and luck that is done.
    Measured(f64),
}

impl Job for ReviewGame {
    type Progress = ReviewProgress;
    type Output = Review;

    const NAME: &'static str = "review";

    fn run(&self, on_progress: &mut dyn FnMut(ReviewProgress)) -> Result<Review, InputError> {
        let budget = BotOptions::DEFAULT_BUDGET;
        Ok(with_game!(&Episode::load(&self.replay)?, game => {
            let moves = judge_moves(game, budget, |step| on_progress(ReviewProgress::Judged(step.clone().into())));
            Review::of(game, moves, budget, |share| on_progress(ReviewProgress::Measured(share)))
        }))
    }
}

/// The first part of a review of this replay.
#[derive(Serialize, Deserialize)]
pub struct JudgeMoves(pub Value);

impl Job for JudgeMoves {
    type Progress = Judgement;
    type Output = ();

    const NAME: &'static str = "judge";

    fn run(&self, on_progress: &mut dyn FnMut(Judgement)) -> Result<(), InputError> {
        let report = |step: &Judgement| on_progress(step.clone());
        with_game!(&Episode::load(&self.0)?, game => judge_moves(game, BotOptions::DEFAULT_BUDGET, report));
        Ok(())
    }
}

/// Ranks the result links in a text.
#[derive(Serialize, Deserialize)]
pub struct RankClass {
    pub text: String,
    /// The id of the challenge to rank. Without it, the one with most results is ranked.
    pub challenge: Option<String>,
}

impl Job for RankClass {
    /// The fraction of the links that have been checked.
    type Progress = f64;
    type Output = Class;

    const NAME: &'static str = "class";

    fn run(&self, on_progress: &mut dyn FnMut(f64)) -> Result<Class, InputError> {
        Class::from_text(&self.text, self.challenge.as_deref(), on_progress)
    }
}

/// Measures the games of these result links, for their marks.
#[derive(Serialize, Deserialize)]
pub struct MeasureGames(pub Vec<String>);

impl Job for MeasureGames {
    /// Each link with its measure, as soon as that is known.
    type Progress = (String, Measure);
    type Output = ();

    const NAME: &'static str = "measure";

    fn run(&self, on_progress: &mut dyn FnMut(Self::Progress)) -> Result<(), InputError> {
        let mut marker = Marker::default();
        self.0
            .iter()
            .try_for_each(|link| marker.measure(link).map(|it| on_progress((link.clone(), it))))
    }
}

/// Finds the most common mistakes in result links, each with how far it fell short of the planner.
#[derive(Serialize, Deserialize)]
pub struct FindMistakes(pub Vec<(String, f64)>);

impl Job for FindMistakes {
    type Progress = Mistakes;
    type Output = ();

    const NAME: &'static str = "mistakes";

    fn run(&self, on_progress: &mut dyn FnMut(Mistakes)) -> Result<(), InputError> {
        mistakes::common_mistakes(&self.0, |so_far| on_progress(so_far.clone()));
        Ok(())
    }
}

/// What each choice would earn in a replay's game. There is nothing to say unless it is a lesson.
#[derive(Serialize, Deserialize)]
pub struct SurveyLesson(pub Value);

impl Job for SurveyLesson {
    type Progress = ();
    type Output = Vec<Landscape>;

    const NAME: &'static str = "survey";

    fn run(&self, _: &mut dyn FnMut(())) -> Result<Vec<Landscape>, InputError> {
        let episode = Episode::load(&self.0)?;
        let lesson = episode.task().topic().zip(episode.game());
        Ok(lesson.map(|(topic, game)| Landscape::all_of(topic, game)).unwrap_or_default())
    }
}
