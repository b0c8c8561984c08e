//! How good the best five of some cards are, and what that is called.

use serde::{Deserialize, Serialize};

use crate::deck::Suit;
use crate::games::playing_card::{ACE, Card, RANKS};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Class {
    HighCard,
    Pair,
    TwoPair,
    Three,
    Straight,
    Flush,
    FullHouse,
    Four,
    StraightFlush,
}

/// A class, the ranks that make it, and the ranks that break ties. A set of ranks has a bit for each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Strength(Class, u16, u16);

/// The highest few of a set of ranks.
fn top(mut ranks: u16, count: u32) -> u16 {
    while ranks.count_ones() > count {
        ranks &= ranks - 1;
    }
    ranks
}

/// The top rank of the best straight. The ace also counts below the two.
fn straight(ranks: u16) -> Option<u16> {
    let ranks = (ranks << 1) | (ranks >> ACE);
    let tops = ranks & (ranks << 1) & (ranks << 2) & (ranks << 3) & (ranks << 4);
    (tops != 0).then(|| top(tops, 1) >> 1)
}

/// Five of the cards that are as strong as all of them.
pub fn best_five(cards: &[Card]) -> Vec<Card> {
    let (strength, mut kept) = (Strength::of(cards), cards.to_vec());
    for card in cards {
        if kept.len() > 5 && Strength::of(kept.iter().filter(|other| *other != card)) == strength {
            kept.retain(|other| other != card);
        }
    }
    kept
}

impl Strength {
    /// Of up to seven cards.
    pub fn of<'a>(cards: impl IntoIterator<Item = &'a Card>) -> Self {
        let (mut clubs, mut diamonds, mut hearts, mut spades) = (0_u16, 0, 0, 0);
        for card in cards {
            *match card.suit() {
                Suit::Clubs => &mut clubs,
                Suit::Diamonds => &mut diamonds,
                Suit::Hearts => &mut hearts,
                Suit::Spades => &mut spades,
            } |= 1 << card.rank();
        }
        let any = clubs | diamonds | hearts | spades;
        let twice = (clubs & diamonds) | (hearts & spades) | ((clubs | diamonds) & (hearts | spades));
        let thrice = top((clubs & diamonds & (hearts | spades)) | (hearts & spades & (clubs | diamonds)), 1);
        let all_four = clubs & diamonds & hearts & spades;
        let flush = [clubs, diamonds, hearts, spades].into_iter().find(|suit| suit.count_ones() >= 5);
        let with_kickers = |class, ranks: u16, kickers| Self(class, ranks, top(any & !ranks, kickers));
        if let Some(high) = flush.and_then(straight) {
            Self(Class::StraightFlush, high, 0)
        } else if all_four != 0 {
            with_kickers(Class::Four, all_four, 1)
        } else if thrice != 0 && twice != thrice {
            Self(Class::FullHouse, thrice, top(twice & !thrice, 1))
        } else if let Some(suit) = flush {
            Self(Class::Flush, top(suit, 5), 0)
        } else if let Some(high) = straight(any) {
            Self(Class::Straight, high, 0)
        } else if thrice != 0 {
            with_kickers(Class::Three, thrice, 2)
        } else {
            match twice.count_ones() {
                0 => Self(Class::HighCard, top(any, 5), 0),
                1 => with_kickers(Class::Pair, twice, 3),
                _ => with_kickers(Class::TwoPair, top(twice, 2), 1),
            }
        }
    }

    /// "two pair, kings and fives".
    pub fn name(self) -> String {
        const NAMES: [&str; RANKS as usize] = [
            "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king",
            "ace",
        ];
        let one = |ranks: u16| {
            ranks.checked_ilog2().and_then(|rank| NAMES.get(rank as usize)).copied().unwrap_or("")
        };
        let many = |ranks| if one(ranks) == "six" { "sixes".to_owned() } else { format!("{}s", one(ranks)) };
        let Self(class, ranks, rest) = self;
        match class {
            Class::HighCard => format!("{} high", one(ranks)),
            Class::Pair => format!("a pair of {}", many(ranks)),
            Class::TwoPair => format!("two pair, {} and {}", many(ranks), many(ranks & !top(ranks, 1))),
            Class::Three => format!("three {}", many(ranks)),
            Class::Straight => format!("a straight to the {}", one(ranks)),
            Class::Flush => format!("a flush, {} high", one(ranks)),
            Class::FullHouse => format!("a full house, {} over {}", many(ranks), many(rest)),
            Class::Four => format!("four {}", many(ranks)),
            Class::StraightFlush if ranks == 1 << ACE => "a royal flush".to_owned(),
            Class::StraightFlush => format!("a straight flush to the {}", one(ranks)),
        }
    }
}
