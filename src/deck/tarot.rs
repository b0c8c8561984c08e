//! Which card of the tarot a card is.

use super::names::fold;
use super::playing::AnyRank;
use super::{Card, Deck};

/// As printed on the major arcana.
pub const NUMERALS: [&str; 22] = [
    "0", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII", "XIII", "XIV", "XV",
    "XVI", "XVII", "XVIII", "XIX", "XX", "XXI",
];

const MAJORS: [&str; 22] = [
    "fool",
    "magician",
    "highpriestess",
    "empress",
    "emperor",
    "hierophant",
    "lovers",
    "chariot",
    "strength",
    "hermit",
    "wheeloffortune",
    "justice",
    "hangedman",
    "death",
    "temperance",
    "devil",
    "tower",
    "star",
    "moon",
    "sun",
    "judgement",
    "world",
];

/// No name of a tarot card is longer, and a long text is not worth folding.
const LONGEST_NAME: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Arcanum {
    /// From 0, the Fool, to 21, the World.
    Major(u8),
    /// From 1, the ace, to 10; then the page, the knight, the queen and the king.
    Minor(Suit, u8),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suit {
    Wands,
    Cups,
    Swords,
    Pentacles,
}

impl Deck {
    /// Other games have a Tower or a Queen of Swords too, so only a deck with a dozen such cards is a tarot.
    pub fn arcanum(&self, card: &Card) -> Option<Arcanum> {
        let is_tarot = || self.cards().iter().take(100).filter_map(arcanum).nth(11).is_some();
        arcanum(card).filter(|_| is_tarot())
    }
}

fn arcanum(card: &Card) -> Option<Arcanum> {
    let name = Some(card.name.as_str()).filter(|name| name.len() <= LONGEST_NAME).unwrap_or_default();
    let by_name = || {
        name.split_once(" of ").or_else(|| name.split_once(" Of ")).and_then(|(rank, suit)| minor(rank, suit))
    };
    minor(&card.rank, &card.suit).or_else(by_name).or_else(|| major(name))
}

fn major(name: &str) -> Option<Arcanum> {
    let folded = fold(name);
    let name = match folded.strip_prefix("the").unwrap_or(&folded) {
        "judgment" => "judgement",
        "fortitude" => "strength",
        "priestess" => "highpriestess",
        name => name,
    };
    (0..).zip(MAJORS).find(|(_, major)| *major == name).map(|(number, _)| Arcanum::Major(number))
}

fn minor(rank: &str, suit: &str) -> Option<Arcanum> {
    let suit = match fold(Some(suit).filter(|suit| suit.len() <= LONGEST_NAME)?).trim_end_matches('s') {
        "wand" | "stave" | "rod" | "baton" => Suit::Wands,
        "cup" | "chalice" => Suit::Cups,
        "sword" => Suit::Swords,
        "pentacle" | "coin" | "disk" | "disc" => Suit::Pentacles,
        _ => return None,
    };
    let rank = match AnyRank::parse(rank)? {
        AnyRank::Number(number @ 1..=14) => u8::try_from(number).ok()?,
        AnyRank::Page | AnyRank::Jack => 11,
        AnyRank::Knight => 12,
        AnyRank::Queen => 13,
        AnyRank::King => 14,
        _ => return None,
    };
    Some(Arcanum::Minor(suit, rank))
}
