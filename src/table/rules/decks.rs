//! Bringing decks to the table, and changing one version of a deck for another.

use std::sync::Arc;

use rand::RngExt;

use super::Transaction;
use crate::deck::{Deck, LazyDeck};
use crate::table::piles::{Carry, DeckSlot, Place};
use crate::table::state::InPlay;
use crate::table::{DeckRef, Depth, Event, Facing, PlaceName, Player, Refusal, Table, What, limits};

const RECENT_DECKS: usize = 25;

/// A draw pile, as reached through one deck's name.
pub struct Source {
    pub home: DeckSlot,
    /// The deck that was named: the pile's own, or a look-up deck that draws from it.
    pub named: Arc<Deck>,
    pub base: Arc<Deck>,
    /// Whether cards may come up reversed.
    pub reversals: bool,
}

impl Source {
    pub fn pile(&self) -> Place {
        Place::Draw(self.home)
    }

    pub fn name(&self) -> Option<PlaceName> {
        Some(PlaceName::Draw(self.named.name().to_owned()))
    }

    pub fn is_lookup(&self) -> bool {
        self.named.draws_from().is_some()
    }

    pub fn refills(&self) -> bool {
        self.named.draft().refill || self.base.draft().refill
    }
}

impl Transaction<'_> {
    /// Finds a deck's pile, which appears, shuffled, at its first use.
    pub fn bring(&mut self, deck: &DeckRef) -> Result<Source, Refusal> {
        let named = self.table.find_deck(deck, self.context.library)?;
        let newest = match named.draws_from() {
            Some(base) => self.table.find_deck(&DeckRef::Id(base), self.context.library)?,
            None => Arc::clone(&named),
        };
        self.table.follow_rename(&newest, self.context.library)?;
        let home = match self.table.home(newest.id(), Some(self.context.actor.id)) {
            Some(home) => home,
            None => self.add_deck(&newest, newest.draft().per_player.then(|| self.actor()))?,
        };
        self.table.recent.retain(|id| *id != named.id());
        self.table.recent.insert(0, named.id());
        self.table.recent.truncate(RECENT_DECKS);
        self.source_at(home, named)
    }

    /// Like [`Transaction::bring`], but an edited deck takes over first if none of its cards is out.
    pub fn bring_newest(&mut self, deck: &DeckRef) -> Result<Source, Refusal> {
        let source = self.bring(deck)?;
        if self.newer(source.home).is_some() && self.table.is_gathered(source.home) {
            self.renew(source.home)?;
            return self.source_at(source.home, source.named);
        }
        Ok(source)
    }

    /// Bringing a deck again puts its newest version in place of the one in play, once all its cards are back.
    pub fn bring_guest(&mut self, deck: &Arc<Deck>) -> Result<(), Refusal> {
        if let Some(mut lobby) = self.table.lobby.take_if(|lobby| !lobby.setup.own_decks.is_empty()) {
            let what = self.enter_with(&mut lobby, deck, true)?;
            self.table.lobby = Some(lobby);
            self.record(Event::new(what));
            return Ok(());
        }
        let name = || deck.name().to_owned();
        if !deck.has_cards_to_deal() {
            return Err(Refusal::NoCardsOfItsOwn(name()));
        }
        if self.context.library.get(deck.id()).is_some() {
            return Err(Refusal::DeckNameTaken(name()));
        }
        let old: Vec<_> =
            self.table.decks.iter().filter(|(_, it)| it.deck == deck.id()).map(|(home, _)| *home).collect();
        for home in old {
            if !self.table.is_gathered(home)
                || self.table.piles.cards(Place::Draw(home)).iter().any(|it| it.card().home != home)
            {
                return Err(Refusal::DeckInPlay(name()));
            }
            self.take_off(home);
        }
        let home = self.add_deck(deck, deck.draft().per_player.then(|| self.actor()))?;
        self.table.guests.push(deck.id());
        self.bring(&DeckRef::Id(deck.id()))?;
        self.record_at(What::Brought, Place::Draw(home));
        // Undo takes the deck away again.
        self.before = Some(self.original.clone());
        Ok(())
    }

    pub fn source_at(&self, home: DeckSlot, named: Arc<Deck>) -> Result<Source, Refusal> {
        let base = Arc::clone(self.table.deck(home).ok_or(Refusal::DeckGone)?);
        let named = if named.draws_from().is_some() { named } else { Arc::clone(&base) };
        let reversals = named.draft().reversals || base.draft().reversals;
        Ok(Source { home, named, base, reversals })
    }

    /// A draw pile under its own deck's name.
    pub fn source_of(&self, home: DeckSlot) -> Result<Source, Refusal> {
        self.source_at(home, self.table.deck(home).cloned().ok_or(Refusal::DeckGone)?)
    }

    pub fn add_deck(&mut self, deck: &Arc<Deck>, owner: Option<Player>) -> Result<DeckSlot, Refusal> {
        let free =
            (0..=u8::MAX).take(limits::DECKS).map(DeckSlot).find(|home| !self.table.decks.contains_key(home));
        let home = free
            .filter(|_| self.table.piles.total() + deck.size() <= limits::CARDS)
            .ok_or(Refusal::TooManyCards)?;
        let (order, step) = (deck.arrange(&mut self.rng), self.context.step);
        for table in [&mut self.table, self.before.get_or_insert_with(|| self.original.clone())] {
            table.follow_rename(deck, self.context.library)?;
            table.shelf.add(deck);
            table.decks.entry(home).or_insert_with(|| {
                table.piles.add_deck(home, deck.size(), &order, step);
                InPlay { deck: deck.id(), version: deck.version(), owner: owner.clone(), shuffled: 0 }
            });
        }
        Ok(home)
    }

    /// The library's version of a deck in play, if it differs and has cards of its own.
    pub fn newer(&self, home: DeckSlot) -> Option<LazyDeck> {
        self.table.newer(home, self.context.library).cloned()
    }

    /// Replaces a deck's cards, wherever they are, with a fresh pile of its newest version.
    pub fn renew(&mut self, home: DeckSlot) -> Result<(), Refusal> {
        let Some(deck) = self.newer(home) else { return Ok(()) };
        let (deck, step) = (deck.deck()?, self.context.step);
        self.table.piles.remove_deck(home, step);
        if self.table.piles.total() + deck.size() > limits::CARDS {
            return Err(Refusal::TooManyCards);
        }
        self.table.piles.add_deck(home, deck.size(), &deck.arrange(&mut self.rng), step);
        self.table.shelf.add(deck);
        self.table.decks.entry(home).and_modify(|in_play| in_play.version = deck.version());
        self.record_at(What::Renewed, Place::Draw(home));
        Ok(())
    }

    /// Takes a deck off the table. Its piles must hold no other deck's cards.
    pub fn retire(&mut self, home: DeckSlot) {
        self.record_at(What::Retired, Place::Draw(home));
        self.take_off(home);
    }

    pub fn take_off(&mut self, home: DeckSlot) {
        self.table.piles.remove_deck(home, self.context.step);
        self.table.piles.disown(home);
        for place in [Place::Draw(home), Place::Discards(home), Place::Removed(home)] {
            self.table.piles.close(place);
            self.table.spots.remove(&place);
        }
        if let Some(gone) = self.table.decks.remove(&home) {
            self.table.recent.retain(|id| *id != gone.deck);
            self.table.guests.retain(|id| *id != gone.deck);
            self.table.deals.retain(|dealt| dealt.home != home);
            self.table
                .seats
                .iter_mut()
                .filter(|seat| seat.deck == Some(gone.deck))
                .for_each(|seat| seat.deck = None);
        }
    }

    /// Plans for cards to leave a draw pile: through the look-up deck if there is one, and perhaps reversed.
    pub fn plan_draw(
        &mut self,
        source: &Source,
        positions: impl IntoIterator<Item = usize>,
        to: Place,
        face: Facing,
    ) -> Result<Vec<Carry>, Refusal> {
        let via = if source.is_lookup() { Some(self.lookup_number(&source.named)?) } else { None };
        if let Place::Hand(seat) = to
            && let Some(seat) = self.table.seat_mut(seat).filter(|_| face == Facing::Down)
        {
            seat.deck = Some(source.named.id());
        }
        let mut carries = self.plan(source.pile(), positions, Depth::Top, |_| (to, face));
        for carry in carries.iter_mut().filter(|carry| !matches!(carry.to, Place::Draw(_))) {
            carry.look.via = via;
            carry.look.reversed = source.reversals && self.rng.random();
        }
        Ok(carries)
    }

    /// A look-up deck's place in the table's list. A place that no card refers to is used again.
    fn lookup_number(&mut self, deck: &Arc<Deck>) -> Result<u8, Refusal> {
        let table = &mut self.table;
        table.shelf.add(deck);
        if let Some((number, _)) =
            (0..=u8::MAX).zip(&table.lookups).find(|(_, known)| **known == deck.version())
        {
            return Ok(number);
        }
        let used: Vec<u8> =
            table.piles.iter().flat_map(|(_, cards)| cards).filter_map(|it| it.look.via).collect();
        let number = (0..=u8::MAX).find(|number| !used.contains(number)).ok_or(Refusal::TooManyCards)?;
        match table.lookups.get_mut(usize::from(number)) {
            Some(unused) => *unused = deck.version(),
            None => table.lookups.push(deck.version()),
        }
        Ok(number)
    }
}

impl Table {
    pub(in crate::table) fn newer<'l>(
        &self,
        home: DeckSlot,
        library: &'l crate::deck::Library,
    ) -> Option<&'l LazyDeck> {
        let in_play = self.decks.get(&home).filter(|it| !self.guests.contains(&it.deck))?;
        library
            .get(in_play.deck)
            .filter(|deck| deck.version() != in_play.version && deck.draws_from().is_none())
    }

    /// Whether all of a deck's cards are in its draw pile, but for those that its recipe left out.
    pub(super) fn is_gathered(&self, home: DeckSlot) -> bool {
        self.piles.size(Place::Discards(home)) == 0
            && self.on_show(Place::Removed(home)).next().is_none()
            && self.out(home) == 0
    }
}
