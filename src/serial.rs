//! What serde's attributes call.

/// For leaving a field out where it has its default, so that a field which is added later changes nothing that is stored.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
