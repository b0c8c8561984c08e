//! A file's sentences and cards, as one viewer reads them.

use crate::deck::game_file::Zone;
use crate::deck::{Color, GameFile, Suit};
use crate::games::context::SceneContext;
use crate::games::seat::Seat;
use crate::scene::{Back, Face, Markup, Side};
use crate::script::{CardId, Flaw, Kit, Lying, Owner, Part, Seen, Text};
use crate::text::{self, and_list, counted};

const LONGEST_NAME: usize = 120;

#[derive(Clone, Copy)]
pub struct Words<'a> {
    pub kit: &'a Kit,
    pub context: &'a SceneContext<'a>,
}

pub fn name_of(zone: &Zone, owner: Owner, words: Words) -> String {
    let label = text::plain(&zone.label);
    match owner {
        Owner::Table => label,
        Owner::Seat(seat) => format!("{}'s {}", words.context.plain(Seat(seat)), label.to_lowercase()),
        Owner::Team(team) => format!("Team {}'s {}", team + 1, label.to_lowercase()),
    }
}

pub fn fault(file: &GameFile, flaw: &Flaw) -> String {
    let author = if file.uploader.is_empty() { "whoever hosts this bot" } else { &file.uploader };
    let place = flaw.line.map_or_else(|| file.file.clone(), |line| format!("{}:{line}", file.file));
    format!(
        "The game's file has a fault, so that move was not made. Show this to {author}: {place}: {}",
        flaw.cause
    )
}

/// A suit of the ordinary pack comes with its symbol.
pub fn word(word: &str) -> String {
    let suit = Suit::parse(word).filter(|_| word.len() > 4 && word.ends_with('s'));
    suit.map_or_else(
        || text::capitalised(word),
        |suit| format!("{} {}", suit.symbol(), text::capitalised(word)),
    )
}

impl Words<'_> {
    pub fn viewer(self) -> Option<u8> {
        self.context.viewer.map(|seat| seat.0)
    }

    pub fn face(self, card: CardId) -> Option<Face> {
        self.kit.printed(card).map(|(deck, index)| Face::of(deck, index))
    }

    /// The colour of the cards of a suit, where they have their own. A sign may come before its name.
    pub fn color_of(self, suit: &str) -> Option<Color> {
        let mut cards = self.kit.cards().filter_map(|card| self.kit.card(card));
        let suit = suit.rsplit(' ').next().filter(|word| !word.is_empty())?;
        cards.find(|card| card.suit.eq_ignore_ascii_case(suit))?.color
    }

    /// A card of no suit that is marked with one takes its colour.
    pub fn side(self, lying: &Lying<Seen>) -> Side {
        let source = match lying.card {
            Seen::Face(card) if let Some(mut face) = self.face(card) => {
                let is_wild = !lying.mark.is_empty() && face.card().suit.is_empty();
                face.color = is_wild.then(|| self.color_of(&lying.mark)).flatten().unwrap_or(face.color);
                return Side::Front(face);
            }
            Seen::Face(_) => 0,
            Seen::Back(source) => source,
        };
        Side::Back(
            self.kit.sources().get(usize::from(source)).map_or(Back::plain(Color(0)), |deck| Back::of(deck)),
        )
    }

    /// Playing cards need no commas: `Q♠ 10♥`.
    pub fn spell(self, cards: impl Iterator<Item = CardId>) -> String {
        let faces: Vec<_> = cards.filter_map(|card| self.face(card)).collect();
        let names: Vec<_> = faces.iter().map(|face| text::shorten(&face.short(), LONGEST_NAME)).collect();
        names.join(if faces.iter().all(|face| face.ordinary().is_some()) { " " } else { ", " })
    }

    pub fn markup(self, text: &Text) -> Markup {
        self.word_it(text, |seats| self.context.names(seats), text::escape)
    }

    pub fn plain(self, text: &Text) -> String {
        let names = |seats: &[Seat]| {
            and_list(&seats.iter().map(|seat| self.context.plain(*seat)).collect::<Vec<_>>())
        };
        text::plain(&self.word_it(text, names, str::to_owned))
    }

    fn word_it(
        self,
        text: &Text,
        names: impl Fn(&[Seat]) -> String,
        escape: impl Fn(&str) -> String,
    ) -> String {
        let part = |part: &Part| match part {
            Part::Words(words) => escape(words),
            Part::Seats(seats) => names(&seats.iter().copied().map(Seat).collect::<Vec<_>>()),
            Part::Cards(cards) => escape(&self.spell(cards.iter().map(|(card, _)| *card))),
            Part::Hidden(1) => "a card".to_owned(),
            Part::Hidden(count) => counted(*count, "card"),
        };
        text.seen_by(self.viewer()).0.iter().map(part).collect()
    }
}
