//! Values that a command's threads share.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// Locks a value, even if another thread panicked while it held the lock.
pub fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}
