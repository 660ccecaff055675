//! A log that has been opened, ready to be played back.

use std::sync::Arc;

use leptos::prelude::*;

use super::moves::Move;
use crate::agent::Playable;
use crate::analysis::eval::Settings;
use crate::analysis::log::{Log, Step};
use crate::analysis::review::Judgement;
use crate::game::{Episode, Game, with_game};
use crate::sim::InputError;
use crate::sim::wording::one_line;

const LONGEST_NAME: usize = 80;

pub struct Recording {
    pub name: String,
    pub origin: Origin,
    /// Without its steps, which are in `moves`.
    pub log: Log,
    /// One for each move of the game.
    pub moves: Vec<Move>,
    /// Review's price of each move, as far as it has been worked out.
    pub judgements: ArcRwSignal<Vec<Judgement>>,
}

/// Where a log came from.
pub enum Origin {
    File(String),
    Address(String),
}

impl Recording {
    pub fn read(text: &str, origin: Origin) -> Result<Arc<Self>, InputError> {
        if !Log::resembles(text) {
            return Err(InputError::new("it is not a log; --log and Save log write those"));
        }
        let mut log = Log::read(text)?;
        let steps = std::mem::take(&mut log.steps);
        let moves = with_game!(&log.episode, game => moves_of(game, steps));
        // A model's publisher would fill the little room that there is for its name.
        let model = log.settings.model.as_deref().and_then(|it| it.rsplit('/').next());
        let brief = Settings { model: model.map(String::from), ..log.settings.clone() };
        let name = brief.model_in_words().unwrap_or_else(|| log.agent.clone());
        let name = one_line(&name).chars().take(LONGEST_NAME).collect();
        Ok(Arc::new(Self { name, origin, log, moves, judgements: ArcRwSignal::default() }))
    }

    /// Whether `episode` is this log's game, at some step.
    pub fn passes_through(&self, episode: &Episode) -> bool {
        self.log.episode.after(episode.turns().len()).hash() == episode.hash()
    }

    pub fn next_move(&self, episode: &Episode) -> Result<Move, String> {
        let next = self.moves.get(episode.turns().len()).filter(|_| self.passes_through(episode));
        next.cloned().ok_or_else(|| "The log has no more moves.".into())
    }
}

fn moves_of<S: Playable>(game: &Game<S>, steps: Vec<Step>) -> Vec<Move> {
    let (mut steps, mut moves) = (steps.into_iter().peekable(), vec![]);
    game.retrace(|before, action, _| {
        let own = steps.next_if(|step| step.step as usize == moves.len() + 1);
        let remark = match &own {
            None => Some("Someone else made this move.".into()),
            Some(step) => step.settings.as_ref().and_then(|settings| {
                Some(format!("This move is by {}.", settings.model_in_words()?))
            }),
        };
        let mut played = Move::of_step::<S>(before, action, own.unwrap_or_default());
        played.chosen.reason.insert_str(0, &remark.map(|it: String| it + " ").unwrap_or_default());
        moves.push(played);
    });
    moves
}
