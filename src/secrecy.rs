//! A wrapper that keeps what one user may see from reaching anybody else.
//!
//! A [`Private`] can be mapped into a message, but only [`Private::reveal_to`] opens it, and only for its own user. What must
//! hold: that is called by the code that sends to that user alone, and by no other. `tests/it/project/layers.rs` lists the callers.

use crate::ids::UserId;

/// Something for one user's eyes.
///
/// It can be turned into other private things, such as a message, but only the code that talks to
/// Discord opens it, and only for its viewer.
pub struct Private<T> {
    viewer: UserId,
    secret: T,
}

impl<T> Private<T> {
    pub fn new(viewer: UserId, secret: T) -> Self {
        Self { viewer, secret }
    }

    pub fn map<U>(self, change: impl FnOnce(T) -> U) -> Private<U> {
        Private { viewer: self.viewer, secret: change(self.secret) }
    }

    /// Adds another secret, provided that it is the same viewer's.
    pub fn and<U>(self, other: Private<U>) -> Private<(T, Option<U>)> {
        let other = other.reveal_to(self.viewer);
        self.map(|secret| (secret, other))
    }

    pub fn reveal_to(self, user: UserId) -> Option<T> {
        (user == self.viewer).then_some(self.secret)
    }
}
