//! Where piles lie on the felt. Each is given a spot when it appears and keeps it, whatever else comes and goes.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::piles::{Place, SeatId};
use super::{Cell, Table, is_default};
use crate::scene::Point;

/// Cells in a row of piles that nobody has placed.
const COLUMNS: u16 = 6;
/// Cells that are kept free for a fan.
const FAN: u16 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spot {
    pub at: Point,
    /// Somebody put the pile there.
    #[serde(default, skip_serializing_if = "is_default")]
    pub placed: bool,
}

impl From<Cell> for Spot {
    fn from(Cell { column, row }: Cell) -> Self {
        Self {
            at: Point { x: u16::from(column) * Point::CELL, y: u16::from(row) * Point::CELL },
            placed: true,
        }
    }
}

/// The room that a pile takes.
struct Taken {
    at: Point,
    width: u16,
    seat: Option<SeatId>,
}

impl Table {
    /// Every pile's spot: the one that it has, or else the first that is free.
    pub(super) fn laid_out(&self) -> BTreeMap<Place, Spot> {
        let piles = || self.places().filter(|place| !matches!(place, Place::Hand(_)));
        let kept = |place| {
            self.stack_at(place).and_then(|it| it.cell).map(Spot::from).or(self.spots.get(&place).copied())
        };
        let mut spots: BTreeMap<_, _> = piles().filter_map(|place| Some((place, kept(place)?))).collect();
        let mut new: Vec<_> = piles().filter(|place| !spots.contains_key(place)).collect();
        if new.is_empty() {
            return spots;
        }
        new.sort_by_key(|place| self.seat_of_pile(*place));
        let mut taken: Vec<_> = spots.iter().map(|(place, spot)| self.room(*place, spot.at)).collect();
        for place in new {
            let wanted = self.room(place, Point::default());
            let at =
                (0..u16::MAX / Point::CELL).find_map(|row| free_in_row(row * Point::CELL, &wanted, &taken));
            let at = at.unwrap_or_default();
            taken.push(Taken { at, ..wanted });
            spots.insert(place, Spot { at, placed: false });
        }
        spots
    }

    /// Has the piles that merely happen to lie at a spot find another.
    pub(super) fn make_room(&mut self, place: Place, at: Point) {
        let (wanted, mut spots) = (self.room(place, at), std::mem::take(&mut self.spots));
        spots.retain(|other, spot| spot.placed || !self.room(*other, spot.at).overlaps(&wanted));
        self.spots = spots;
    }

    /// The seat whose zone, or whose own copy of a deck, a pile is.
    pub(super) fn seat_of_pile(&self, place: Place) -> Option<SeatId> {
        self.owning_seat(place).or_else(|| self.seat_of(self.deck_owner(place)?))
    }

    fn room(&self, place: Place, at: Point) -> Taken {
        let cells = if self.stack_at(place).is_some_and(|stack| stack.fanned) { FAN } else { 1 };
        Taken { at, width: cells * Point::CELL, seat: self.seat_of_pile(place) }
    }
}

impl Taken {
    fn overlaps(&self, other: &Self) -> bool {
        let starts_within = |a: &Self, b: &Self| a.at.x < b.at.x.saturating_add(b.width);
        self.at.y.abs_diff(other.at.y) < Point::CELL
            && starts_within(self, other)
            && starts_within(other, self)
    }
}

/// A row holds one player's piles, or else shared ones.
fn free_in_row(y: u16, wanted: &Taken, taken: &[Taken]) -> Option<Point> {
    let row: Vec<_> = taken.iter().filter(|other| other.at.y.abs_diff(y) < Point::CELL).collect();
    if row.iter().any(|other| other.seat != wanted.seat) {
        return None;
    }
    let columns =
        (0..=COLUMNS - wanted.width / Point::CELL).map(|column| Point { x: column * Point::CELL, y });
    columns.into_iter().find(|at| row.iter().all(|other| !other.overlaps(&Taken { at: *at, ..*wanted })))
}
