//! A checked deck, and the names by which tables and buttons refer to it.

use std::sync::OnceLock;

use rand::Rng;
use rand::seq::SliceRandom;
use serde::{Deserialize, Serialize};

use super::digest::digest;
use super::lookup::Entries;
use super::recipe::Recipe;
use super::select::CardIndex;
use super::{
    AfterDraw, Card, Color, Draft, Fault, Image, ImageId, Packed, Scratch, Spot, StoredError, names,
};

/// A deck's identity across edits: a hash of its folded name, short enough for a button id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DeckId(pub u64);

impl DeckId {
    pub fn of(name: &str) -> Self {
        Self(u64::from_be_bytes(digest(names::fold(name).as_bytes())))
    }
}

/// A deck's exact content, as a hash. Tables and their history refer to versions, which never change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Version(#[serde(with = "serde_bytes")] pub [u8; 16]);

/// A deck that is fit to play with.
///
/// An *index* is a place in [`Deck::cards`]. A *copy* is one physical card, numbered from 0 in that order.
///
/// A deck of a large library may be *closed*: its cards are read back when they are first asked for. What lists of
/// decks show is on its cover, and opens nothing.
#[derive(Debug)]
pub struct Deck {
    cover: Cover,
    contents: OnceLock<Contents>,
    put_away: Option<Packed>,
}

#[derive(Clone, Debug)]
struct Cover {
    id: DeckId,
    version: Version,
    name: String,
    folded_name: String,
    description: String,
    category: String,
    guide: String,
    game: String,
    unlisted: bool,
    color: Option<Color>,
    back: Option<ImageId>,
    draws_from: Option<DeckId>,
    size: usize,
    arranged_size: usize,
    weight: usize,
    has_recipe: bool,
    calls_for_shuffles: bool,
}

#[derive(Debug, Default)]
struct Contents {
    draft: Draft,
    /// For each copy, its card's index.
    copies: Vec<u16>,
    entries: Option<Entries>,
    recipe: Option<Recipe>,
    folded_names: OnceLock<Vec<Box<str>>>,
    card_index: OnceLock<CardIndex>,
}

impl Deck {
    /// Builds the indexes of a flattened draft. `spot` says where the card at an index was written.
    pub(super) fn assemble(
        mut draft: Draft,
        version: Version,
        spot: impl Fn(usize) -> Spot,
    ) -> Result<Self, Vec<Fault>> {
        draft.cards.shrink_to_fit();
        let copies: Vec<_> = (0..=u16::MAX)
            .zip(&draft.cards)
            .flat_map(|(index, card)| std::iter::repeat_n(index, card.copies as usize))
            .collect();
        let draws_from = Some(&draft.draws_from).filter(|name| !name.is_empty()).map(|name| DeckId::of(name));
        let entries =
            draws_from.map(|_| Entries::new(&draft.cards, spot)).transpose().map_err(|it| vec![it])?;
        let recipe = Recipe::new(&draft)?;
        let cover = Cover {
            id: DeckId::of(&draft.name),
            version,
            name: draft.name.clone(),
            folded_name: names::fold(&draft.name),
            description: draft.description.clone(),
            category: draft.category.clone(),
            guide: draft.guide.clone(),
            game: draft.game.clone(),
            unlisted: draft.unlisted,
            color: draft.color,
            back: draft.back.as_ref().and_then(Image::file),
            draws_from,
            size: copies.len(),
            arranged_size: recipe.as_ref().map_or(copies.len(), Recipe::size),
            weight: draft.weight() + copies.len() * if recipe.is_some() { 16 } else { 2 },
            has_recipe: recipe.is_some(),
            calls_for_shuffles: draft.cards.iter().any(|card| card.reshuffle),
        };
        let contents = Contents { draft, copies, entries, recipe, ..Contents::default() };
        Ok(Self { cover, contents: contents.into(), put_away: None })
    }

    /// Closes the deck unless there is room for it.
    pub(super) fn kept_in(self, scratch: &mut Scratch) -> Self {
        if scratch.admits(self.weight()) {
            return self;
        }
        let put_away = Some(scratch.put_away(self.to_stored().into()));
        Self { cover: self.cover, contents: OnceLock::new(), put_away }
    }

    /// A closed copy, if this deck was put away. The memory that the copy comes to take goes with it.
    pub fn closed(&self) -> Option<Self> {
        let put_away = Some(self.put_away.clone()?);
        Some(Self { cover: self.cover.clone(), contents: OnceLock::new(), put_away })
    }

    pub fn is_open(&self) -> bool {
        self.contents.get().is_some()
    }

    pub(super) fn was_put_away(&self) -> bool {
        self.put_away.is_some()
    }

    /// False if its cards could not be read back. It then seems empty, and must not be stored.
    pub fn is_whole(&self) -> bool {
        self.contents().draft.name == self.cover.name
    }

    /// Roughly the memory that it takes when it is open.
    pub fn weight(&self) -> usize {
        self.cover.weight
    }

    fn contents(&self) -> &Contents {
        self.contents.get_or_init(|| {
            let bytes = self.put_away.as_ref().and_then(|packed| packed.bytes().ok());
            let contents =
                bytes.and_then(|bytes| Self::read(&bytes, self.version()).ok()?.contents.into_inner());
            contents.unwrap_or_else(|| {
                tracing::error!("a deck could not be read back from its temporary file");
                Contents::default()
            })
        })
    }

    /// The bytes that [`Deck::version`] is the hash of.
    pub fn to_stored(&self) -> Vec<u8> {
        self.draft().to_stored()
    }

    /// Reads a deck back without holding it to today's limits, since a table may be playing with it.
    pub fn from_stored(bytes: &[u8]) -> Result<Self, StoredError> {
        Self::read(bytes, Version(digest(bytes)))
    }

    fn read(bytes: &[u8], version: Version) -> Result<Self, StoredError> {
        let draft = Draft::from_stored(bytes)?;
        let size: u64 = draft.cards.iter().map(|card| u64::from(card.copies)).sum();
        if size.max(draft.cards.len() as u64) > u16::MAX.into() {
            return Err(StoredError("it has more cards than can be numbered".to_owned()));
        }
        Self::assemble(draft, version, |index| Spot::Card { index, key: "rank" })
            .map_err(|faults| StoredError(faults.into_iter().next().map(|it| it.cause).unwrap_or_default()))
    }

    pub fn id(&self) -> DeckId {
        self.cover.id
    }

    pub fn version(&self) -> Version {
        self.cover.version
    }

    pub fn name(&self) -> &str {
        &self.cover.name
    }

    /// The deck's own name, folded for [`names::find`].
    pub fn folded_deck_name(&self) -> &str {
        &self.cover.folded_name
    }

    pub fn description(&self) -> &str {
        &self.cover.description
    }

    pub fn category(&self) -> &str {
        &self.cover.category
    }

    pub fn guide(&self) -> &str {
        &self.cover.guide
    }

    /// The rules-enforced game that these cards are for, or nothing.
    pub fn game(&self) -> &str {
        &self.cover.game
    }

    /// The deck's own colour, or one that follows from its name.
    pub fn color(&self) -> Color {
        self.cover.color.unwrap_or_else(|| Color::from_hash(self.cover.id.0))
    }

    /// The colour of a card's face: its own, or else the deck's.
    pub fn color_of(&self, card: &Card) -> Color {
        card.color.unwrap_or_else(|| self.color())
    }

    /// The picture file on the back of its cards.
    pub fn back(&self) -> Option<ImageId> {
        self.cover.back
    }

    /// The deck as it is played: tidied, with included cards in place of its includes, and without layouts.
    pub fn draft(&self) -> &Draft {
        &self.contents().draft
    }

    pub fn cards(&self) -> &[Card] {
        &self.draft().cards
    }

    pub fn card(&self, index: u16) -> Option<&Card> {
        self.cards().get(usize::from(index))
    }

    /// The number of cards, counting copies, before a recipe leaves any out.
    pub fn size(&self) -> usize {
        self.cover.size
    }

    pub fn index_of_copy(&self, copy: u16) -> Option<u16> {
        self.contents().copies.get(usize::from(copy)).copied()
    }

    /// A card's name, folded for [`names::find`]. It is empty if there is no such card.
    pub fn folded_name(&self, index: u16) -> &str {
        let fold_all = || self.cards().iter().map(|card| names::fold(&card.name).into()).collect();
        self.contents().folded_names.get_or_init(fold_all).get(usize::from(index)).map_or("", |name| name)
    }

    /// The card's own rule, or else the deck's.
    pub fn after_draw(&self, index: u16) -> &AfterDraw {
        self.card(index).and_then(|card| card.after_draw.as_ref()).unwrap_or(&self.draft().after_draw)
    }

    /// The draw pile after a full shuffle, as copies, with the top card last. A recipe may leave some out.
    pub fn arrange(&self, rng: &mut impl Rng) -> Vec<u16> {
        if let Some(recipe) = &self.contents().recipe {
            return recipe.arrange(rng);
        }
        let mut pile: Vec<u16> = (0..=u16::MAX).take(self.size()).collect();
        pile.shuffle(rng);
        pile
    }

    /// The order of a pile that holds only some copies, with the top card last. It keeps to the recipe.
    pub fn arrange_among(&self, mut copies: Vec<u16>, rng: &mut impl Rng) -> Vec<u16> {
        let Some(recipe) = &self.contents().recipe else {
            copies.shuffle(rng);
            return copies;
        };
        copies.sort_unstable();
        recipe.arrange_among(|copy| copies.binary_search(&copy).is_ok(), rng)
    }

    /// Whether any card calls for a shuffle.
    pub fn calls_for_shuffles(&self) -> bool {
        self.cover.calls_for_shuffles
    }

    /// The length of every pile that [`Deck::arrange`] returns.
    pub fn arranged_size(&self) -> usize {
        self.cover.arranged_size
    }

    pub fn has_recipe(&self) -> bool {
        self.cover.has_recipe
    }

    /// Whether it has cards of its own, and for the free table.
    pub fn has_cards_to_deal(&self) -> bool {
        self.cover.draws_from.is_none() && self.cover.game.is_empty()
    }

    pub(super) fn is_listed(&self) -> bool {
        !self.cover.unlisted
    }

    /// The deck whose cards this one looks up, if it is a look-up deck.
    pub fn draws_from(&self) -> Option<DeckId> {
        self.cover.draws_from
    }

    /// The index of this look-up deck's entry for a card. A card that its source lacked when the two were
    /// linked may have none.
    pub fn entry_for(&self, drawn: &Card) -> Option<u16> {
        self.entries()?.entry_for(drawn)
    }

    pub(super) fn card_index(&self) -> &CardIndex {
        self.contents().card_index.get_or_init(|| CardIndex::new(self.cards()))
    }

    pub(super) fn entries(&self) -> Option<&Entries> {
        self.contents().entries.as_ref()
    }
}
