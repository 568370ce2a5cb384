//! Short lists used as sets and maps. Unlike hashed ones, they keep the order that determinism needs.

pub(crate) fn set_member<T: PartialEq>(set: &mut Vec<T>, item: T, present: bool) {
    set.retain(|listed| *listed != item);
    if present {
        set.push(item);
    }
}

/// The entry goes last, so the map is in order of change.
pub(crate) fn set_entry<K: PartialEq, V>(map: &mut Vec<(K, V)>, key: K, value: V) {
    map.retain(|(listed, _)| *listed != key);
    map.push((key, value));
}

pub(crate) fn entry<'a, K: PartialEq, V>(map: &'a [(K, V)], key: &K) -> Option<&'a V> {
    map.iter().find(|(listed, _)| listed == key).map(|(_, value)| value)
}
