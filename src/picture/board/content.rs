//! What a board shows of a scene. Offers, words and motions are left behind, so a change in them draws nothing.

use crate::picture::color::Cloth;
use crate::picture::print::Print;
use crate::scene::{self, PileKind, Scene, Side};

pub(super) const CLOTH: Cloth = Cloth::GREEN;
/// More than a fan ever shows.
const MOST_CARDS_OF_A_PILE: usize = 60;
/// A channel that has drawn from very many decks would otherwise shrink its stacks to specks.
const MOST_PILES_OF_DECKS: usize = 40;
const MOST_TUCKED: usize = 3;
/// More piles than this leave no room for a headline beside them.
const MOST_PILES_BESIDE_A_HEADLINE: usize = 3;

#[derive(Debug, Hash)]
pub struct Board {
    /// Only where there is room to spare.
    pub(super) headline: String,
    pub(super) piles: Vec<Pile>,
    pub(super) seats: Vec<Seat>,
    pub(super) counters: Vec<(String, i64)>,
}

#[derive(Debug, Hash)]
pub(super) struct Seat {
    pub plate: Plate,
    /// Its own piles that have little to show, such as its deck or its tricks.
    pub tucked: Vec<Pile>,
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
    pub active: bool,
    pub out: bool,
}

#[derive(Debug, Hash)]
pub(super) struct Pile {
    pub name: String,
    pub count: usize,
    pub fanned: bool,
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
                    piles.push(Pile::of(pile, if is_short { "Discards" } else { &pile.name }));
                    before = Some(pile).filter(|pile| pile.at.is_none());
                }
            }
        }
        let has_room = (1..=MOST_PILES_BESIDE_A_HEADLINE).contains(&piles.len())
            && piles.iter().all(|pile| !pile.fanned && pile.at.is_none());
        Self {
            headline: if has_room { scene.status.headline.clone() } else { String::new() },
            piles,
            seats,
            counters: scene.counters.iter().map(|counter| (counter.name.clone(), counter.value)).collect(),
        }
    }

    pub(super) fn all_piles(&self) -> impl Iterator<Item = &Pile> {
        self.piles.iter().chain(self.seats.iter().flat_map(|seat| seat.tucked.iter().chain(&seat.zone)))
    }

    pub(in crate::picture) fn prints(&self) -> impl Iterator<Item = &Print> {
        self.all_piles().flat_map(|pile| &pile.cards).map(|card| &card.print)
    }
}

impl Seat {
    fn of(seat: &scene::Seat) -> Self {
        let plate = Plate {
            name: seat.name.clone(),
            cards: seat.cards,
            score: seat.score.as_ref().map(|score| score.value),
            plays_for_chips: seat.score.as_ref().is_some_and(|score| score.unit == "chip"),
            badges: seat.badges.join(" · "),
            active: seat.active,
            out: seat.out,
        };
        let card = |face| Card { print: Print::of_face(face), caption: None, sideways: false, counters: 0 };
        let showing = (!seat.showing.is_empty()).then(|| Pile {
            name: seat.name.clone(),
            count: seat.showing.len(),
            fanned: true,
            at: None,
            cards: top(&seat.showing, MOST_CARDS_OF_A_PILE).map(card).collect(),
        });
        Self { plate, tucked: Vec::new(), zone: showing.into_iter().collect() }
    }

    fn add(&mut self, pile: &scene::Pile) {
        let owners = format!("{}'s ", self.plate.name);
        let shows_little =
            pile.kind != PileKind::Stack || pile.cards.iter().all(|card| matches!(card.side, Side::Back(_)));
        if !pile.fanned && shows_little && self.tucked.len() < MOST_TUCKED {
            let name = match pile.kind {
                PileKind::Discards => "Discards",
                PileKind::Draw | PileKind::Stack => pile.name.strip_prefix(&owners).unwrap_or(&pile.name),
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

impl Pile {
    fn of(pile: &scene::Pile, name: &str) -> Self {
        let card = |card: &scene::Card| Card {
            print: Print::of(&card.side),
            caption: card.caption.clone(),
            sideways: card.sideways,
            counters: card.counters,
        };
        Self {
            name: name.to_owned(),
            count: pile.count,
            fanned: pile.fanned,
            at: pile.at.map(|at| (at.x, at.y)),
            cards: top(&pile.cards, if pile.fanned { MOST_CARDS_OF_A_PILE } else { 1 }).map(card).collect(),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.cards.is_empty()
    }
}

/// The last `count` items.
pub(super) fn top<T>(items: &[T], count: usize) -> impl Iterator<Item = &T> + Clone {
    items.iter().skip(items.len().saturating_sub(count))
}
