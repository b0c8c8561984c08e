//! A game, as a list of games tells of it.

use std::ops::RangeInclusive;

use crate::deck::Color;
use crate::scene::{Face, Markup};

#[derive(Clone, Debug, PartialEq)]
pub struct About {
    /// Results are stored under it, so it never changes.
    pub key: String,
    pub name: String,
    pub blurb: String,
    /// Where there is only one size, computers fill the seats that are empty at the start.
    pub seats: RangeInclusive<usize>,
    /// Roughly how long a match takes.
    pub minutes: u32,
    pub color: Color,
    /// A few of its cards, by which it is known in a list.
    pub cover: Vec<Face>,
    /// The rules on one screen.
    pub rules: Markup,
    /// Whether computers can play it.
    pub has_computers: bool,
}

impl About {
    pub(super) fn fills_its_seats(&self) -> bool {
        self.has_computers && self.seats.start() == self.seats.end()
    }

    /// Such as "2–10 players · 15 min".
    pub fn size(&self) -> String {
        let players = match (*self.seats.start(), *self.seats.end()) {
            (1, 1) => "1 player".to_owned(),
            (least, most) if least == most => format!("{least} players"),
            (least, most) => format!("{least}–{most} players"),
        };
        format!("{players} · {} min", self.minutes)
    }
}
