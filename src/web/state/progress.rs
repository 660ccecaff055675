//! How far the player has come in the lessons. Each lesson has a record of its own, and every
//! change reads it afresh, so that two tabs lose nothing of each other's.

use serde_json::{Value, json};

use crate::sim::grocery::Topic;
use crate::web::browser::storage;

const FORMAT: u32 = 1;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Progress {
    /// The most that a finished game has earned.
    pub stars: Option<usize>,
    /// The option that was last chosen for the opening question.
    pub answer: Option<usize>,
}

fn setting_name(topic: Topic) -> String {
    format!("lesson/{}", topic.name())
}

impl Progress {
    pub fn of(topic: Topic) -> Self {
        let text = storage::setting(&setting_name(topic));
        let record: Value = text.and_then(|text| text.parse().ok()).unwrap_or_default();
        let number = |name: &str| record[name].as_u64().map(|number| number as usize);
        Self { stars: number("stars"), answer: number("answer") }
    }

    pub fn keep_answer(topic: Topic, answer: usize) {
        Self { answer: Some(answer), ..Self::of(topic) }.store(topic);
    }

    pub fn keep_stars(topic: Topic, stars: usize) {
        let before = Self::of(topic);
        Self { stars: before.stars.max(Some(stars)), ..before }.store(topic);
    }

    pub fn has_finished_any() -> bool {
        Topic::ALL.into_iter().any(|topic| Self::of(topic).stars.is_some())
    }

    fn store(self, topic: Topic) {
        let record = json!({"format": FORMAT, "stars": self.stars, "answer": self.answer});
        storage::set_setting(&setting_name(topic), &record.to_string());
    }
}
