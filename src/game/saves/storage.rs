//! Where saved games are kept.

/// Text under keys, as a browser keeps it.
pub trait Storage {
    fn keys(&self) -> Vec<String>;

    fn get(&self, key: &str) -> Option<String>;

    /// A failure leaves what the key held before.
    fn set(&self, key: &str, text: &str) -> Result<(), WriteError>;

    fn remove(&self, key: &str);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// The browser allows this page no storage at all.
    Blocked,
    Full,
}
