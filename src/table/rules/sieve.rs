//! Drawing from a part of a deck, such as the major arcana.

use rand::seq::SliceRandom;

use super::Transaction;
use super::decks::Source;
use crate::deck::{Card, names};
use crate::table::refusal::Search;
use crate::table::right::Right;
use crate::table::{Refusal, What};

impl Transaction<'_> {
    /// The positions of a draw pile's cards of one sort, in a random order, so that the rest stay as well mixed
    /// as they were. With fewer than `least` it is none, and the table is told, as of any search.
    pub fn sift(
        &mut self,
        source: &Source,
        typed: &str,
        least: usize,
    ) -> Result<Option<Vec<usize>>, Refusal> {
        self.require(Right::Search)?;
        let mut known: Vec<_> = source.base.cards().iter().flat_map(sorts).collect();
        known.sort_unstable();
        known.dedup();
        let folded: Vec<_> = known.into_iter().map(|sort| (names::fold(sort), sort)).collect();
        let among = format!(" in {}", source.named.name());
        let next = "Use a suit, a kind or a tag that its cards have.";
        let found = names::find(typed, folded.iter().map(|(folded, sort)| (folded.as_str(), *sort)));
        let sort = Search { kind: "sort of card", typed, among: &among, next }
            .settle(found, |it| (*it).to_owned())?;

        let is_wanted = |copy| {
            let card = source.base.index_of_copy(copy).and_then(|index| source.base.card(index));
            card.is_some_and(|card| sorts(card).any(|it| it == sort))
        };
        let pile = self.table.piles.cards(source.pile()).iter().map(|placed| placed.card()).enumerate();
        let mut positions: Vec<_> = pile
            .filter(|(_, card)| card.home == source.home && is_wanted(card.copy))
            .map(|(at, _)| at)
            .collect();
        if positions.len() < least {
            let mut event = self.event_at(What::TooFewOf(sort.to_owned()), source.pile());
            event.facts.count = least;
            self.record(event);
            return Ok(None);
        }
        self.search =
            Some(self.event_at(What::Searched { card: sort.to_owned(), hitch: None }, source.pile()));
        positions.shuffle(self.rng);
        Ok(Some(positions))
    }
}

/// A subtitle such as "Major Arcana · IV" counts up to its dot.
fn sorts(card: &Card) -> impl Iterator<Item = &str> {
    let subtitle = card.subtitle.split('·').next().map(str::trim);
    let named = [&card.suit, &card.kind].into_iter().chain(&card.tags).map(String::as_str);
    named.chain(subtitle).filter(|sort| !sort.is_empty())
}
