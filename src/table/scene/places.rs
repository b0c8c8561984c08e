//! The table's piles, seats and hands, as a scene has them.

use std::collections::BTreeMap;

use super::SceneBuilder;

use crate::scene::{Card, Hand, Held, Pile, PileId, PileKind, Score, Seat, Side};
use crate::table::{Lying, PileView, PlaceName, SeatView, Seen};
use crate::text::plain;

const MOST_TOTALS: usize = 2;

/// Not yet escaped.
pub fn pile_name(pile: &PileView) -> String {
    pile.owner.as_ref().map_or_else(|| pile.name.to_string(), |owner| format!("{} ({owner})", pile.name))
}

/// A pile as it lies, with nothing on offer.
fn pile(view: &PileView) -> Pile {
    let (kind, deck) = match &view.name {
        PlaceName::Draw(deck) => (PileKind::Draw, Some(plain(deck))),
        PlaceName::Discards(deck) => (PileKind::Discards, Some(plain(deck))),
        _ => (PileKind::Stack, None),
    };
    Pile {
        id: PileId(view.key.0),
        // A seat's own piles are named with it wherever they are drawn.
        name: plain(&if view.seat.is_some() { view.name.to_string() } else { pile_name(view) }),
        kind,
        deck,
        seat: view.seat,
        count: view.size,
        fanned: view.fanned,
        at: view.at,
        closed: !view.may_take,
        cell: view.cell.map(|cell| cell.to_string()),
        cards: view.lying.iter().map(card).collect(),
        mark: view.changed,
        ..Pile::default()
    }
}

fn card(lying: &Lying) -> Card {
    Card {
        caption: lying.slot.as_ref().map(|slot| &slot.name).or(lying.played_by.as_ref()).map(|it| plain(it)),
        sideways: lying.sideways || lying.slot.as_ref().is_some_and(|slot| slot.sideways),
        cell: lying.slot.as_ref().map(|slot| (slot.column, slot.row)),
        counters: lying.counters.into(),
        ..side(&lying.seen).into()
    }
}

fn side(seen: &Seen) -> Side {
    match seen {
        Seen::Up(card) => Side::Front(card.face()),
        Seen::Down(back) => Side::Back(back.clone()),
    }
}

impl SceneBuilder<'_> {
    pub(super) fn piles(self) -> Vec<Pile> {
        let table = self.table;
        let pile = |view: &PileView| Pile {
            matters: self.matters(view),
            warning: self.warning(view),
            offers: if self.viewer.is_some() { self.pile_offers(view) } else { Vec::new() },
            ..pile(view)
        };
        // A set-up may deal a deck out to the last card, and never use its piles again.
        let is_spent = |view: &PileView| {
            let of_its_deck =
                |other: &&PileView| deck_of(other) == deck_of(view) && other.owner == view.owner;
            table.setup.is_some()
                && deck_of(view).is_some()
                && table.piles.iter().filter(of_its_deck).all(|it| it.size == 0)
        };
        table.piles.iter().filter(|view| !is_spent(view)).map(pile).collect()
    }

    /// Whether a card is played to it or taken from it on an ordinary turn.
    fn matters(self, pile: &PileView) -> bool {
        let table = self.table;
        if let Some(setup) = &table.setup {
            let is_discards = table.discards.is_some_and(|discards| discards.0 == pile.key);
            return setup.beside_hand.contains(&pile.key) || is_discards && pile.seat.is_none();
        }
        let is_own = pile.seat.is_some() && pile.seat == self.own_seat() && pile.name.is_stack();
        let is_in_use = [table.playing, table.discards].iter().flatten().any(|reach| reach.0 == pile.key);
        (is_in_use || is_own && pile.fanned || pile.name == table.play_to)
            && pile.lying.iter().any(is_telling)
    }

    pub(super) fn seats(self) -> Vec<Seat> {
        let own = self.own_seat();
        self.table.seats.iter().enumerate().map(|(at, seat)| self.seat(seat, own == Some(at))).collect()
    }

    fn seat(self, seat: &SeatView, is_own: bool) -> Seat {
        let table = self.table;
        let badges = [
            (table.host.as_ref().is_some_and(|host| host.is(&seat.player)), "host"),
            (seat.player.user.is_none(), "non-player"),
            (seat.has_chosen_to_pass, "ready to pass"),
            (seat.has_played_face_down, "has played"),
            (seat.is_waiting, "next deal"),
        ];
        let badges = badges.into_iter().filter(|(holds, _)| *holds).map(|(_, badge)| badge.to_owned());
        let counters = seat.counters.iter().map(|(name, value)| format!("{} {value}", plain(name)));
        let showing = seat.hand.iter().filter(|_| !is_own).filter_map(|lying| lying.seen.card());
        Seat {
            name: plain(&seat.player.name),
            user: seat.player.user,
            hand: PileId(seat.key.0),
            cards: seat.cards,
            showing: showing.map(|card| Side::Front(card.face()).into()).collect(),
            score: seat.points.map(Score::points),
            is_dealer: table.dealer.as_ref().is_some_and(|dealer| dealer.is(&seat.player)),
            badges: counters.chain(self.totals(seat)).chain(badges).collect(),
            active: table.turn.as_ref().is_some_and(|turn| turn.player.is(&seat.player)),
            ..Seat::default()
        }
    }

    /// What the number fields add up to of the cards that a player has in play in a set-up, such as their coins.
    fn totals(self, seat: &SeatView) -> Vec<String> {
        let table = self.table;
        let is_in_play = |pile: &&PileView| {
            let is_theirs =
                pile.seat.and_then(|at| table.seats.get(at)).is_some_and(|owner| owner.key == seat.key);
            is_theirs && table.setup.as_ref().is_some_and(|setup| setup.beside_hand.contains(&pile.key))
        };
        let cards =
            table.piles.iter().filter(is_in_play).flat_map(|pile| &pile.lying).filter(|it| it.face_up);
        let mut totals = BTreeMap::<String, i64>::new();
        for face in cards.filter_map(|it| Some(it.seen.card()?.face())) {
            for (label, number) in
                face.card().fields.iter().filter_map(|(label, it)| Some((label, it.parse::<i32>().ok()?)))
            {
                *totals.entry(plain(label)).or_default() += i64::from(number);
            }
        }
        totals.into_iter().take(MOST_TOTALS).map(|(label, total)| format!("{label} {total}")).collect()
    }

    pub(super) fn hand(self) -> Option<Hand> {
        let at = self.own_seat()?;
        let seat = self.table.seats.get(at)?;
        let mut cards: Vec<_> = seat.hand.iter().collect();
        // Cards that their holder cannot see keep their places, by which the others speak of them.
        if cards.iter().all(|lying| lying.seen.card().is_some()) {
            cards.sort_by_cached_key(|lying| lying.seen.card().map(|card| card.order(true)));
        }
        let tap = self.tap();
        let held = |lying: &Lying| {
            let (position, side) = (u16::try_from(lying.position).ok()?, side(&lying.seen));
            Some(Held { tap: tap.clone(), ..Held::new(position, side) })
        };
        Some(Hand {
            aside: String::new(),
            seat: at,
            prompt: self.prompt(),
            is_awaited: self.has_the_turn(),
            cards: cards.into_iter().filter_map(held).collect(),
            mark: seat.mark,
        })
    }
}

fn is_telling(lying: &Lying) -> bool {
    lying.seen.card().is_some() || lying.played_by.is_some()
}

fn deck_of(pile: &PileView) -> Option<&String> {
    match &pile.name {
        PlaceName::Draw(deck) | PlaceName::Discards(deck) => Some(deck),
        _ => None,
    }
}
