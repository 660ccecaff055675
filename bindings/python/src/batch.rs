//! Many games of one task, which step together in one call without the GIL.

use numpy::{IntoPyArray, PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray2};
use pyo3::prelude::*;
use store_manager::{Environment, Seed};

use crate::value_error;

/// A game that is drawn never has a seed below this, so those are left for testing.
pub const FIRST_TRAINING_SEED: u64 = 1_000_000;

type Row<'py, T> = Bound<'py, PyArray1<T>>;
type Table<'py, T> = Bound<'py, PyArray2<T>>;

#[pyclass(module = "store_manager._native")]
#[derive(Clone)]
pub struct Batch {
    games: Vec<Environment>,
    /// Which games have ended, and not been reset.
    ended: Vec<bool>,
    features: usize,
    autoreset: Autoreset,
}

/// The values of Gymnasium's `AutoresetMode`.
#[derive(Clone, Copy, PartialEq)]
enum Autoreset {
    NextStep,
    SameStep,
    Disabled,
}

/// One entry for each game.
#[derive(IntoPyObject)]
struct Outcomes<'py> {
    observations: Table<'py, f32>,
    rewards: Row<'py, f64>,
    terminated: Row<'py, bool>,
    illegal: Row<'py, bool>,
    /// Only where a game was reset in the step in which it ended.
    final_observations: Option<Table<'py, f32>>,
    /// These four hold zeros, except for the games that this step ended.
    seed: Row<'py, u64>,
    score: Row<'py, f64>,
    profit: Row<'py, f64>,
    success: Row<'py, bool>,
}

#[derive(Clone, Copy, Default)]
struct Outcome {
    reward: f64,
    is_illegal: bool,
    has_ended: bool,
    seed: u64,
    score: f64,
    profit: f64,
    success: bool,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(task: &str, count: usize, native_rewards: bool, autoreset: &str) -> PyResult<Self> {
        let game = Environment::start(task, None).map_err(value_error)?;
        let game = if native_rewards { game.with_native_rewards() } else { game };
        let autoreset = match autoreset {
            "NextStep" => Autoreset::NextStep,
            "SameStep" => Autoreset::SameStep,
            _ => Autoreset::Disabled,
        };
        let (features, count) = (game.feature_names().len(), count.max(1));
        Ok(Self { games: vec![game; count], ended: vec![false; count], features, autoreset })
    }

    fn feature_names(&self) -> Vec<String> {
        self.games[0].feature_names()
    }

    fn options(&self) -> Vec<u32> {
        self.games[0].options().into()
    }

    fn seeds(&self) -> Vec<u64> {
        self.games.iter().map(|game| game.seed().get()).collect()
    }

    /// Resets each listed game. Without a seed, it gets the one that follows its last.
    fn reset<'py>(
        &mut self,
        py: Python<'py>,
        seeds: Vec<(usize, Option<u64>)>,
    ) -> PyResult<Table<'py, f32>> {
        for (index, seed) in seeds {
            let game = self.games.get_mut(index).ok_or_else(|| value_error("no such game"))?;
            game.reset(seed.map_or(Ok(following(game.seed())), Seed::new).map_err(value_error)?);
            self.ended[index] = false;
        }
        let mut observations = vec![0.0; self.games.len() * self.features];
        for (game, row) in self.games.iter().zip(observations.chunks_mut(self.features)) {
            game.observe(row);
        }
        self.table(py, observations)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray2<'py, i64>,
    ) -> PyResult<Outcomes<'py>> {
        let choices = self.choices(&actions)?;
        let (mut observations, mut finals) = (vec![], vec![]);
        let outcomes = py.detach(|| self.play(&choices, &mut observations, &mut finals));
        Ok(Outcomes {
            observations: self.table(py, observations)?,
            rewards: column(py, &outcomes, |it| it.reward),
            terminated: column(py, &outcomes, |it| it.has_ended),
            illegal: column(py, &outcomes, |it| it.is_illegal),
            final_observations: (!finals.is_empty()).then(|| self.table(py, finals)).transpose()?,
            seed: column(py, &outcomes, |it| it.seed),
            score: column(py, &outcomes, |it| it.score),
            profit: column(py, &outcomes, |it| it.profit),
            success: column(py, &outcomes, |it| it.success),
        })
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Table<'py, bool>> {
        self.table(py, py.detach(|| self.games.iter().flat_map(Environment::mask).collect()))
    }

    /// Each game's action as JSON, or `None` if it is illegal.
    fn json_actions(&self, actions: PyReadonlyArray2<'_, i64>) -> PyResult<Vec<Option<String>>> {
        let choices = self.choices(&actions)?;
        let each = self.games.iter().zip(choices.chunks(choices.len() / self.games.len()));
        Ok(each.map(|(game, choices)| Some(game.action(choices)?.to_string())).collect())
    }

    fn __deepcopy__(&self, _memo: &Bound<'_, PyAny>) -> Self {
        self.clone()
    }
}

impl Batch {
    /// Each game is observed at once, while its state is still in the processor's cache.
    fn play(
        &mut self,
        choices: &[u32],
        observations: &mut Vec<f32>,
        finals: &mut Vec<f32>,
    ) -> Vec<Outcome> {
        let (count, features) = (self.games.len(), self.features);
        observations.resize(count * features, 0.0);
        let actions = choices.chunks(choices.len() / count);
        let each = self.games.iter_mut().zip(&mut self.ended).zip(actions).enumerate();
        each.map(|(index, ((game, ended), choices))| {
            let row = index * features..(index + 1) * features;
            let is_due = *ended && self.autoreset == Autoreset::NextStep;
            let outcome = if is_due { Outcome::default() } else { Outcome::of_step(game, choices) };
            let restarts_now = outcome.has_ended && self.autoreset == Autoreset::SameStep;
            if restarts_now {
                finals.resize(count * features, 0.0);
                game.observe(&mut finals[row.clone()]);
            }
            if is_due || restarts_now {
                game.reset(following(game.seed()));
            }
            *ended = outcome.has_ended && !restarts_now;
            game.observe(&mut observations[row]);
            outcome
        })
        .collect()
    }

    /// A number that is no option stays out of range, and so makes its action illegal.
    fn choices(&self, actions: &PyReadonlyArray2<'_, i64>) -> PyResult<Vec<u32>> {
        let actions = actions.as_array();
        if actions.dim() != (self.games.len(), self.games[0].options().len()) {
            return Err(value_error("there must be one whole action for each game"));
        }
        let actions = actions.as_standard_layout();
        let choices = actions.as_slice().unwrap_or_default().iter();
        Ok(choices.map(|&choice| choice.try_into().unwrap_or(u32::MAX)).collect())
    }

    fn table<'py, T: numpy::Element>(
        &self,
        py: Python<'py>,
        cells: Vec<T>,
    ) -> PyResult<Table<'py, T>> {
        let shape = [self.games.len(), cells.len() / self.games.len()];
        cells.into_pyarray(py).reshape(shape)
    }
}

impl Outcome {
    fn of_step(game: &mut Environment, choices: &[u32]) -> Self {
        let step = game.step(choices);
        let outcome = Self { reward: step.reward, is_illegal: !step.is_legal, ..Self::default() };
        if !step.done {
            return outcome;
        }
        Self {
            has_ended: true,
            seed: game.seed().get(),
            score: game.score(),
            profit: game.profit().unwrap_or(f64::NAN),
            success: game.is_success(),
            ..outcome
        }
    }
}

fn column<'py, T: numpy::Element>(
    py: Python<'py>,
    outcomes: &[Outcome],
    field: impl Fn(&Outcome) -> T,
) -> Row<'py, T> {
    PyArray1::from_iter(py, outcomes.iter().map(field))
}

/// The seed of the game after this one. It depends on nothing else, so a batch plays the same games
/// as single environments do.
fn following(seed: Seed) -> Seed {
    // SplitMix64's mixing function.
    let mut bits = seed.get().wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let offset = (bits ^ bits >> 31) % (Seed::MAX + 1 - FIRST_TRAINING_SEED);
    Seed::new(FIRST_TRAINING_SEED + offset).expect("it is within the range")
}
