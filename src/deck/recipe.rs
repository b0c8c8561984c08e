//! Recipes: how a full shuffle builds the draw pile out of sections and placed cards.

mod plan;

use std::ops::Range;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt};

use super::{Draft, Fault};

/// A recipe worked out in copy numbers, and known to succeed whatever the dice say.
#[derive(Debug)]
pub(super) struct Recipe {
    /// Top first.
    parts: Vec<Part>,
    /// Narrowest first, so that a wide range cannot take the only room of a narrow one.
    placed: Vec<Placed>,
}

#[derive(Debug)]
struct Part {
    /// The copies that may be kept, in their unshuffled order.
    copies: Vec<u16>,
    /// Places in `copies` that are left to chance, and how many of them are dropped.
    optional: Vec<usize>,
    dropped: usize,
    in_order: bool,
}

#[derive(Debug)]
struct Placed {
    copies: Vec<u16>,
    depths: Range<usize>,
}

impl Recipe {
    /// The recipe of a flattened draft, if it has one.
    pub(super) fn new(draft: &Draft) -> Result<Option<Self>, Vec<Fault>> {
        if draft.sections.is_empty() && draft.place.is_empty() {
            return Ok(None);
        }
        plan::recipe(draft).map(Some)
    }

    pub(super) fn size(&self) -> usize {
        let placed: usize = self.placed.iter().map(|placed| placed.copies.len()).sum();
        placed + self.parts.iter().map(Part::size).sum::<usize>()
    }

    /// Copy numbers, with the top card last.
    pub(super) fn arrange(&self, rng: &mut impl Rng) -> Vec<u16> {
        let mut pile = vec![None; self.size()];
        for placed in &self.placed {
            let range = pile.get_mut(placed.depths.clone()).unwrap_or_default();
            let mut free: Vec<_> = range.iter_mut().filter(|slot| slot.is_none()).collect();
            free.shuffle(rng);
            free.into_iter().zip(&placed.copies).for_each(|(slot, copy)| *slot = Some(*copy));
        }
        let others = self.parts.iter().flat_map(|part| part.arrange(rng));
        pile.iter_mut().filter(|slot| slot.is_none()).zip(others).for_each(|(slot, copy)| *slot = Some(copy));
        pile.into_iter().rev().flatten().collect()
    }

    /// Like [`Recipe::arrange`] for a pile that was partly drawn: only those copies, and none left out.
    /// A placed card keeps its distance from the bottom, as far as the pile reaches.
    pub(super) fn arrange_among(&self, is_there: impl Fn(u16) -> bool, rng: &mut impl Rng) -> Vec<u16> {
        let mut pile = Vec::new();
        for part in self.parts.iter().rev() {
            let mut copies: Vec<_> =
                part.copies.iter().rev().copied().filter(|copy| is_there(*copy)).collect();
            if !part.in_order {
                copies.shuffle(rng);
            }
            pile.append(&mut copies);
        }
        for placed in &self.placed {
            let lowest = self.size().saturating_sub(placed.depths.end);
            let highest = self.size().saturating_sub(placed.depths.start + 1).max(lowest);
            for copy in placed.copies.iter().copied().filter(|copy| is_there(*copy)) {
                pile.insert(rng.random_range(lowest.min(pile.len())..=highest.min(pile.len())), copy);
            }
        }
        pile
    }
}

impl Part {
    fn size(&self) -> usize {
        self.copies.len() - self.dropped
    }

    /// Copy numbers, with the top card first.
    fn arrange(&self, rng: &mut impl Rng) -> Vec<u16> {
        let mut kept: Vec<_> = self.copies.iter().copied().map(Some).collect();
        for &at in self.optional.sample(rng, self.dropped) {
            if let Some(slot) = kept.get_mut(at) {
                *slot = None;
            }
        }
        let mut kept: Vec<_> = kept.into_iter().flatten().collect();
        if !self.in_order {
            kept.shuffle(rng);
        }
        kept
    }
}
