//! What the shell needs of a simulator to show it.

use leptos::prelude::*;

use super::bot_games::BotGames;
use super::context::BoardContext;
use crate::agent::Playable;
use crate::sim::Seed;
use crate::web::browser::random::fresh_seed;
use crate::web::ui::chart::Unit;

pub trait Board: Playable {
    /// The drawing that the menu shows for this simulator. A new one goes in `pictures.svg`, beside this file.
    const PICTURE: &'static str;
    /// Whether `shell/tables.rs` loads this board by itself, and not in one part with the others.
    const HAS_OWN_PART: bool = false;
    /// The board's own CSS. It applies only while the board is on screen.
    const STYLE: &'static str = "";
    /// A few short tips for someone's first game.
    const GUIDE: &'static [&'static str];
    /// The figures that an assignment can hide, by their names in the glossary.
    const FIGURES: &'static [&'static str] = &[];

    /// The name of the button that plays the draft.
    const NEXT: &'static str = "Next day";
    /// The name of the button that starts the task again on another seed.
    const ANOTHER: &'static str = "New seed";
    /// Whether the controls build a draft action to play later. If not, each plays at once.
    const BUILDS_DRAFT: bool = true;
    /// Whether the draft stays as it is from one step to the next.
    const KEEPS_DRAFT: bool = false;
    /// Whether an action that is undone comes back as the draft, to be changed and played again.
    const REDRAFTS_UNDONE: bool = false;
    /// How the chart of rewards is labelled, and a named level to mark on it.
    const REWARD_UNIT: Unit = Unit::Share;
    const REWARD_MARK: Option<(&'static str, f64)> = None;

    /// The game's scene and its controls.
    fn board(board: BoardContext<Self>) -> AnyView;

    /// All that a player needs to know, in short sentences.
    fn rules(_view: &Self::View) -> Vec<&'static str> {
        Self::GUIDE.into()
    }

    /// A button of its own for the dock.
    fn dock_button(_board: BoardContext<Self>) -> AnyView {
        ().into_any()
    }

    /// Something that the player should know before the next step.
    fn warning(_view: &Self::View) -> Option<String> {
        None
    }

    /// Explains the result on the end screen.
    fn ending(view: &Self::View, bots: &BotGames<Self>) -> Ending;

    /// A seed for the next game of the same task.
    fn another_seed(_view: &Self::View, _bots: &BotGames<Self>) -> Seed {
        fresh_seed()
    }
}

/// A simulator's own part of the end screen.
pub struct Ending {
    /// Why the game was won or lost, unless the profit and its target say it all.
    pub reasons: Option<AnyView>,
    /// How the result came about.
    pub summary: AnyView,
    /// Whether the result is too weak for a trophy, even if it reaches the target.
    pub is_weak: bool,
}
