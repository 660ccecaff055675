//! What the simulators' property tests share.

use proptest::prelude::*;

/// Mostly typical values, and sometimes an end of the allowed range.
pub fn mostly<T: Clone + std::fmt::Debug + 'static>(
    everyday: impl Strategy<Value = T> + 'static,
    [least, most]: [T; 2],
) -> impl Strategy<Value = T> {
    prop_oneof![12 => everyday, 1 => Just(least), 1 => Just(most)]
}
