//! Sorting short lists with little compiled code.
//!
//! Each use of the standard sort adds nearly a kilobyte to the page's first load, and collecting
//! into a `BTreeMap` sorts too. Long lists should still use the standard ones.

use std::collections::BTreeMap;

/// A stable insertion sort, from the smallest key to the largest.
pub fn sort_short<T, K: PartialOrd>(items: &mut [T], key: impl Fn(&T) -> K) {
    for end in 1..items.len() {
        let mut at = end;
        while at > 0 && key(&items[at - 1]) > key(&items[at]) {
            items.swap(at - 1, at);
            at -= 1;
        }
    }
}

pub fn short_map<K: Ord, V>(entries: impl IntoIterator<Item = (K, V)>) -> BTreeMap<K, V> {
    let mut map = BTreeMap::new();
    map.extend(entries);
    map
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_short_list_comes_out_as_from_the_standard_stable_sort() {
        for code in 0..4_u32.pow(5) {
            let mut ours: Vec<_> = (0..5).map(|place| (code >> (2 * place) & 3, place)).collect();
            let mut standard = ours.clone();
            super::sort_short(&mut ours, |item| item.0);
            standard.sort_by_key(|item| item.0);
            assert_eq!(ours, standard);
        }
    }
}
