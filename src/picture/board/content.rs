//! What a board shows of a scene. Offers, words and motions are left behind, so a change in them draws nothing.

use crate::picture::color::Cloth;
use crate::picture::print::Print;
use crate::scene::{self, Counter, MomentKind, PileKind, Scene, Side, Unit};

pub(super) const CLOTH: Cloth = Cloth::GREEN;
/// More than a fan ever shows.
const MOST_CARDS_OF_A_PILE: usize = 60;
/// A channel that has drawn from very many decks would otherwise shrink its stacks to specks.
const MOST_PILES_OF_DECKS: usize = 40;
const MOST_TUCKED: usize = 3;
const MOST_BESIDE_A_HAND: usize = 8;
/// So many of a seat's cards are drawn on its plate. More get a patch of felt.
pub(super) const MOST_ON_A_PLATE: usize = 2;

#[derive(Debug, Default, Hash)]
pub struct Board {
    pub(super) piles: Vec<Pile>,
    pub(super) seats: Vec<Seat>,
    pub(super) counters: Vec<Counter>,
}

#[derive(Debug, Hash)]
pub(super) struct Seat {
    pub plate: Plate,
    /// Its own piles that have little to show, such as its deck or its tricks.
    pub tucked: Vec<Pile>,
    pub turned_up: Vec<Card>,
    pub bet: i64,
    /// Its other piles, and those of its cards that the viewer can see.
    pub zone: Vec<Pile>,
}

#[derive(Debug, Hash)]
pub(super) struct Plate {
    pub name: String,
    pub cards: usize,
    pub score: Option<i64>,
    pub plays_for_chips: bool,
    pub badges: String,
    pub team: Option<u8>,
    pub is_dealer: bool,
    pub active: bool,
    pub out: bool,
}

#[derive(Debug, Hash)]
pub(super) struct Pile {
    pub name: String,
    pub count: usize,
    pub fanned: bool,
    /// A fan keeps room for so many cards.
    pub room: usize,
    /// Its width and height in hundredths of a card's width, if each card has a spot of its own.
    pub extent: Option<(u16, u16)>,
    pub at: Option<(i16, i16)>,
    /// The top ones, bottom first.
    pub cards: Vec<Card>,
}

#[derive(Debug, Hash)]
pub(super) struct Card {
    pub print: Print,
    pub caption: Option<String>,
    pub sideways: bool,
    pub counters: i32,
    pub marked: bool,
    /// Its corner in a grid or a trick, in the same measure.
    pub spot: Option<(u16, u16)>,
}

impl Board {
    pub fn of(scene: &Scene) -> Self {
        let mut seats: Vec<Seat> = scene.seats.iter().map(Seat::of).collect();
        let mut piles = Vec::new();
        let mut before: Option<&scene::Pile> = None;
        let mut of_decks = 0;
        for pile in &scene.piles {
            match pile.seat.filter(|_| pile.at.is_none()).and_then(|seat| seats.get_mut(seat)) {
                Some(seat) => seat.add(pile),
                None if pile.kind != PileKind::Stack && of_decks == MOST_PILES_OF_DECKS => {}
                None => {
                    of_decks += usize::from(pile.kind != PileKind::Stack);
                    // Beside their deck, discards need not repeat its name.
                    let is_beside =
                        |deck: &scene::Pile| deck.kind == PileKind::Draw && deck.deck == pile.deck;
                    let is_short =
                        pile.kind == PileKind::Discards && pile.at.is_none() && before.is_some_and(is_beside);
                    piles.push(match pile.kind {
                        PileKind::Trick => Pile::trick(pile, scene),
                        _ => Pile::of(pile, if is_short { "Discards" } else { &pile.name }),
                    });
                    before = Some(pile).filter(|pile| pile.at.is_none());
                }
            }
        }
        Self { piles, seats, counters: scene.counters.clone() }
    }

    /// Just the piles that a player needs to choose a card, for the picture of their hand.
    pub fn beside_a_hand(scene: &Scene) -> Self {
        let needed =
            scene.piles.iter().filter(|pile| pile.matters && pile.count > 0).take(MOST_BESIDE_A_HAND);
        Self {
            piles: needed.map(|pile| Pile::of(pile, &pile.name)).collect(),
            seats: Vec::new(),
            counters: Vec::new(),
        }
    }

    pub(super) fn all_piles(&self) -> impl Iterator<Item = &Pile> {
        self.piles.iter().chain(self.seats.iter().flat_map(|seat| seat.tucked.iter().chain(&seat.zone)))
    }

    pub(in crate::picture) fn prints(&self) -> impl Iterator<Item = &Print> {
        self.all_piles()
            .flat_map(|pile| &pile.cards)
            .chain(self.seats.iter().flat_map(|seat| &seat.turned_up))
            .map(|card| &card.print)
    }
}

impl Seat {
    fn of(seat: &scene::Seat) -> Self {
        let plate = Plate {
            name: seat.name.clone(),
            cards: seat.cards,
            score: seat.score.as_ref().map(|score| score.value),
            plays_for_chips: seat.score.as_ref().is_some_and(|score| score.unit == Unit::Chip),
            team: seat.team,
            is_dealer: seat.is_dealer,
            badges: seat.badges.join(" · "),
            active: seat.active,
            out: seat.out,
        };
        let cards: Vec<_> = top(&seat.showing, MOST_CARDS_OF_A_PILE).map(Card::of).collect();
        let (turned_up, zone) = match cards.len() {
            ..=MOST_ON_A_PLATE => (cards, Vec::new()),
            count => (
                Vec::new(),
                vec![Pile {
                    name: seat.name.clone(),
                    count,
                    fanned: true,
                    room: 0,
                    extent: None,
                    at: None,
                    cards,
                }],
            ),
        };
        Self { plate, tucked: Vec::new(), turned_up, bet: seat.bet, zone }
    }

    fn add(&mut self, pile: &scene::Pile) {
        let owners = format!("{}'s ", self.plate.name);
        let shows_little =
            pile.kind != PileKind::Stack || pile.cards.iter().all(|card| matches!(card.side, Side::Back(_)));
        if !pile.fanned && shows_little && self.tucked.len() < MOST_TUCKED {
            let name = match pile.kind {
                PileKind::Discards => "Discards",
                PileKind::Draw | PileKind::Stack | PileKind::Trick => {
                    pile.name.strip_prefix(&owners).unwrap_or(&pile.name)
                }
            };
            self.tucked.push(Pile::of(pile, name));
            return;
        }
        let mut own = match pile.name.starts_with(&owners) {
            true => Pile::of(pile, &pile.name),
            false => Pile::of(pile, &format!("{} · {}", self.plate.name, pile.name)),
        };
        // It goes without saying who played a card to their own zone.
        own.cards.iter_mut().for_each(|card| drop(card.caption.take_if(|by| *by == self.plate.name)));
        self.zone.push(own);
    }
}

impl Card {
    fn of(card: &scene::Card) -> Self {
        let scene::Card { sideways, counters, marked, .. } = *card;
        Self {
            print: Print::of(&card.side),
            caption: card.caption.clone(),
            sideways,
            counters,
            marked,
            spot: None,
        }
    }
}

impl Pile {
    fn of(pile: &scene::Pile, name: &str) -> Self {
        let shown = top(&pile.cards, if pile.fanned { MOST_CARDS_OF_A_PILE } else { 1 });
        let mut drawn = Self {
            name: name.to_owned(),
            count: pile.count,
            fanned: pile.fanned,
            room: pile.room.into(),
            extent: None,
            at: pile.at.map(|at| (at.x, at.y)),
            cards: shown.clone().map(Card::of).collect(),
        };
        // A spread's positions have names, and a picture of their own.
        if pile.fanned && shown.clone().all(|card| card.cell.is_some() && card.caption.is_none()) {
            let cells: Vec<_> = shown.filter_map(|card| card.cell).collect();
            drawn.lay_in_cells(&cells);
        }
        drawn
    }

    /// A card that shares its cell lies a little lower and to the right, so that the corner beneath it shows.
    fn lay_in_cells(&mut self, cells: &[(u8, u8)]) {
        let layer = |index: usize| {
            cells.iter().take(index).filter(|it| Some(*it) == cells.get(index)).count().min(1) as u16
        };
        let layers = (0..cells.len()).map(layer).max().unwrap_or(0);
        let (across, down) = (108 + 30 * layers, 148 + 20 * layers);
        for (index, (card, &(column, row))) in self.cards.iter_mut().zip(cells).enumerate() {
            card.spot = Some((
                u16::from(column) * across + 30 * layer(index),
                u16::from(row) * down + 20 * layer(index),
            ));
        }
        let end =
            |(column, row): (u8, u8)| ((u16::from(column) + 1) * across - 8, (u16::from(row) + 1) * down - 8);
        self.extent =
            cells.iter().copied().map(end).reduce(|one, other| (one.0.max(other.0), one.1.max(other.1)));
    }

    /// Each card lies towards its player. A trick that has been taken stays until the next is led.
    fn trick(pile: &scene::Pile, scene: &Scene) -> Self {
        const RADIUS: (f32, f32) = (104.0, 72.0);
        let taken =
            scene.moments.last().filter(|moment| moment.kind == MomentKind::Trick && pile.cards.is_empty());
        let card = |card: &scene::Card| {
            let angle = std::f32::consts::TAU * card.by.unwrap_or(0) as f32 / scene.seats.len().max(1) as f32;
            let spot = ((RADIUS.0 * (1.0 - angle.sin())) as u16, (RADIUS.1 * (1.0 + angle.cos())) as u16);
            let has_won = taken.is_some_and(|taken| card.by == taken.seats.first().copied());
            Card { caption: None, spot: Some(spot), marked: card.marked || has_won, ..Card::of(card) }
        };
        let cards: Vec<_> =
            top(taken.map_or(&pile.cards, |taken| &taken.cards), MOST_CARDS_OF_A_PILE).map(card).collect();
        let extent = Some((100 + 2 * RADIUS.0 as u16, 140 + 2 * RADIUS.1 as u16));
        Self { name: String::new(), count: cards.len(), fanned: true, room: 0, extent, at: None, cards }
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }
}

/// The last `count` items.
pub(super) fn top<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> + Clone {
    items.iter().skip(items.len().saturating_sub(count))
}
