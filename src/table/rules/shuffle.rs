//! Shuffling a deck, when asked to and by itself.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::Transaction;
use super::decks::Source;
use crate::deck::{DeckId, LazyDeck};
use crate::table::piles::{DeckSlot, Place, Placed};
use crate::table::right::Right;
use crate::table::{CardView, DeckRef, Depth, Event, Facing, Gather, Refusal, Remedy, Table, What};

impl Transaction<'_> {
    pub fn shuffle(&mut self, deck: &DeckRef, what: Gather, seen: Option<u64>) -> Result<(), Refusal> {
        let source = self.bring(deck)?;
        seen.map_or(Ok(()), |seen| self.check_offer(source.home, what, seen))?;
        self.announce_shuffle(&source, what);
        self.gather(source.home, what)?;
        let (library, id) = (self.context.library, source.base.id());
        let is_gone =
            library.get(id).is_none_or(|deck| deck.draws_from().is_some()) && library.faulty(id).is_none();
        let is_a_guest = self.table.guests.contains(&source.base.id());
        if is_gone && !is_a_guest && what != Gather::Remaining && self.table.is_gathered(source.home) {
            self.table.piles.disown(source.home);
            self.send_strangers_home(source.home, Gather::Fresh);
            self.retire(source.home);
            return Ok(());
        }
        self.mix(source.home, what)
    }

    pub fn put_away(&mut self, deck: &DeckRef, seen: u64) -> Result<(), Refusal> {
        let home = self.bring(deck)?.home;
        self.check_offer(home, Gather::Fresh, seen)?;
        self.record_at(What::PutAway, Place::Draw(home));
        self.gather(home, Gather::Fresh)?;
        self.take_off(home);
        Ok(())
    }

    /// Shuffles what has been played back in with the discards, so that a game can go on with its hands.
    pub fn shuffle_played(&mut self, deck: DeckId, seen: u64) -> Result<(), Refusal> {
        let source = self.bring(&DeckRef::Id(deck))?;
        self.check_offer(source.home, Gather::Discards, seen)?;
        let (stack, positions) = self.table.spent_plays(source.home).ok_or(Refusal::Gone)?;
        // It may not even be the stack that was offered.
        let step = self.table.piles.changed(stack);
        if step > seen {
            return Err(Refusal::Changed { step });
        }
        let mut event = self.event_at(What::ShuffledPlayed, stack);
        (event.facts.to, event.facts.count) = (source.name(), positions.len());
        self.record(event);
        if self.table.piles.size(Place::Discards(source.home)) > 0 {
            self.announce_shuffle(&source, Gather::Discards);
        }
        let carries = self.plan(stack, positions, Depth::Top, |_| (source.pile(), Facing::Down));
        self.transfer(stack, &carries);
        self.reshuffle(source, Gather::Discards).map(drop)
    }

    /// A button that was offered at step `seen` must not shuffle a second time, or take back cards that have been played since.
    fn check_offer(&self, home: DeckSlot, what: Gather, seen: u64) -> Result<(), Refusal> {
        let table = &self.table;
        let shuffled = table.decks.get(&home).map(|deck| deck.shuffled);
        let deals = table.deals.iter().filter(|dealt| dealt.home == home).map(|dealt| dealt.step);
        let in_play = table.piles.iter().filter(|(place, cards)| {
            !matches!(place, Place::Draw(_) | Place::Discards(_))
                && cards.iter().any(|it| it.card().home == home)
        });
        let in_play = in_play.map(|(place, _)| table.piles.changed(place));
        // Unless a card calls for it, it was offered because the pile was too short.
        let is_for_a_short_pile =
            what == Gather::Discards && table.shuffle_caller(Place::Discards(home)).is_none();
        let pile = is_for_a_short_pile.then(|| table.piles.changed(Place::Draw(home)));
        match deals.chain(in_play).filter(|_| what >= Gather::Everything).chain(shuffled).chain(pile).max() {
            Some(step) if step > seen => Err(Refusal::Changed { step }),
            _ => Ok(()),
        }
    }

    /// Says that a pile is too short, and which is the gentlest shuffle that would help.
    pub fn too_few(&self, source: &Source, needed: usize) -> Refusal {
        let (deck, name) = (source.named.id(), source.named.name().to_owned());
        // The action is refused, so what counts is the table as it was.
        let table = self.before.as_ref().unwrap_or(self.original);
        let left = table.piles.size(source.pile());
        let discarded = table.piles.size(Place::Discards(source.home));
        let remedy = match table.spent_plays(source.home) {
            _ if discarded > 0 && left + discarded >= needed => Remedy::Discards,
            Some((stack, played)) if left + discarded + played.len() >= needed => {
                Remedy::Played(table.name_of(stack).to_string())
            }
            _ if table.hands_holding(source.home).next().is_some() => Remedy::Hands,
            _ => Remedy::Everything,
        };
        Refusal::TooFewCards { deck, name, needed, left, remedy, step: self.original.step }
    }

    pub fn announce_shuffle(&mut self, source: &Source, what: Gather) {
        let shares = |deck: &&LazyDeck| {
            deck.id() != source.named.id() && deck.draws_from().unwrap_or(deck.id()) == source.base.id()
        };
        // Those who play with Standard itself need not hear of every look-up deck that could draw from it.
        let matters = |deck: &&LazyDeck| source.is_lookup() || self.table.recent.contains(&deck.id());
        let also = self
            .context
            .library
            .decks()
            .filter(shares)
            .filter(matters)
            .map(|deck| deck.name().to_owned())
            .collect();
        let mut event = Event::new(What::Shuffled { what, also });
        event.facts.from = source.name();
        self.record(event);
    }

    /// Gathers and mixes a deck's cards, and returns its source, which may be of a newer version now.
    pub fn reshuffle(&mut self, source: Source, what: Gather) -> Result<Source, Refusal> {
        self.gather(source.home, what)?;
        self.mix(source.home, what)?;
        self.source_at(source.home, source.named)
    }

    /// Shuffles the discards in beneath a pile that has fewer cards than are needed.
    pub fn refill(&mut self, source: Source, needed: usize) -> Result<Source, Refusal> {
        let (left, discards) = (self.table.piles.size(source.pile()), Place::Discards(source.home));
        if left >= needed || self.table.piles.size(discards) == 0 {
            return Ok(source);
        }
        let mut event = Event::new(What::Refilled);
        event.facts.from = source.name();
        self.record(event);
        if left == 0 {
            return self.reshuffle(source, Gather::Discards);
        }
        self.mark_shuffled(source.home);
        self.send_strangers_home(source.home, Gather::Discards);
        let mut positions: Vec<_> = (0..self.table.piles.size(discards)).collect();
        positions.shuffle(self.rng);
        let carries = self.plan(discards, positions, Depth::Bottom, |_| (source.pile(), Facing::Down));
        self.transfer(discards, &carries);
        Ok(source)
    }

    /// Shuffles the discards back if one of them calls for it.
    pub fn shuffle_if_called_for(&mut self, source: Source) -> Result<Source, Refusal> {
        let Some(card) = self.table.shuffle_caller(Place::Discards(source.home)) else { return Ok(source) };
        let mut event = Event::new(What::CalledForShuffle);
        event.facts.from = source.name();
        event.open.push(&card);
        self.record(event);
        self.reshuffle(source, Gather::Discards)
    }

    fn gather(&mut self, home: DeckSlot, what: Gather) -> Result<(), Refusal> {
        let holds_cards = self.table.seated().any(|seat| self.table.held(seat.id) > 0);
        if what >= Gather::Everything && holds_cards && self.table.out(home) > 0 {
            self.require(Right::RecallHands)?;
        }
        if what >= Gather::Discards {
            self.mark_shuffled(home);
        }
        if what == Gather::Fresh {
            self.table.piles.disown(home);
        }
        self.send_strangers_home(home, what);
        let reached = |place: &Place| match *place {
            Place::Draw(pile) if pile == home => false,
            Place::Discards(pile) if pile == home => what >= Gather::Discards,
            Place::Removed(pile) if pile == home => what == Gather::Fresh,
            _ => what >= Gather::Everything,
        };
        let places: Vec<_> = self.table.piles.iter().map(|(place, _)| place).filter(reached).collect();
        for place in places {
            let is_its = |it: &Placed| it.card().home == home || it.belongs() == home;
            self.move_where(place, |placed| is_its(placed).then_some(Place::Draw(home)));
        }
        Ok(())
    }

    fn mark_shuffled(&mut self, home: DeckSlot) {
        self.table.decks.entry(home).and_modify(|deck| deck.shuffled = self.context.step);
    }

    /// Other decks' cards among those that a shuffle gathers go to their own discards. Those that were put
    /// into the draw pile stay until everything is gathered, and those that joined a player's deck until it
    /// starts afresh.
    fn send_strangers_home(&mut self, home: DeckSlot, what: Gather) {
        let piles = [
            (Place::Discards(home), Gather::Discards),
            (Place::Draw(home), Gather::Everything),
            (Place::Removed(home), Gather::Fresh),
        ];
        for (place, _) in piles.into_iter().filter(|(_, least)| what >= *least) {
            self.move_where(place, |placed| {
                Some(placed.belongs()).filter(|its| *its != home).map(Place::Discards)
            });
        }
    }

    fn move_where(&mut self, from: Place, route: impl Fn(&Placed) -> Option<Place>) {
        let cards = self.table.piles.cards(from).iter().enumerate();
        let positions = cards.filter(|(_, placed)| route(placed).is_some()).map(|(position, _)| position);
        let carries = self
            .plan(from, positions, Depth::Top, |placed| (route(placed).unwrap_or(from), placed.look.face()));
        self.transfer(from, &carries);
    }

    /// Puts a draw pile in a new order. A full shuffle lets an edited deck take over, and follows the recipe
    /// anew; any other keeps the recipe's order among the cards that are there.
    fn mix(&mut self, home: DeckSlot, what: Gather) -> Result<(), Refusal> {
        let (pile, step) = (Place::Draw(home), self.context.step);
        let is_full = what != Gather::Remaining && self.table.out(home) == 0;
        if is_full && self.table.is_gathered(home) {
            self.renew(home)?;
        }
        let deck = self.table.deck(home).cloned().ok_or(Refusal::DeckGone)?;
        if !deck.has_recipe() {
            self.table.piles.shuffle(pile, step, self.rng);
            return Ok(());
        }
        let is_own = |placed: &Placed| placed.card().home == home;
        let there =
            self.table.piles.cards(pile).iter().filter(|it| is_own(it)).map(|it| it.card().copy).collect();
        let order =
            if is_full { deck.arrange(&mut self.rng) } else { deck.arrange_among(there, &mut self.rng) };
        let mut heights = vec![None; deck.size()];
        for (height, copy) in order.iter().enumerate() {
            heights.get_mut(usize::from(*copy)).into_iter().for_each(|slot| *slot = Some(height));
        }
        let height = |placed: &Placed| {
            heights.get(usize::from(placed.card().copy)).copied().flatten().filter(|_| is_own(placed))
        };
        if is_full {
            self.move_where(Place::Removed(home), |it| {
                (!it.look.face_up && height(it).is_some()).then_some(pile)
            });
            self.move_where(pile, |it| (is_own(it) && height(it).is_none()).then_some(Place::Removed(home)));
        }
        self.table.piles.shuffle(pile, step, self.rng);
        self.table.piles.sort(pile, step, |placed| {
            height(placed).unwrap_or_else(|| self.rng.random_range(0..=order.len()))
        });
        Ok(())
    }
}

impl Table {
    /// The stack last played to, and a deck's face-up cards beneath its top one, if there are any.
    fn spent_plays(&self, home: DeckSlot) -> Option<(Place, Vec<usize>)> {
        let stack = self.playing.map(Place::Stack).filter(|stack| !self.has_anonymous_plays(*stack))?;
        let beneath = self.piles.cards(stack).split_last()?.1.iter().enumerate();
        let spent = beneath.filter(|(_, placed)| placed.card().home == home && placed.look.face_up);
        let positions: Vec<_> = spent.map(|(position, _)| position).collect();
        (!positions.is_empty()).then_some((stack, positions))
    }

    /// A card on show in a place that calls for a shuffle.
    pub(in crate::table) fn shuffle_caller(&self, place: Place) -> Option<CardView> {
        let can_call = self.shelf.decks().iter().any(|deck| deck.calls_for_shuffles());
        let mut shown =
            self.on_show(place).take_while(|_| can_call).filter_map(|(_, placed)| self.face_of(placed));
        shown.find(CardView::calls_for_a_shuffle)
    }
}
