//! Dragging cards as a way of pressing a set-up's button.

use super::{Aim, Choice};
use crate::deck::setup::{Amount, Op, Site, Split, Transfer, Whom};
use crate::ids::UserId;
use crate::table::piles::Place;
use crate::table::press::ButtonPress;
use crate::table::session::Session;
use crate::table::{Count, Grab, Move, Picked, PlaceRef, Table, Which};

impl Table {
    /// The press of a button whose first move is just this one, so that the rest of the button follows too.
    pub(in crate::table) fn as_press(
        &self,
        user: UserId,
        order: &Move,
    ) -> Option<(ButtonPress, Option<Picked>)> {
        let (session, [Grab { from, cards, seen }]) = (self.session.as_ref()?, &order.from[..]) else {
            return None;
        };
        let me = self.seat_of_user(user)?.id;
        let find = |place: &PlaceRef| match place {
            PlaceRef::Key(key) => self.place_by_key(*key).ok().map(Some),
            PlaceRef::Hand => Some(Some(Place::Hand(me))),
            PlaceRef::NewStack | PlaceRef::NewStackAt(_) => Some(None),
            _ => None,
        };
        let (from, to) = (find(from)??, find(&order.to)?);
        let (size, changed) = (self.piles.size(from), self.piles.changed(from));
        let positions: Vec<usize> = match cards {
            _ if seen.is_some_and(|seen| seen != changed) => return None,
            Which::Top(Count::Exactly(count)) => (size.checked_sub(*count)?..size).collect(),
            Which::Top(Count::All) => (0..size).collect(),
            Which::At(positions) => positions.iter().copied().map(usize::from).collect(),
            _ => return None,
        };
        let is_the_top = |count| positions.len() == count && positions.iter().all(|at| at + count >= size);
        let offered = session.view(self, Some(user)).buttons;
        offered.iter().flat_map(|view| view.choices.iter().map(move |choice| (view, choice))).find_map(
            |(view, (choice, press))| {
                let button = session.setup.buttons.get(usize::from(press.button))?;
                let step =
                    session.applying(self, &button.steps).next().filter(|step| step.whom == Whom::Me)?;
                let Op::Move(it) = &step.op else { return None };
                let chosen = press.place.and_then(|key| self.place_by_key(key).ok());
                let aim = Aim { me: Some(me), chosen, selected: None };
                let is_its_cards = match (view.from_hand, choice, it.amount) {
                    (Some(span), ..) => {
                        it.from == Site::Selected && from == Place::Hand(me) && span.contains(positions.len())
                    }
                    (_, Some(Choice::Card { lying, .. }), _) => {
                        it.from == Site::Selected && chosen == Some(from) && positions == [lying.position]
                    }
                    _ if session.place(self, it.from, aim.me, &aim) != Some(from) => false,
                    (.., Amount::Exactly(count)) => is_the_top(count.into()),
                    (.., amount) => amount == Amount::All && is_the_top(size),
                };
                let picked = || {
                    Some(Picked::At {
                        positions: positions
                            .iter()
                            .map(|at| u8::try_from(*at).ok())
                            .collect::<Option<_>>()?,
                        seen: changed,
                    })
                };
                let cards = if view.from_hand.is_some() { Some(picked()?) } else { None };
                (is_its_cards && session.leads_to(self, it, to, &aim))
                    .then_some((ButtonPress { anyway: false, ..*press }, cards))
            },
        )
    }
}

impl Session {
    /// `to` is none for the open felt.
    fn leads_to(&self, table: &Table, transfer: &Transfer, to: Option<Place>, aim: &Aim) -> bool {
        let split = |plan| self.setup.stack(plan).and_then(|plan| plan.split);
        match (transfer.to, to) {
            (Site::Stack(plan), None) => split(plan).is_some(),
            (Site::Stack(plan), Some(to)) if split(plan).is_some() => {
                split(plan) != Some(Split::Play) && self.stacks_of(table, plan).any(|stack| stack == to)
            }
            (site, to) => to.is_some() && self.place(table, site, aim.me, aim) == to,
        }
    }
}
