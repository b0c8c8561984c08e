//! The order that a player has dragged their hand into. It goes by faces, so it outlasts draws, plays and undo, and it
//! is kept with their session, so nobody else learns of it.

use super::faces::FaceId;
use crate::scene::{Hand, Held};
use crate::service::Failure;

/// What to keep, for the positions in the order wanted.
pub fn remember(hand: Option<&Hand>, positions: &[u16], mark: u64) -> Result<Vec<u8>, Failure> {
    let hand = hand.filter(|hand| hand.mark == mark);
    let hand = hand.ok_or_else(|| Failure::declined("Your hand has changed. Put it in order again."))?;
    if hand.cards.iter().any(|held| held.side.face().is_none()) {
        return Err(Failure::declined(
            "Cards that you cannot see keep their places, since the others speak of them by those.",
        ));
    }
    let at = |position: &u16| hand.cards.iter().find(|held| held.position == *position);
    Ok(positions.iter().take(hand.cards.len()).filter_map(at).filter_map(bytes).flatten().collect())
}

/// Cards that have come since go last.
pub fn arrange(hand: &mut Hand, remembered: &[u8]) {
    if remembered.is_empty() {
        return;
    }
    let mut places: Vec<_> = remembered.as_chunks().0.iter().copied().map(Some).collect();
    hand.cards.sort_by_cached_key(|held| {
        let face = bytes(held);
        let place = places.iter().position(|place| place.is_some() && *place == face);
        place.and_then(|place| places.get_mut(place)?.take().and(Some(place))).unwrap_or(usize::MAX)
    });
}

fn bytes(held: &Held) -> Option<[u8; 8]> {
    Some(FaceId::of(held.side.face()?).0.to_be_bytes())
}
