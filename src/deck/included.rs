//! Gathers the cards that a deck takes from others.

use std::collections::{HashMap, HashSet};

use super::fault::quoted;
use super::include::spot;
use super::limits::MAX_INCLUDED_BYTES;
use super::select::id_key;
use super::{Card, Deck, Fault, Include, check};

/// The cards that a deck's includes bring, gathered block by block.
#[derive(Default)]
pub(super) struct Included {
    pub(super) cards: Vec<Card>,
    /// For each card, the block that brought it.
    pub(super) blocks: Vec<usize>,
    by_id: HashMap<String, usize>,
    size: usize,
}

impl Included {
    /// Adds what block number `block` takes from `source`, and counts the memory for it in `copied`.
    pub(super) fn add(
        &mut self,
        block: usize,
        include: &Include,
        source: &Deck,
        copied: &mut usize,
    ) -> Result<(), Fault> {
        for (card, copies) in picks(block, include, source)? {
            let copies = copies.saturating_mul(include.copies);
            self.size = self.size.saturating_add(copies as usize);
            check::size(self.size, self.cards.len(), spot(block, "copies"))?;
            *copied += size_of::<Card>() + card.texts().map(String::len).sum::<usize>();
            *copied += card.image.as_ref().map_or(0, |image| image.as_written().len());
            if *copied > MAX_INCLUDED_BYTES {
                return Err(spot(block, "deck").fault(
                    format!(
                        "the decks here include more than {} MiB of cards in all",
                        MAX_INCLUDED_BYTES >> 20
                    ),
                    "Include fewer cards, or delete a deck that includes many.",
                ));
            }
            self.push(block, Card { copies, ..card.clone() })?;
        }
        Ok(())
    }

    /// A card that arrives twice under one id becomes one card with the copies of both.
    fn push(&mut self, block: usize, mut card: Card) -> Result<(), Fault> {
        if !card.id.is_empty() {
            let index = *self.by_id.entry(id_key(&card.id)).or_insert(self.cards.len());
            if let Some(earlier) = self.cards.get_mut(index) {
                let more = std::mem::replace(&mut card.copies, earlier.copies);
                if *earlier != card {
                    return Err(check::repeated_id(earlier, &card, spot(block, "deck")));
                }
                earlier.copies += more;
                return Ok(());
            }
        }
        self.cards.push(card);
        self.blocks.push(block);
        Ok(())
    }

    pub(super) fn with_id(&self, id: &str) -> Option<&Card> {
        self.cards.get(*self.by_id.get(&id_key(id))?)
    }
}

fn picks<'a>(block: usize, include: &Include, source: &'a Deck) -> Result<Vec<(&'a Card, u32)>, Fault> {
    if include.cards.is_empty() {
        return Ok(source.cards().iter().map(|card| (card, card.copies)).collect());
    }
    let spot = spot(block, "cards");
    let mut picked = HashSet::new();
    let pick = |(name, copies): &(String, u32)| {
        let indexes = source.card_index().named(name, source.draft(), spot)?;
        if !picked.insert(indexes.first()) {
            let cause = format!("the card {} is listed twice", quoted(name));
            return Err(spot.fault(cause, "List it once, with the number of copies that you want."));
        }
        let mut found = indexes.iter().filter_map(|at| source.cards().get(*at));
        match found.next() {
            Some(first) if found.all(|other| other == first) => Ok((first, *copies)),
            _ => Err(spot.fault(
                format!("{} has several cards called {}", quoted(source.name()), quoted(name)),
                "Give the one you mean an id in that deck, and write the id here.",
            )),
        }
    };
    include.cards.iter().map(pick).collect()
}
