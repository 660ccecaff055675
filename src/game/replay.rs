//! The replay format: all that is needed to play a game again.

use serde_json::{Value, json};

use super::Game;
use crate::sim::fields::{Field, Fields, quoted};
use crate::sim::registry::AnySetup;
use crate::sim::{InputError, Seed, Setup, Wire};

const FORMAT: u32 = 1;

/// A replay that has been read, but not yet played.
pub struct Replay<'a> {
    pub setup: AnySetup,
    seed: Seed,
    actions: &'a [Value],
    hash: &'a str,
}

impl<'a> Replay<'a> {
    /// Tells a replay from a scenario, the other kind of file that people open.
    pub fn resembles(json: &Value) -> bool {
        json.get("actions").is_some()
    }

    pub fn read(json: &'a Value) -> Result<Self, InputError> {
        let fields = Fields::of(json, "a replay")?;
        fields.check_format(FORMAT)?;
        let actions = fields.get("actions").required(Field::list)?;
        let task = fields.get("task").required(Field::text)?;
        let version = fields.get("version").required(|field| field.whole(1..=u32::MAX))?;
        let mut setup = AnySetup::find(task, Some(version))?;
        if let Some(scenario) = fields.get("scenario").value {
            setup = setup
                .with_scenario(scenario, &mut vec![])
                .map_err(|error| error.within("scenario"))?;
        }
        let seed = fields.get("seed").required(Field::seed)?;
        Ok(Self { setup, seed, actions, hash: fields.get("hash").required(Field::text)? })
    }

    /// Plays the actions on the replay's own setup, and checks that the same game came of them.
    pub fn play<S: Wire>(&self, setup: Setup<S>) -> Result<Game<S>, InputError> {
        let mut game = Game::new(setup, self.seed);
        for (index, action) in self.actions.iter().enumerate() {
            let refused =
                |cause: String| InputError::new(cause).within(format_args!("step {}", index + 1));
            let action = S::read_action(action).map_err(|error| refused(error.to_string()))?;
            game.step(action).map_err(|refusal| refused(refusal.to_string()))?;
        }
        let hash = game.hash().to_string();
        if hash != self.hash {
            return Err(InputError::new(format!(
                "the replay was altered or damaged: its hash is {}, but its moves give \"{hash}\"",
                quoted(self.hash)
            )));
        }
        Ok(game)
    }
}

impl<S: Wire> Game<S> {
    pub fn replay(&self) -> Value {
        let task = self.setup.task;
        let mut json =
            json!({"format": FORMAT, "task": task.id, "version": task.version, "seed": self.seed});
        if let Some(scenario) = S::write_scenario(&self.setup.config) {
            json["scenario"] = scenario;
        }
        json["actions"] = json!(self.actions);
        json["hash"] = self.hash().to_string().into();
        json
    }
}
