//! Deals again whatever one viewer cannot see.
//!
//! What may be seen is worked out here from where cards lie and what was asked for. It uses neither the
//! events nor the views, since those are what is being tested.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::SliceRandom;

use crate::ids::{Person, UserId};
use crate::table::piles::{CardId, Home, Mark, Place, Placed};
use crate::table::places::Meant;
use crate::table::state::Purpose;
use crate::table::*;

impl super::Game {
    /// A table that the viewer cannot tell from the game's, either now or after the action.
    pub fn redealt(&self, viewer: UserId, actor: &Person, action: &Action, rng: &mut dyn Rng) -> Table {
        let (before, outcome) = (&self.table, self.try_on(&self.table, actor, action));
        let mut known = visible(before, viewer);
        known.extend(self.asked_for(viewer, actor, action));
        if let Ok(Applied { table: after, .. }) = &outcome {
            known.extend(visible(after, viewer));
            // A card that is turned up and put down is seen as it lands, even if the next one covers it.
            let lands_face_up = |(place, placed): &(Place, Placed)| {
                let is_private = after.private_spread(*place).is_some();
                let lay_face_up = all(before).any(|(_, it)| it.card() == placed.card() && it.look.face_up);
                let stayed = before.piles.cards(*place).iter().any(|it| it.card() == placed.card());
                placed.look.face_up && !is_private && !lay_face_up && !stayed
            };
            known.extend(all(after).filter(lands_face_up).map(|(_, placed)| placed.card()));
        }
        // Backs differ between decks, so cards change places only with others of their own.
        let mut hidden: BTreeMap<Home, Vec<(Place, usize)>> = BTreeMap::new();
        for (place, cards) in before.piles.iter() {
            for (position, placed) in cards.iter().enumerate().filter(|(_, it)| !known.contains(&it.card())) {
                hidden.entry(placed.card().home).or_default().push((place, position));
            }
        }
        let mut table = before.clone();
        // A recipe orders cards by what they are, so after its shuffle no two tables need look alike.
        let shuffles = matches!(
            action,
            Action::Shuffle { .. } | Action::ShufflePlayed { .. } | Action::DealAgain(_) | Action::Refill
        );
        hidden.retain(|home, _| !(shuffles && before.deck(*home).unwrap().has_recipe()));
        hidden.values().for_each(|positions| table.piles.redeal(positions, rng));
        if !matches!(action, Action::PickWinner { .. }) {
            swap_anonymous_authors(&mut table, rng);
        }
        table
    }

    /// The cards that an action shows by its nature, although they end up hidden.
    fn asked_for(&self, viewer: UserId, actor: &Person, action: &Action) -> Vec<CardId> {
        let table = &self.table;
        let cards = |place: Option<Place>| {
            place.map_or(&[][..], |place| table.piles.cards(place)).iter().map(Placed::card)
        };
        let hand = table.seat_of(&actor.into()).map(Place::Hand);
        let pile = |deck| {
            let base = self.library.get(deck).and_then(|deck| deck.draws_from()).unwrap_or(deck);
            table.home(base, Some(actor.id))
        };
        let place = |place: &PlaceRef| match place {
            PlaceRef::Typed(typed) => match table.find_place(typed, actor.id, &self.library).ok()? {
                Meant::Place(place) => Some(place),
                Meant::OwnHand => hand,
                Meant::OfDeck(deck, of) => pile(deck).map(of),
            },
            _ => None,
        };
        let most = |count: &Count| if let Count::Exactly(count) = count { *count } else { usize::MAX };
        let called = |name: &str| -> Vec<_> {
            let is_called =
                |card: CardView| card.printed().name == name || name == "3C" && card.printed().name == "S3";
            all(table)
                .filter(|(_, placed)| is_called(table.face_of(placed).unwrap()))
                .map(|(_, it)| it.card())
                .collect()
        };
        match action {
            Action::Peek { from, count } if actor.id == viewer => {
                cards(place(from)).rev().take(most(count)).collect()
            }
            Action::Draw(Draw { card: Some(name), .. }) => called(name),
            Action::Move(Move { card: Some(name), .. })
            | Action::Return { card: name, .. }
            | Action::FromHand { cards: Picked::Named(name), .. } => {
                // Which card somebody else names depends on their hand. The viewer's own choice gets no such leave.
                let searches =
                    matches!(action, Action::Move(it) if matches!(place(&it.from[0]), Some(Place::Draw(_))));
                let theirs = visible(table, actor.id).into_iter().filter(|_| actor.id != viewer);
                theirs.chain(called(name).into_iter().filter(|_| searches)).collect()
            }
            Action::Draw(Draw { deck: DeckRef::Id(deck), to: DrawTo::Show, count, side, .. }) => {
                let mut pile: Vec<_> = cards(pile(*deck).map(Place::Draw)).collect();
                if *side == Side::Top {
                    pile.reverse();
                }
                pile.into_iter().take(most(count)).collect()
            }
            Action::FromHand {
                cards: Picked::At { positions, .. },
                act: HandAct::Show | HandAct::Discard(Face::Up),
            } => positions.iter().filter_map(|position| cards(hand).nth((*position).into())).collect(),
            // Sorting a squared stack brings its highest card to the top.
            Action::Stack { stack, change: StackChange::Sort } => {
                let is_face_up =
                    |place: &Place| table.piles.cards(*place).iter().all(|placed| placed.look.face_up);
                cards(place(stack).filter(is_face_up)).collect()
            }
            _ => Vec::new(),
        }
    }
}

fn all(table: &Table) -> impl Iterator<Item = (Place, Placed)> {
    table.piles.iter().flat_map(|(place, cards)| cards.iter().map(move |placed| (place, *placed)))
}

fn visible(table: &Table, viewer: UserId) -> BTreeSet<CardId> {
    let is_visible = |(place, placed): &(Place, Placed)| match *place {
        Place::Draw(_) => false,
        Place::Hand(seat) | Place::Passing(seat) if table.player(seat).unwrap().user == Some(viewer) => true,
        Place::Stack(id) => {
            let stack = table.stack(id).unwrap();
            let is_uncovered = match &stack.purpose {
                Purpose::Spread(spread) if spread.private => spread.reader.user == Some(viewer),
                _ => stack.fanned || table.piles.cards(*place).last() == Some(placed),
            };
            placed.look.face_up && is_uncovered
        }
        _ => placed.look.face_up,
    };
    all(table).filter(is_visible).map(|(_, placed)| placed.card()).collect()
}

fn swap_anonymous_authors(table: &mut Table, rng: &mut dyn Rng) {
    let stacks: Vec<_> = table.places().filter(|place| table.has_anonymous_plays(*place)).collect();
    for stack in stacks {
        let cards = table.piles.rearrange(stack, table.piles.changed(stack));
        let author =
            |placed: &Placed| if let Mark::Anonymous(seat) = placed.look.mark { Some(seat) } else { None };
        let authors: Vec<_> = cards.iter().filter_map(author).collect::<BTreeSet<_>>().into_iter().collect();
        let mut others = authors.clone();
        others.shuffle(rng);
        for placed in cards {
            if let Some(seat) = author(placed) {
                placed.look.mark = Mark::Anonymous(others[authors.binary_search(&seat).unwrap()]);
            }
        }
    }
}
