//! All that a match is played with: a file, the library that it was begun with, and its cards and zones, numbered.

use std::io;
use std::sync::{Arc, LazyLock};

use super::ids::{CardId, EVERYONE, Eyes, ZoneId, eye};
use super::limits::CARDS_OF_A_DECK;
use crate::deck::game_file::{Each, SeenBy, Shape, Zone};
use crate::deck::{Card, Deck, Draft, GameFile, LazyDeck, ListedGame, PlayingFace, Version};

/// Where the cards lie that a round does not use. Everybody knows which they are.
pub(super) const UNUSED: ZoneId = 0;

#[derive(Debug)]
pub struct Kit {
    /// The file with its own cards, the library, and a deck for each zone that names one.
    sources: Vec<Arc<Deck>>,
    pub(super) cards: Vec<Printed>,
    /// For every seat and team that the game could have.
    zones: Vec<(Zone, Owner)>,
    /// Tells kits apart, so that Lua states can be used again.
    pub(super) identity: (Vec<Version>, u16),
}

/// One physical card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Printed {
    /// Its deck, as a place among the kit's sources.
    pub source: u8,
    pub index: u16,
    /// Which of the `packs` it is from, counting from 1.
    pub pack: u8,
    pub home: ZoneId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Table,
    Seat(u8),
    Team(u8),
}

/// What a new match's kit is made of, with today's `library.lua`. A deck that is closed is read from its file.
pub fn sources(game: &ListedGame) -> io::Result<Vec<Arc<Deck>>> {
    static STORED: LazyLock<Vec<u8>> = LazyLock::new(|| {
        let script = GameFile { source: include_str!("library.lua").to_owned(), ..GameFile::default() };
        Draft { name: "Library".into(), script: Some(Box::new(script)), ..Draft::default() }.to_stored()
    });
    static LIBRARY: LazyLock<Option<Arc<Deck>>> =
        LazyLock::new(|| Deck::from_stored(&STORED).ok().map(Arc::new));
    let library = LIBRARY.clone().ok_or_else(|| io::Error::other("the library of game files cannot be read"));
    [Ok(Arc::clone(&game.file)), library].into_iter().chain(game.decks.iter().map(LazyDeck::read)).collect()
}

fn script_of(deck: Option<&Arc<Deck>>) -> &GameFile {
    static NONE: LazyLock<GameFile> = LazyLock::new(GameFile::default);
    deck.and_then(|deck| deck.draft().script.as_deref()).unwrap_or(&NONE)
}

impl Kit {
    /// `sources` are the file, the library and the decks. `offset` decides which cards of a very large deck are used.
    pub fn new(sources: Vec<Arc<Deck>>, offset: u16) -> Self {
        let file = script_of(sources.first());
        let unused = Zone { name: "unused".into(), shape: Shape::None, ..Zone::default() };
        let mut zones = vec![(unused, Owner::Table)];
        let most_teams = file.teams.iter().map(|(_, teams)| *teams).max().unwrap_or(0);
        for zone in &file.zones {
            let owners: Vec<_> = match zone.each {
                Each::Table => vec![Owner::Table],
                Each::Seat => (0..file.players.1).map(Owner::Seat).collect(),
                Each::Team => (0..most_teams).map(Owner::Team).collect(),
            };
            zones.extend(owners.into_iter().map(|owner| (zone.clone(), owner)));
        }
        let is_large = sources.iter().any(|deck| deck.size() * usize::from(file.packs) > CARDS_OF_A_DECK);
        let identity =
            (sources.iter().map(|deck| deck.version()).collect(), if is_large { offset } else { 0 });
        let mut kit = Self { sources, cards: Vec::new(), zones, identity };
        kit.cards = kit.number_the_cards(offset);
        kit
    }

    fn number_the_cards(&self, offset: u16) -> Vec<Printed> {
        let homes =
            self.zones().filter(|(_, zone, _)| !zone.deck.is_empty()).map(|(id, ..)| (id, self.file().packs));
        let mut cards = Vec::new();
        for (source, (home, packs)) in [(0, (self.deck(), 1))].into_iter().chain((2..).zip(homes)) {
            let Some(deck) = self.sources.get(usize::from(source)) else { continue };
            let used = deck.size().min(CARDS_OF_A_DECK / usize::from(packs.max(1)));
            let start = if used < deck.size() { usize::from(offset) } else { 0 };
            for pack in 1..=packs {
                let copies = (0..used).map(|at| (start + at * deck.size() / used) % deck.size());
                let indexes = copies.filter_map(|copy| deck.index_of_copy(copy.try_into().ok()?));
                cards.extend(indexes.map(|index| Printed { source, index, pack, home }));
            }
        }
        cards
    }

    pub fn sources(&self) -> &[Arc<Deck>] {
        &self.sources
    }

    pub fn file(&self) -> &GameFile {
        script_of(self.sources.first())
    }

    pub(super) fn library(&self) -> &str {
        &script_of(self.sources.get(1)).source
    }

    pub fn cards(&self) -> impl Iterator<Item = CardId> + use<> {
        (0..).take(self.cards.len())
    }

    /// A card's deck, and its index there.
    pub fn printed(&self, card: CardId) -> Option<(&Arc<Deck>, u16)> {
        let Printed { source, index, .. } = self.cards.get(usize::from(card))?;
        Some((self.sources.get(usize::from(*source))?, *index))
    }

    pub fn card(&self, card: CardId) -> Option<&Card> {
        self.printed(card).and_then(|(deck, index)| deck.card(index))
    }

    /// What its back shows.
    pub(super) fn source_of(&self, card: CardId) -> u8 {
        self.cards.get(usize::from(card)).map_or(0, |printed| printed.source)
    }

    /// As other programs write a playing card, such as `Td`. Any other card goes by its name.
    pub fn code(&self, card: CardId) -> String {
        let Some(card) = self.card(card) else { return String::new() };
        let code = |PlayingFace { rank, suit }| {
            format!("{}{}", rank.label().replace("10", "T"), "cdhs".chars().nth(suit as usize).unwrap_or('?'))
        };
        card.face().map_or_else(|| card.name.clone(), code)
    }

    pub fn zones(&self) -> impl Iterator<Item = (ZoneId, &Zone, Owner)> + Clone {
        (0..).zip(&self.zones).map(|(id, (zone, owner))| (id, zone, *owner))
    }

    pub fn zone(&self, id: ZoneId) -> Option<(&Zone, Owner)> {
        self.zones.get(usize::from(id)).map(|(zone, owner)| (zone, *owner))
    }

    pub fn find_zone(&self, name: &str, owner: Owner) -> Option<ZoneId> {
        self.zones().find(|(_, zone, its)| *its == owner && zone.name == name).map(|(id, ..)| id)
    }

    pub fn hand(&self, seat: u8) -> ZoneId {
        self.find_zone(GameFile::HAND, Owner::Seat(seat)).unwrap_or(UNUSED)
    }

    /// The zone that a file knows as `deck`, where its own cards start.
    pub fn deck(&self) -> ZoneId {
        let first_with_cards = || self.zones().find(|(_, zone, _)| !zone.deck.is_empty()).map(|(id, ..)| id);
        self.find_zone("deck", Owner::Table).or_else(first_with_cards).unwrap_or(UNUSED)
    }

    pub(super) fn shape(&self, id: ZoneId) -> Shape {
        self.zone(id).map_or(Shape::None, |(zone, _)| zone.shape)
    }

    /// Whether its cards keep their places, so that players can speak of them by those.
    pub fn has_cells(&self, id: ZoneId) -> bool {
        let faces_outwards = |zone: &Zone| zone.name == GameFile::HAND && zone.seen_by != SeenBy::Owner;
        self.zone(id).is_some_and(|(zone, _)| zone.shape == Shape::Grid || faces_outwards(zone))
    }

    /// The seats that an owner stands for.
    pub fn seats_of(&self, owner: Owner, seats: u8) -> impl Iterator<Item = u8> + use<> {
        let teams = self.file().teams_of(seats.into());
        (0..seats).filter(move |seat| match owner {
            Owner::Table => false,
            Owner::Seat(own) => own == *seat,
            Owner::Team(team) => teams.and_then(|teams| seat.checked_rem(teams)) == Some(team),
        })
    }

    /// A seat with its partners, if it has any.
    pub(super) fn side_of(&self, seat: u8, seats: u8) -> Owner {
        let team = self.file().teams_of(seats.into()).and_then(|teams| seat.checked_rem(teams));
        team.map_or(Owner::Seat(seat), Owner::Team)
    }

    /// Who sees the face-up cards of a zone.
    pub(super) fn eyes(&self, id: ZoneId, seats: u8) -> Eyes {
        let Some((zone, owner)) = self.zone(id) else { return 0 };
        let owners = || self.seats_of(owner, seats).fold(0, |eyes, seat| eyes | eye(Some(seat)));
        match zone.seen_by {
            SeenBy::Everyone => EVERYONE,
            SeenBy::Owner => owners(),
            SeenBy::Others => (eye(Some(seats)) - 1) & !owners(),
            SeenBy::Nobody => 0,
        }
    }
}
