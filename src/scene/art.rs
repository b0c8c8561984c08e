//! What is drawn on a face, as far as the card's own words tell.

use crate::deck::tarot::Arcanum;
use crate::deck::{Card, Color, PlayingFace};

/// A longer name is more than a colour and a sign.
const LONGEST_BOLD_NAME: usize = 32;

/// What is drawn on a face that has no picture of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Art {
    /// The name and the text, framed in the card's colour.
    Plain,
    Playing(PlayingFace),
    Joker {
        red: bool,
    },
    /// A number or symbol card. It is `colored` if its colour is its own and not its deck's, and so counts in play.
    Bold {
        sign: Sign,
        colored: bool,
    },
    Tarot(Arcanum),
    /// One of the picture's emblems, by name: "defuse", "nope".
    Emblem(&'static str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sign {
    Number(i16),
    Letter(char),
    Plus(u8),
    Skip,
    Reverse,
    Wild,
    WildPlus(u8),
}

impl Art {
    /// With the card's own colour, if it has one. A number card may have it from its name or suit: "Red 5".
    pub(super) fn of(card: &Card) -> (Self, Option<Color>) {
        match card.face() {
            Some(face) => (Self::Playing(face), card.color),
            None if card.is_joker() => {
                (Self::Joker { red: card.name.to_lowercase().contains("red") }, card.color)
            }
            None => bold(card).unwrap_or((Self::Plain, card.color)),
        }
    }
}

fn bold(card: &Card) -> Option<(Art, Option<Color>)> {
    let name = Some(&card.name).filter(|name| name.len() <= LONGEST_BOLD_NAME)?.to_lowercase();
    let suit = card.suit.to_lowercase();
    let (qualities, rest): (Vec<&str>, Vec<&str>) =
        name.split_whitespace().partition(|word| Color::named(word).is_some() || *word == suit);
    let color = card.color.or_else(|| qualities.into_iter().chain([suit.as_str()]).find_map(Color::named));
    let sign = match Sign::parse(&rest.concat()) {
        // Without a colour, a number with a text is only the heading of that text.
        Some(Sign::Number(_) | Sign::Letter(_)) if color.is_none() && !card.text.is_empty() => return None,
        Some(sign) => sign,
        None => match Sign::parse(&card.rank.to_lowercase().replace(' ', ""))? {
            Sign::Number(_) | Sign::Letter(_) if !card.text.is_empty() => return None,
            sign => sign,
        },
    };
    Some((Art::Bold { sign, colored: color.is_some() }, color))
}

impl Sign {
    /// From lower case without spaces.
    fn parse(text: &str) -> Option<Self> {
        let mut letters = text.chars();
        Some(match (text, text.strip_prefix("wild")) {
            ("skip" | "⊘", _) => Self::Skip,
            ("reverse" | "⇄", _) => Self::Reverse,
            (_, Some("" | "card")) => Self::Wild,
            (_, Some(rest)) => Self::WildPlus(penalty(rest)?),
            _ => match (penalty(text), number(text), letters.next(), letters.next()) {
                (Some(cards), ..) => Self::Plus(cards),
                (_, Some(number), ..) => Self::Number(number),
                (_, _, Some(letter), None) if letter.is_ascii_alphabetic() => {
                    Self::Letter(letter.to_ascii_uppercase())
                }
                _ => return None,
            },
        })
    }
}

fn penalty(text: &str) -> Option<u8> {
    let count = ["+", "draw", "plus"].into_iter().find_map(|prefix| text.strip_prefix(prefix))?;
    u8::try_from(number(count)?).ok()
}

fn number(text: &str) -> Option<i16> {
    const WORDS: [&str; 11] =
        ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
    let spelt = (0..).zip(WORDS).find(|(_, word)| *word == text).map(|(number, _)| number);
    spelt.or_else(|| text.parse().ok()).filter(|number| (-99..1000).contains(number))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn art(card: &str) -> (Art, Option<Color>) {
        Art::of(&toml::from_str(card).unwrap())
    }

    #[test]
    fn number_and_symbol_cards_are_known_however_they_are_written() {
        for (card, sign, color) in [
            ("name = 'Red 5'", Sign::Number(5), "red"),
            ("name = 'Seven Blue'", Sign::Number(7), "blue"),
            ("name = 'Green Draw Two'\ntext = 'The next player draws.'", Sign::Plus(2), "green"),
            ("name = 'Coral 3'\nsuit = 'Coral'\ncolor = '#f76'", Sign::Number(3), "#f76"),
            ("name = 'Nap'\nrank = 'Skip'\nsuit = 'Yellow'\ntext = 'Zzz.'", Sign::Skip, "yellow"),
            ("name = 'Red 5'\ncolor = 'blue'", Sign::Number(5), "blue"),
            ("name = 'Wild +4'", Sign::WildPlus(4), ""),
            ("name = '-2'", Sign::Number(-2), ""),
            ("name = 'Nine of Acorns'\nrank = 9\nsuit = 'Acorns'", Sign::Number(9), ""),
        ] {
            let color = Color::parse(color);
            assert_eq!(art(card), (Art::Bold { sign, colored: color.is_some() }, color), "{card}");
        }
    }

    #[test]
    fn a_card_with_something_to_say_keeps_its_words_and_its_decks_colour() {
        for card in [
            "name = 'Red Sky'",
            "name = 'Red'",
            "name = 'Wildfire'",
            "name = '12'\ntext = 'What did you last lose?'",
            "name = 'Guard'\nrank = 1\ntext = 'Name a card.'",
        ] {
            assert_eq!(art(card), (Art::Plain, None), "{card}");
        }
    }
}
