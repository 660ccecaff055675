//! Where saved games are kept.

/// A key-value store for text, like a browser's `localStorage`.
pub trait Storage {
    fn keys(&self) -> Vec<String>;

    fn get(&self, key: &str) -> Option<String>;

    /// On failure, the key keeps its old value.
    fn set(&self, key: &str, text: &str) -> Result<(), WriteError>;

    fn remove(&self, key: &str);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WriteError {
    /// The browser allows this page no storage at all.
    Blocked,
    Full,
}
