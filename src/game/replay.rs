//! The replay format: all that is needed to play a game again.

use serde_json::{Value, json};

use super::{ActionError, Episode, Game};
use crate::sim::fields::{Field, Fields, quoted};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Wire};

const FORMAT: u32 = 1;

/// A parsed replay. Reading is always quick, but playing a large store can take half a minute, so
/// the caller decides whether and when its moves are played.
pub struct Replay {
    episode: Episode,
    actions: Vec<Value>,
    hash: String,
}

impl Replay {
    /// Whether `json` looks like a replay rather than a scenario, the other kind of file that
    /// people open.
    pub fn resembles(json: &Value) -> bool {
        json.get("actions").is_some()
    }

    pub fn read(json: &Value) -> Result<Self, InputError> {
        let fields = Fields::of(json, "a replay")?;
        fields.check_format(FORMAT)?;
        let actions = fields.get("actions").required(Field::list)?;
        let task = fields.get("task").required(Field::text)?;
        let version = fields.get("version").required(|field| field.whole(1..=u32::MAX))?;
        let mut setup = AnySetup::find_version(task, version)?;
        if let Some(scenario) = fields.get("scenario").value {
            setup = setup
                .with_scenario(scenario, &mut vec![])
                .map_err(|error| error.within("scenario"))?;
        }
        let seed = fields.get("seed").required(Field::seed)?;
        let hash = fields.get("hash").required(Field::text)?.to_owned();
        Ok(Self { episode: Episode::try_new(setup, Some(seed))?, actions: actions.to_vec(), hash })
    }

    /// The game as far as it has been played.
    pub fn so_far(&self) -> &Episode {
        &self.episode
    }

    pub fn has_moves(&self) -> bool {
        !self.actions.is_empty()
    }

    /// The share of the moves that have been played.
    pub fn progress(&self) -> f64 {
        self.episode.turns().len() as f64 / self.actions.len().max(1) as f64
    }

    /// Plays one more move. Returns `false` if none was left.
    pub fn play_move(&mut self) -> Result<bool, InputError> {
        let played = self.episode.turns().len();
        let Some(action) = self.actions.get(played) else { return Ok(false) };
        let refused = |cause: ActionError| {
            InputError::new(cause.to_string()).within(format_args!("step {}", played + 1))
        };
        self.episode.try_step(action).map(|_| true).map_err(refused)
    }

    /// Plays the remaining moves, and checks that they gave the game that was recorded.
    pub fn finish(mut self) -> Result<Episode, InputError> {
        while self.play_move()? {}
        let hash = self.episode.hash().to_string();
        if hash != self.hash {
            return Err(InputError::new(format!(
                "the replay was altered or damaged: its hash is {}, but its moves give \"{hash}\"",
                quoted(&self.hash)
            )));
        }
        Ok(self.episode)
    }
}

impl<S: Wire> Game<S> {
    pub fn replay(&self) -> Value {
        self.replay_with(S::write_scenario(self.config()))
    }

    pub(super) fn replay_with(&self, scenario: Option<Value>) -> Value {
        let task = self.task();
        let mut json = json!({"format": FORMAT, "task": task.id, "version": task.version, "seed": self.seed()});
        if let Some(scenario) = scenario {
            json["scenario"] = scenario;
        }
        json["actions"] = json!(self.actions());
        json["hash"] = self.hash().to_string().into();
        json
    }
}
