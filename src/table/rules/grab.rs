//! Which cards of a place an action means.

use rand::seq::SliceRandom;

use super::Transaction;
use super::transaction::Amount;
use crate::table::piles::Place;
use crate::table::refusal::Search;
use crate::table::right::Right;
use crate::table::{CardView, Count, Grab, Refusal, Which};

pub struct Grabbed {
    /// In the order in which they land, so that the top one stays on top. Empty after a search in vain.
    pub positions: Vec<usize>,
    pub amount: Amount,
}

impl Transaction<'_> {
    /// The place that cards are grabbed from, provided that it is as the actor saw it.
    pub fn source_as_seen(&mut self, grab: &Grab) -> Result<Place, Refusal> {
        let from = self.source(&grab.from)?;
        let step = self.table.piles.changed(from);
        if grab.seen.is_some_and(|seen| seen != step) { Err(Refusal::Changed { step }) } else { Ok(from) }
    }

    pub fn grab(&mut self, from: Place, which: &Which) -> Result<Grabbed, Refusal> {
        let size = self.table.piles.size(from);
        if size == 0 {
            return Err(Refusal::Empty(self.table.name_of(from).to_string()));
        }
        let (mut positions, count): (Vec<_>, _) = match which {
            Which::Top(count) => ((0..size).rev().collect(), *count),
            Which::At(positions) => {
                (self.checked(from, positions.iter().rev().copied().map(usize::from))?, Count::All)
            }
            Which::Named(typed, count) => (self.named(from, typed)?, *count),
            Which::Random(count) => {
                let mut positions: Vec<_> = (0..size).collect();
                positions.shuffle(self.rng);
                (positions, *count)
            }
        };
        let amount = self.roll(count);
        positions.truncate(amount.of(positions.len()));
        positions.reverse();
        self.guard_hidden(from, &positions)?;
        Ok(Grabbed { positions, amount })
    }

    /// Positions that came from outside: at least one, each once, and all in the place.
    pub fn checked(
        &self,
        place: Place,
        positions: impl Iterator<Item = usize>,
    ) -> Result<Vec<usize>, Refusal> {
        let mut is_free = vec![true; self.table.piles.size(place)];
        let stale = || Refusal::Changed { step: self.table.piles.changed(place) };
        let take =
            |at: usize| is_free.get_mut(at).is_some_and(std::mem::take).then_some(at).ok_or_else(stale);
        let positions = positions.map(take).collect::<Result<Vec<_>, _>>()?;
        if positions.is_empty() { Err(Refusal::Gone) } else { Ok(positions) }
    }

    /// Moving a non-player's cards is taking them, and digging out face-down discards is a search.
    fn guard_hidden(&self, from: Place, positions: &[usize]) -> Result<(), Refusal> {
        let cards = self.table.piles.cards(from);
        let takes_hidden =
            positions.iter().filter_map(|at| cards.get(*at)).any(|placed| !placed.look.face_up);
        match from {
            Place::Hand(seat) if self.table.seat_of(&self.actor()) != Some(seat) => {
                self.require(Right::TakeFromAHand)
            }
            Place::Discards(_) | Place::Removed(_) if takes_hidden => self.require(Right::Search),
            _ => Ok(()),
        }
    }

    /// The copies of a named card, top first.
    fn named(&mut self, from: Place, typed: &str) -> Result<Vec<usize>, Refusal> {
        if let Place::Draw(home) = from {
            return self.search(&self.source_of(home)?, typed);
        }
        let (visible, name) = (self.table.visible_to(self.context.actor.id, from), self.table.name_of(from));
        if visible.is_empty() {
            return Err(Refusal::NotOnShow(name.to_string()));
        }
        let (cards, among) = (self.faces(from, visible.iter().copied()), format!(" on show in {name}"));
        let search = Search { kind: "card", typed, among: &among, next: "Use /table show to see the cards." };
        let found = cards.get(search.among_cards(&cards)?).map(|card| card.handle());
        let copies = visible.into_iter().zip(&cards).filter(|(_, card)| Some(card.handle()) == found);
        Ok(copies.map(|(position, _)| position).collect())
    }

    pub fn faces(&self, place: Place, positions: impl IntoIterator<Item = usize>) -> Vec<CardView> {
        let cards = self.table.piles.cards(place);
        positions.into_iter().filter_map(|position| self.table.face_of(cards.get(position)?)).collect()
    }
}
