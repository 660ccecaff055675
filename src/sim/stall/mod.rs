//! A lemonade stall whose popularity is hidden. It exists only in tests.
//!
//! It is the smallest complete simulator, so it is also the one to copy when you add another.

mod wire;
mod words;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Fingerprint, GameOver, GameStatus, Money, Purpose, Seed, Simulator, Task, View};

/// The number of people who pass the stall each day.
pub const PASSERS_BY: u32 = 8;
/// The possible chances that a passer-by wants a cup. Each is equally likely.
const POPULARITIES: [f64; 3] = [0.2, 0.5, 0.8];
/// In dollars per cup.
pub const COST: u32 = 1;
pub const PRICE: u32 = 3;

/// The whole state. Its fields are private, so other modules get only the view.
#[derive(Clone, Debug)]
pub struct Stall {
    popularity: f64,
    diary: Diary,
}

/// What the player knows.
#[derive(Clone, Debug, PartialEq)]
pub struct Diary {
    pub length: u32,
    pub days: Vec<Day>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Day {
    pub made: u32,
    pub wanted: u32,
}

/// How many cups to make this morning. Those that are not sold are thrown away.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Make {
    pub cups: u32,
}

#[derive(Debug, thiserror::Error)]
pub enum Refusal {
    #[error(transparent)]
    GameOver(#[from] GameOver),
    #[error("The jug holds at most {PASSERS_BY} cups")]
    TooMany,
}

impl Simulator for Stall {
    /// The number of days.
    type Config = u32;
    type View = Diary;
    type Action = Make;
    type Refusal = Refusal;

    const NAME: &'static str = "stall";
    const TASKS: &'static [Task<u32>] = &[
        Task::new(Self::NAME, ("stall/fair", 1, "The fair"), 42, 7, "Learn the demand.", 7),
        Task::new(Self::NAME, ("stall/fair@2", 2, "The long fair"), 42, 9, "Learn the demand.", 9),
    ];

    fn reset(length: &u32, seed: Seed) -> Self {
        Self::sample(&Diary { length: *length, days: vec![] }, seed)
    }

    fn view(&self) -> &Diary {
        &self.diary
    }

    fn sample(diary: &Diary, seed: Seed) -> Self {
        let weights = POPULARITIES.map(|popularity| diary.likelihood(popularity));
        let mut rest = seed.stream(Purpose::Opening, 0).unit() * weights.iter().sum::<f64>();
        let is_drawn = |weight: &f64| {
            rest -= weight;
            rest < 0.0
        };
        let index = weights.iter().position(is_drawn).unwrap_or(0);
        Self { popularity: POPULARITIES[index], diary: diary.clone() }
    }

    fn step(&mut self, action: &Make, seed: Seed) -> Result<f64, Refusal> {
        if self.diary.is_over() {
            return Err(GameOver.into());
        }
        if action.cups > PASSERS_BY {
            return Err(Refusal::TooMany);
        }
        let mut stream = seed.stream(Purpose::Customers, self.diary.current_step());
        let wanted = (0..PASSERS_BY).map(|_| u32::from(stream.unit() < self.popularity)).sum();
        let day = Day { made: action.cups, wanted };
        self.diary.days.push(day);
        Ok(day.profit() as f64)
    }

    fn fingerprint(&self, hash: &mut Fingerprint) {
        hash.whole(self.popularity.to_bits());
        for day in &self.diary.days {
            hash.whole(day.made);
            hash.whole(day.wanted);
        }
    }
}

impl View for Diary {
    fn current_step(&self) -> u32 {
        self.days.len() as u32
    }

    fn is_over(&self) -> bool {
        self.current_step() >= self.length
    }

    fn status(&self) -> GameStatus {
        let (profit, target) = (Money::whole(self.profit()), self.target());
        let score = (profit.dollars() / target.dollars()).clamp(0.0, 1.0);
        GameStatus {
            success: profit >= target,
            profit: Some(profit),
            profit_target: Some(target),
            ..GameStatus::scored(self.current_step(), self.length, score)
        }
    }
}

impl Diary {
    pub fn profit(&self) -> i64 {
        self.days.iter().map(Day::profit).sum()
    }

    pub fn target(&self) -> Money {
        Money::whole(i64::from(self.length))
    }

    /// How well a popularity explains the demand so far.
    fn likelihood(&self, popularity: f64) -> f64 {
        let wanted: u32 = self.days.iter().map(|day| day.wanted).sum();
        let passed = PASSERS_BY * self.current_step() - wanted;
        libm::pow(popularity, wanted.into()) * libm::pow(1.0 - popularity, passed.into())
    }
}

impl Day {
    fn profit(&self) -> i64 {
        i64::from(PRICE * self.made.min(self.wanted)) - i64::from(COST * self.made)
    }
}
