//! The numbers by which a match knows its cards, zones and viewers.

/// A place among a kit's cards.
pub type CardId = u16;
/// A place among a kit's zones.
pub type ZoneId = u16;
/// A set of viewers: a bit for each seat, and the last for onlookers.
pub type Eyes = u16;

pub const EVERYONE: Eyes = Eyes::MAX;

pub fn eye(viewer: Option<u8>) -> Eyes {
    1 << viewer.map_or(15, |seat| seat.min(14))
}
