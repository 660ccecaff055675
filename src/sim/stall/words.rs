//! The stall in sentences.

use super::{Diary, Make, Stall};
use crate::sim::Words;
use crate::sim::wording::count;

impl Words for Stall {
    const SUBJECT: &'static str = "Lemonade stall";
    const ABOUT: &'static str = "Make lemonade for a demand that you must learn.";

    fn goal(diary: &Diary) -> String {
        format!("Earn {} in {}.", diary.target(), count(diary.length, "day"))
    }

    fn describe(_: &Diary, action: &Make) -> String {
        format!("Make {}", count(action.cups, "cup"))
    }

    fn recap(diary: &Diary) -> String {
        let wanted = diary.days.last().map_or(0, |day| day.wanted);
        format!("People wanted {}.", count(wanted, "cup"))
    }
}
