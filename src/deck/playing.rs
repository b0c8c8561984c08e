//! Ranks and suits, however people spell them.

use std::fmt;

use super::Card;
use super::names::fold;

/// A rank of the ordinary pack, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Rank {
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Ace,
    Joker,
}

impl Rank {
    /// The thirteen ranks of a suit, from the ace to the king.
    pub const IN_A_SUIT: [Self; 13] = {
        use Rank::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    /// Reads `A`, `Ace`, `1`, `ten`, `T`, `queens`, `12` and the like.
    pub fn parse(text: &str) -> Option<Self> {
        AnyRank::parse(text)?.ordinary()
    }

    /// What the corner of the card shows.
    pub fn label(self) -> &'static str {
        const LABELS: [&str; 13] = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"];
        LABELS.get(self as usize).unwrap_or(&"Joker")
    }

    /// The rank as a number, from 1 for the ace to 13 for the king.
    pub fn number(self) -> Option<u32> {
        (1..).zip(Self::IN_A_SUIT).find(|(_, rank)| *rank == self).map(|(number, _)| number)
    }
}

/// A suit of the ordinary pack, lowest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    Clubs,
    Diamonds,
    Hearts,
    Spades,
}

impl Suit {
    pub const ALL: [Self; 4] = [Self::Clubs, Self::Diamonds, Self::Hearts, Self::Spades];

    /// Reads `♥`, `hearts`, `Heart`, `H` and the like.
    pub fn parse(text: &str) -> Option<Self> {
        Self::from_folded(&fold(text))
    }

    fn from_folded(folded: &str) -> Option<Self> {
        Some(match folded {
            "♣" | "c" | "club" | "clubs" | "♣clubs" | "clubs♣" => Self::Clubs,
            "♦" | "d" | "diamond" | "diamonds" | "♦diamonds" | "diamonds♦" => Self::Diamonds,
            "♥" | "h" | "heart" | "hearts" | "♥hearts" | "hearts♥" => Self::Hearts,
            "♠" | "s" | "spade" | "spades" | "♠spades" | "spades♠" => Self::Spades,
            _ => return None,
        })
    }

    pub fn symbol(self) -> char {
        match self {
            Self::Clubs => '♣',
            Self::Diamonds => '♦',
            Self::Hearts => '♥',
            Self::Spades => '♠',
        }
    }

    pub fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// One of the 52 cards of the ordinary pack. It displays as `7♥`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayingFace {
    pub rank: Rank,
    pub suit: Suit,
}

impl PlayingFace {
    /// Reads `7H`, `7♥`, `♥7`, `10s`, `seven of hearts` and the like.
    pub fn parse(text: &str) -> Option<Self> {
        // No spelling is longer, and a long text is not worth folding.
        if text.len() > 40 {
            return None;
        }
        let folded = fold(text);
        folded.char_indices().find_map(|(at, _)| {
            let (left, right) = folded.split_at_checked(at)?;
            let (rank, suit) = match Suit::from_folded(right) {
                // "Kings" are four cards, not the king of spades.
                Some(_) if right == "s" && left.len() > 2 => return None,
                Some(suit) => (left.strip_suffix("of").unwrap_or(left), suit),
                None if left.is_ascii() => return None,
                None => (right, Suit::from_folded(left)?),
            };
            Self::new(AnyRank::from_word(rank)?.ordinary()?, suit)
        })
    }

    fn new(rank: Rank, suit: Suit) -> Option<Self> {
        (rank != Rank::Joker).then_some(Self { rank, suit })
    }
}

impl fmt::Display for PlayingFace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.rank.label(), self.suit.symbol())
    }
}

/// The rank of a card from any pack. An ace is the number 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum AnyRank {
    Number(u32),
    Page,
    Jack,
    Knight,
    Queen,
    King,
    Joker,
    /// Folded text.
    Other(String),
}

impl AnyRank {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let folded = fold(text);
        let singular = || folded.strip_suffix('s').filter(|word| word.len() > 2).and_then(Self::from_word);
        let known = Self::from_word(&folded).or_else(singular).or_else(|| roman(&folded).map(Self::Number));
        known.or_else(|| (!folded.is_empty()).then_some(Self::Other(folded)))
    }

    fn from_word(folded: &str) -> Option<Self> {
        const NUMBERS: [&str; 11] =
            ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
        Some(match folded {
            "a" | "ace" => Self::Number(1),
            "deuce" => Self::Number(2),
            "sixes" => Self::Number(6),
            "t" => Self::Number(10),
            "page" => Self::Page,
            "j" | "jack" | "knave" => Self::Jack,
            "kn" | "knight" => Self::Knight,
            "q" | "queen" => Self::Queen,
            "k" | "king" => Self::King,
            "joker" | "🃏" => Self::Joker,
            _ => Self::Number(number_of(folded, 0, &NUMBERS).or_else(|| folded.parse().ok())?),
        })
    }

    pub(super) fn ordinary(&self) -> Option<Rank> {
        match self {
            Self::Number(number) => Rank::IN_A_SUIT.get(number.checked_sub(1)? as usize).copied(),
            Self::Jack => Some(Rank::Jack),
            Self::Queen => Some(Rank::Queen),
            Self::King => Some(Rank::King),
            Self::Joker => Some(Rank::Joker),
            Self::Page | Self::Knight | Self::Other(_) => None,
        }
    }
}

impl From<Rank> for AnyRank {
    fn from(rank: Rank) -> Self {
        match rank {
            Rank::Jack => Self::Jack,
            Rank::Queen => Self::Queen,
            Rank::King => Self::King,
            _ => rank.number().map_or(Self::Joker, Self::Number),
        }
    }
}

/// The numerals on tarot trumps.
fn roman(folded: &str) -> Option<u32> {
    const NUMERALS: [&str; 22] = [
        "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix", "x", "xi", "xii", "xiii", "xiv", "xv", "xvi",
        "xvii", "xviii", "xix", "xx", "xxi", "xxii",
    ];
    number_of(folded, 1, &NUMERALS)
}

fn number_of(word: &str, first: u32, words: &[&str]) -> Option<u32> {
    (first..).zip(words).find(|(_, other)| **other == word).map(|(number, _)| number)
}

/// The suit of a card from any pack.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum AnySuit {
    French(Suit),
    /// Folded text.
    Other(String),
}

impl AnySuit {
    pub(super) fn parse(text: &str) -> Option<Self> {
        let folded = fold(text);
        let french = Suit::from_folded(&folded).map(Self::French);
        french.or_else(|| (!folded.is_empty()).then_some(Self::Other(folded)))
    }
}

impl Card {
    /// Which card of the ordinary pack this is. A card that has neither rank nor suit may say so in its
    /// name, if that cannot be chance: "Seven of Hearts" or "7♥", but not "3D".
    pub fn face(&self) -> Option<PlayingFace> {
        if self.rank.is_empty() && self.suit.is_empty() {
            let deliberate = self.name.contains(' ') || !self.name.is_ascii();
            return deliberate.then(|| PlayingFace::parse(&self.name)).flatten();
        }
        PlayingFace::new(Rank::parse(&self.rank)?, Suit::parse(&self.suit)?)
    }

    pub fn is_joker(&self) -> bool {
        if !self.rank.is_empty() {
            return Rank::parse(&self.rank) == Some(Rank::Joker);
        }
        self.name.len() < 20
            && matches!(
                fold(&self.name).as_str(),
                "joker" | "redjoker" | "blackjoker" | "jokerred" | "jokerblack" | "🃏"
            )
    }

    /// A key for sorting by rank: numbers by value, then page, jack, knight, queen, king, ace and joker.
    /// Outside the four French suits, a rank written as `1` is the number and not an ace.
    pub fn rank_order(&self) -> Option<u32> {
        const COURT: u32 = u32::MAX - 7;
        Some(match self.any_rank()? {
            AnyRank::Number(1) if self.face().is_some() || fold(&self.rank).starts_with('a') => COURT + 6,
            AnyRank::Number(number) => number.min(COURT),
            AnyRank::Page => COURT + 1,
            AnyRank::Jack => COURT + 2,
            AnyRank::Knight => COURT + 3,
            AnyRank::Queen => COURT + 4,
            AnyRank::King => COURT + 5,
            AnyRank::Joker => COURT + 7,
            AnyRank::Other(_) => return None,
        })
    }

    /// A key for sorting by suit: clubs, diamonds, hearts, spades, the four of tarot, then any other by name.
    pub fn suit_order(&self) -> Option<u32> {
        Some(match self.any_suit()? {
            AnySuit::French(suit) => suit as u32,
            AnySuit::Other(name) => number_of(&name, 4, &["wands", "cups", "swords", "pentacles", "coins"])
                .unwrap_or_else(|| alphabetical(&name)),
        })
    }

    pub(super) fn any_rank(&self) -> Option<AnyRank> {
        let by_name = || self.is_joker().then_some(AnyRank::Joker);
        self.face().map(|face| face.rank.into()).or_else(|| AnyRank::parse(&self.rank)).or_else(by_name)
    }

    pub(super) fn any_suit(&self) -> Option<AnySuit> {
        AnySuit::parse(&self.suit).or_else(|| self.face().map(|face| AnySuit::French(face.suit)))
    }
}

/// Two bytes of the name, then a checksum that keeps "Team 1" and "Team 2" from being sorted as one suit.
fn alphabetical(folded: &str) -> u32 {
    let mut bytes = folded.bytes();
    let mut next = || bytes.next().unwrap_or(0);
    let start = u32::from_be_bytes([next(), next(), 0, 0]);
    start | u32::from(bytes.fold(0u16, |sum, byte| sum.wrapping_mul(31).wrapping_add(byte.into())))
}
