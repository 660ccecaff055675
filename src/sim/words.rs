//! The text that a simulator shows to people.

use super::Simulator;

pub trait Words: Simulator {
    /// What the simulator is called.
    const SUBJECT: &'static str;
    /// One sentence that says what it is.
    const ABOUT: &'static str;
    /// What [`GameStatus::profit`](super::GameStatus::profit) is called.
    const PROFIT_NAME: &'static str = "Profit";

    /// The scenario's own name, if it has one.
    fn title(_view: &Self::View) -> Option<&str> {
        None
    }

    /// What the player is trying to do, in one line. The server sends it to clients, so it must
    /// never change.
    fn goal(view: &Self::View) -> String;

    /// The goal exactly as it is tested, where [`Words::goal`] leaves something out.
    fn goal_as_tested(view: &Self::View) -> String {
        Self::goal(view)
    }

    /// An action that is about to be taken, as a short command: "Order 12 Milk".
    fn describe(view: &Self::View, action: &Self::Action) -> String;

    /// What happened in the latest step.
    fn recap(view: &Self::View) -> String;
}

/// One thing that a task's goal requires, and how the player did on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Condition {
    pub demand: String,
    pub outcome: String,
    pub is_met: bool,
}
