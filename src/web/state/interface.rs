//! What is open on the page: a screen, a panel, a dialog and a notice.

use leptos::prelude::*;

use crate::agent::Agent;
use crate::web::browser::{location, storage};
use crate::web::logic::interface::{DialogKind, Notice, Panel, Screen, TeachPage};
use crate::web::ui::theme::Theme;

/// The name under which a tab keeps [`Interface::player_name`].
const PLAYER_NAME: &str = "player";

#[derive(Clone, Copy)]
pub struct Interface {
    screen: RwSignal<Screen>,
    panel: RwSignal<Panel>,
    dialog: RwSignal<Option<DialogKind>>,
    notice: RwSignal<Option<Notice>>,
    agent_asked_for: RwSignal<Option<Agent>>,
    logs_asked_for: RwSignal<Vec<String>>,
    player_name: RwSignal<String>,
    pub(super) theme: Theme,
}

impl Interface {
    pub(super) fn new(theme: Theme) -> Self {
        Self {
            screen: RwSignal::new(Screen::Game),
            panel: RwSignal::new(Panel::Controls),
            dialog: RwSignal::new(None),
            notice: RwSignal::new(None),
            agent_asked_for: RwSignal::new(None),
            logs_asked_for: RwSignal::new(vec![]),
            player_name: RwSignal::new(storage::tab_value(PLAYER_NAME).unwrap_or_default()),
            theme,
        }
    }

    pub fn screen(self) -> Screen {
        self.screen.get()
    }

    pub fn shows_game(self) -> bool {
        *self.screen.read() == Screen::Game
    }

    pub fn show_screen(self, screen: Screen) {
        if *self.screen.read_untracked() != screen {
            storage::set_tab_value(Screen::KEPT, screen.name());
            self.screen.set(screen);
        }
    }

    /// The browser's Back button then returns to the game.
    pub fn teach(self, page: TeachPage) {
        location::add_step();
        self.close_dialog();
        self.dismiss_notice();
        self.show_screen(Screen::Teach(page));
    }

    pub fn panel(self) -> Panel {
        self.panel.get()
    }

    /// Reads the panel without subscribing to it.
    pub fn peek_panel(self) -> Panel {
        self.panel.get_untracked()
    }

    pub fn show_panel(self, panel: Panel) {
        self.panel.set(panel);
    }

    pub fn dialog(self) -> Option<DialogKind> {
        self.dialog.get()
    }

    /// It takes the place of any other dialog.
    pub fn open_dialog(self, dialog: DialogKind) {
        self.dialog.set(Some(dialog));
    }

    pub fn close_dialog(self) {
        self.dialog.set(None);
    }

    pub fn notice(self) -> Option<Notice> {
        self.notice.get()
    }

    pub fn notify(self, notice: Notice) {
        self.notice.set(Some(notice));
    }

    pub fn fail(self, message: String) {
        self.notify(Notice::Failure(message));
    }

    pub fn dismiss_notice(self) {
        self.notice.set(None);
    }

    /// The agent that the address asks to watch.
    pub fn agent_asked_for(self) -> Option<Agent> {
        self.agent_asked_for.get()
    }

    pub(super) fn ask_for_agent(self, agent: Option<Agent>) {
        self.agent_asked_for.set(agent);
    }

    /// The addresses of the logs that the page's address asks to play.
    pub fn logs_asked_for(self) -> Vec<String> {
        self.logs_asked_for.get()
    }

    pub(super) fn ask_for_logs(self, addresses: Vec<String>) {
        self.logs_asked_for.set(addresses);
    }

    /// The name to hand results in under.
    pub fn player_name(self) -> String {
        self.player_name.get()
    }

    /// Only this tab keeps the name, because the computer may be shared.
    pub fn set_player_name(self, name: String) {
        storage::set_tab_value(PLAYER_NAME, &name);
        self.player_name.set(name);
    }
}
