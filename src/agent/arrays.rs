//! A simulator in numbers, for agents that learn: a view as floats, and an action as a few choices.

use super::Playable;
use crate::sim::View;

/// The layout is part of a released task, since a trained policy depends on it.
pub trait Encodable: Playable {
    /// One amount for each product, such as its usual day's sales, in which its stock and orders are
    /// counted all game.
    fn units(_opening: &Self::View) -> Vec<f64> {
        vec![]
    }

    /// Every game of a task gives the same features in the same order. Most lie between −1 and 5.
    fn encode(view: &Self::View, units: &[f64], out: &mut impl Features);

    /// What a game's rewards have added up to: the profit over its target where there is one.
    fn result(view: &Self::View) -> f64 {
        view.status().score
    }

    /// How many options each part of an action has. Option 0 of every part is to do nothing.
    fn options(opening: &Self::View) -> Vec<u32>;

    /// `choices` has one option for each part. `None` if the action is known to be illegal.
    fn decode(view: &Self::View, units: &[f64], choices: &[u32]) -> Option<Self::Action>;

    /// Whether an option of one part is legal, if the other parts do nothing.
    fn allows(_view: &Self::View, _part: usize, _option: u32) -> bool {
        true
    }
}

/// Takes an observation, feature by feature.
pub trait Features {
    /// Features that belong to no list.
    fn put<const N: usize>(&mut self, features: [(&'static str, f64); N]) {
        self.put_item("", 0, features);
    }

    /// The features of one product, or one bin.
    fn put_item<const N: usize>(
        &mut self,
        list: &'static str,
        index: usize,
        features: [(&'static str, f64); N],
    );
}

/// Days are counted in weeks, which keeps them near 1.
pub fn weeks(days: impl Into<f64>) -> f64 {
    days.into() * (1.0 / 7.0)
}
