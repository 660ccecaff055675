//! What all the simulators of one server share.

use std::sync::Arc;

use tokio::sync::{Semaphore, watch};

use super::lanes::Lanes;
use super::settings::Settings;

pub struct Server {
    pub settings: Settings,
    pub lanes: Lanes,
    /// One permit for each socket that may still be opened.
    pub slots: Semaphore,
    /// Signals shutdown. Each connection holds a receiver, so the server can wait for all to end.
    pub stopping: watch::Sender<()>,
}

impl Server {
    pub fn new(settings: Settings) -> Arc<Self> {
        Arc::new(Self {
            lanes: Lanes::new(),
            slots: Semaphore::new(settings.max_sockets),
            stopping: watch::Sender::new(()),
            settings,
        })
    }
}
