//! Deals again whatever one viewer cannot see.
//!
//! What may be seen is worked out here from where cards lie and what was asked for. It uses neither the
//! events nor the views, since those are what is being tested.

use std::collections::{BTreeMap, BTreeSet};

use rand::Rng;
use rand::seq::SliceRandom;

use crate::ids::{Person, UserId};
use crate::table::naming::Meant;
use crate::table::piles::{CardId, DeckSlot, Look, Mark, Place, Placed, SeatId};
use crate::table::state::Purpose;
use crate::table::*;

impl super::Game {
    /// A table that the viewer cannot tell from the game's, either now or after the action.
    pub fn redealt(&self, viewer: UserId, actor: &Person, action: &Action, rng: &mut dyn Rng) -> Table {
        let (before, outcome) = (&self.table, self.try_on(&self.table, actor, action));
        let mut known = visible(before, viewer);
        known.extend(self.asked_for(viewer, actor, action));
        let moments =
            self.part_way(actor, action).into_iter().chain(outcome.ok().map(|applied| applied.table));
        let mut earlier = before.clone();
        for after in moments {
            known.extend(visible(&after, viewer));
            // A card that is turned up and put down is seen as it lands, even if the next one covers it.
            let lands_face_up = |(place, placed): &(Place, Placed)| {
                let is_private = after.private_spread(*place).is_some();
                let lay_face_up = all(&earlier).any(|(_, it)| it.card() == placed.card() && it.look.face_up);
                let stayed = earlier.piles.cards(*place).iter().any(|it| it.card() == placed.card());
                placed.look.face_up && !is_private && !lay_face_up && !stayed
            };
            known.extend(all(&after).filter(lands_face_up).map(|(_, placed)| placed.card()));
            earlier = after;
        }
        // Backs differ between decks, so cards change places only with others of their own.
        let mut hidden: BTreeMap<DeckSlot, Vec<(Place, usize)>> = BTreeMap::new();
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
        if !matches!(action, Action::PickWinner { .. }) && self.label(action) != Some("Award") {
            swap_anonymous_authors(&mut table, rng);
        }
        table
    }

    fn label(&self, action: &Action) -> Option<&str> {
        let Action::Press { press, .. } = action else { return None };
        Some(&self.table.session.as_ref()?.setup.buttons[usize::from(press.button)].label)
    }

    /// The table after the first move of a button, whose later ones may hide what that showed.
    fn part_way(&self, actor: &Person, action: &Action) -> Option<Table> {
        let Action::Press { press, cards } = action else { return None };
        let mut table = self.table.clone();
        table.session.as_mut()?.setup.buttons[usize::from(press.button)].steps.truncate(1);
        let offered = table.view(Some(actor.id)).setup?.buttons.into_iter().flat_map(|button| button.choices);
        let press = offered.map(|(_, it)| it).find(|it| ButtonPress { mark: it.mark, ..*press } == *it)?;
        Some(self.try_on(&table, actor, &Action::Press { press, cards: cards.clone() }).ok()?.table)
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
        let theirs = || visible(table, actor.id).into_iter().filter(|_| actor.id != viewer);
        match action {
            Action::Peek { from, count } if actor.id == viewer => {
                cards(place(from)).rev().take(most(count)).collect()
            }
            Action::Show { cards: grab, to } if to.user == Some(viewer) => match &grab.cards {
                Which::Top(count) => cards(place(&grab.from)).rev().take(most(count)).collect(),
                _ => cards(place(&grab.from)).collect(),
            },
            Action::Press { press, .. } if self.label(action) == Some("Show") => {
                let is_for_viewer =
                    table.seat_of_user(viewer).map(|it| table.key_of(Place::Hand(it.id))) == press.place;
                cards(place(&PlaceRef::Typed("Vault".into())).filter(|_| is_for_viewer)).collect()
            }
            Action::Show { cards: Grab { cards: Which::Named(..), .. }, .. }
            | Action::Adjust { cards: Grab { cards: Which::Named(..), .. }, .. } => theirs().collect(),
            Action::FromHand { cards: Picked::Random, act: HandAct::Show | HandAct::Discard(Facing::Up) } => {
                cards(hand).collect()
            }
            Action::Draw(Draw { card: Some(name), .. }) => called(name),
            // Like any search, it tells where the cards that it is after are not.
            Action::Draw(Draw { sieve: Sieve { only: Some(suit), .. }, .. })
            | Action::Spread { sieve: Sieve { only: Some(suit), .. }, .. } => all(table)
                .filter(|(_, it)| table.face_of(it).unwrap().printed().suit == *suit)
                .map(|(_, it)| it.card())
                .collect(),
            // Which card somebody else names depends on their hand. The viewer's own choice gets no such leave.
            Action::Return { .. } | Action::FromHand { cards: Picked::Named(_), .. } => theirs().collect(),
            Action::Move(Move { from, .. }) if let Which::Named(name, _) = &from[0].cards => {
                let searches = matches!(place(&from[0].from), Some(Place::Draw(_)));
                theirs().chain(called(name).into_iter().filter(|_| searches)).collect()
            }
            Action::Draw(Draw { deck: DeckRef::Id(deck), to: DrawTo::Show, count, side, .. }) => {
                let mut pile: Vec<_> = cards(pile(*deck).map(Place::Draw)).collect();
                if *side == PileEnd::Top {
                    pile.reverse();
                }
                pile.into_iter().take(most(count)).collect()
            }
            Action::FromHand {
                cards: Picked::At { positions, .. },
                act: HandAct::Show | HandAct::Discard(Facing::Up),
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
    let is_let_in = |seen_by, owner: Option<SeatId>| {
        let is_owner = owner.is_some_and(|seat| table.player(seat).unwrap().user == Some(viewer));
        match seen_by {
            SeenBy::Everyone | SeenBy::Nobody => false,
            SeenBy::Owner => is_owner,
            SeenBy::Others => !is_owner && table.seated().any(|seat| seat.player.user == Some(viewer)),
            SeenBy::Host => is_owner || table.host.as_ref().is_some_and(|host| host.id == viewer),
        }
    };
    let hands = table.hands.filter(|it| *it != SeenBy::Everyone).unwrap_or(SeenBy::Owner);
    let is_visible = |(place, placed): &(Place, Placed)| match *place {
        Place::Draw(_) => false,
        Place::Hand(seat) | Place::Passing(seat) if is_let_in(hands, Some(seat)) => true,
        Place::Stack(id) if table.stack(id).is_some_and(|it| is_let_in(it.seen_by, it.owner)) => true,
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
        let author = |look: &Look| if let Mark::Anonymous(seat) = look.mark { Some(seat) } else { None };
        let authors = table.piles.cards(stack).iter().filter_map(|placed| author(&placed.look));
        let authors: Vec<_> = authors.collect::<BTreeSet<_>>().into_iter().collect();
        let mut others = authors.clone();
        others.shuffle(rng);
        for look in table.piles.looks(stack, table.piles.changed(stack)) {
            if let Some(seat) = author(look) {
                look.mark = Mark::Anonymous(others[authors.binary_search(&seat).unwrap()]);
            }
        }
    }
}
