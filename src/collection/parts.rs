//! The parts of a card or a deck that a form shows, as text to edit.

use serde::{Deserialize, Serialize};

use super::Refusal;
use crate::deck::{Card, Color, Draft, Image};

/// What one field of a form holds.
const LONGEST_ANSWER: usize = 4000;

pub trait Part: Copy {
    type Whole;

    /// `None` if no text would read back as the same.
    fn get(self, whole: &Self::Whole) -> Option<String>;

    fn set(self, whole: &mut Self::Whole, answer: &str) -> Result<(), Refusal>;

    fn is_multiline(self) -> bool;

    /// What the form starts with. `None` if a form cannot hold it: then an empty answer keeps it.
    fn shown(self, whole: &Self::Whole) -> Option<String> {
        let text = self.get(whole)?;
        let text = if self.is_multiline() { text } else { text.replace(char::is_control, " ") };
        // Discord's client may count an emoji as two.
        Some(text.trim().to_owned()).filter(|text| text.encode_utf16().count() <= LONGEST_ANSWER)
    }
}

/// Sets the parts whose answers differ from what the form showed, and leaves the others exactly as they are.
pub(super) fn fill<P: Part>(parts: &[P], whole: &mut P::Whole, answers: &[String]) -> Result<(), Refusal> {
    for (part, answer) in parts.iter().zip(answers) {
        if part.shown(whole).unwrap_or_default() != answer.trim() {
            part.set(whole, answer.trim())?;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CardPart {
    Name,
    Text,
    Copies,
    Source,
    Picture,
    Rank,
    Suit,
    Kind,
    Subtitle,
    Reversed,
    Tags,
    Fields,
    Id,
}

/// A form has five fields, so a card takes several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CardPage {
    Main,
    /// What matters most in a look-up deck.
    Entry,
    /// What matters most in a game's deck.
    Game,
    More,
    Marks,
}

impl CardPage {
    pub fn first_for(draft: &Draft) -> Self {
        match (draft.draws_from.is_empty(), draft.game.is_empty()) {
            (false, _) => Self::Entry,
            (_, false) => Self::Game,
            _ => Self::Main,
        }
    }

    pub fn parts(self) -> &'static [CardPart] {
        use CardPart::*;
        match self {
            Self::Main => &[Name, Text, Copies, Source, Picture],
            Self::Entry => &[Name, Text, Rank, Suit, Source],
            Self::Game => &[Name, Text, Copies, Kind, Picture],
            Self::More => &[Subtitle, Reversed, Fields, Source, Picture],
            Self::Marks => &[Rank, Suit, Kind, Tags, Id],
        }
    }
}

impl Part for CardPart {
    type Whole = Card;

    fn get(self, card: &Card) -> Option<String> {
        Some(match self {
            Self::Name => card.name.clone(),
            Self::Text => card.text.clone(),
            Self::Copies => card.copies.to_string(),
            Self::Source => card.source.clone(),
            Self::Picture => card.image.as_ref().map_or("", Image::as_written).to_owned(),
            Self::Rank => card.rank.clone(),
            Self::Suit => card.suit.clone(),
            Self::Kind => card.kind.clone(),
            Self::Subtitle => card.subtitle.clone(),
            Self::Reversed => card.reversed.clone(),
            Self::Id => card.id.clone(),
            Self::Tags => Some(card.tags.join(", ")).filter(|text| tags(text) == card.tags)?,
            Self::Fields => {
                let lines: Vec<_> =
                    card.fields.iter().map(|(label, value)| format!("{label}: {value}")).collect();
                Some(lines.join("\n")).filter(|text| fields(text).is_ok_and(|read| read == card.fields))?
            }
        })
    }

    fn set(self, card: &mut Card, answer: &str) -> Result<(), Refusal> {
        match self {
            Self::Name => card.name = answer.to_owned(),
            Self::Text => card.text = answer.to_owned(),
            Self::Copies => card.copies = copies(answer)?,
            Self::Source => card.source = answer.to_owned(),
            Self::Picture => card.image = picture(answer)?,
            Self::Rank => card.rank = answer.to_owned(),
            Self::Suit => card.suit = answer.to_owned(),
            Self::Kind => card.kind = answer.to_owned(),
            Self::Subtitle => card.subtitle = answer.to_owned(),
            Self::Reversed => card.reversed = answer.to_owned(),
            Self::Id => card.id = answer.to_owned(),
            Self::Tags => card.tags = tags(answer),
            Self::Fields => card.fields = fields(answer)?,
        }
        Ok(())
    }

    fn is_multiline(self) -> bool {
        matches!(self, Self::Text | Self::Reversed | Self::Fields)
    }
}

fn copies(answer: &str) -> Result<u32, Refusal> {
    if answer.is_empty() {
        return Ok(1);
    }
    let number = answer.trim_matches(['x', 'X', '×', ' ']).parse();
    number.map_err(|_| {
        Refusal::new("Copies takes a whole number. Type one such as 3, or leave it empty for 1.")
    })
}

fn picture(answer: &str) -> Result<Option<Image>, Refusal> {
    match Image::parse(answer) {
        url @ Image::Url(_) => Ok(Some(url)),
        _ if answer.is_empty() => Ok(None),
        _ => Err(Refusal::new(
            "A picture needs an address that starts with https://. To use a picture file, upload it in a zip \
             with the deck's file.",
        )),
    }
}

fn tags(answer: &str) -> Vec<String> {
    answer.split(',').map(str::trim).filter(|tag| !tag.is_empty()).map(str::to_owned).collect()
}

/// A line without a label continues the field above it.
fn fields(answer: &str) -> Result<Vec<(String, String)>, Refusal> {
    let mut fields: Vec<(String, String)> = Vec::new();
    for line in answer.lines() {
        let labelled = line.split_once(':').filter(|(_, value)| !value.starts_with("//"));
        match (labelled, fields.last_mut()) {
            (Some((label, value)), _) => fields.push((label.trim().to_owned(), value.trim().to_owned())),
            (None, Some((_, value))) => value.extend(["\n", line]),
            (None, None) => {
                return Err(Refusal::new("A field needs a label. Write one per line, as in Cost: 3."));
            }
        }
    }
    let mut labels = std::collections::HashSet::new();
    if fields.iter().all(|(label, _)| !label.is_empty() && labels.insert(label)) {
        return Ok(fields);
    }
    Err(Refusal::new("Each field needs a label of its own. Write one per line, as in Cost: 3."))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckPart {
    Description,
    Category,
    Color,
    Source,
    DrawsFrom,
}

impl DeckPart {
    pub const ALL: [Self; 5] =
        [Self::Description, Self::Category, Self::Color, Self::Source, Self::DrawsFrom];
}

impl Part for DeckPart {
    type Whole = Draft;

    fn get(self, draft: &Draft) -> Option<String> {
        Some(match self {
            Self::Description => draft.description.clone(),
            Self::Category => draft.category.clone(),
            Self::Color => draft.color.map(|color| color.to_string()).unwrap_or_default(),
            Self::Source => draft.source.clone(),
            Self::DrawsFrom => draft.draws_from.clone(),
        })
    }

    fn set(self, draft: &mut Draft, answer: &str) -> Result<(), Refusal> {
        match self {
            Self::Description => draft.description = answer.to_owned(),
            Self::Category => draft.category = answer.to_owned(),
            Self::Color if answer.is_empty() => draft.color = None,
            Self::Color => {
                let unknown = || Refusal::new("I don't know that colour. Type one such as green or #7a9e3a.");
                draft.color = Some(Color::parse(answer).ok_or_else(unknown)?);
            }
            Self::Source => draft.source = answer.to_owned(),
            Self::DrawsFrom => draft.draws_from = answer.to_owned(),
        }
        Ok(())
    }

    fn is_multiline(self) -> bool {
        self == Self::Description
    }
}

/// What to call a card as it was written, which may be without a name.
pub fn card_label(card: &Card) -> String {
    let face = format!("{} {}", card.rank, card.suit);
    let candidates = [&card.name, &card.text, &face, &card.subtitle, &card.id, &card.kind];
    let label = candidates.into_iter().map(|text| text.trim()).find(|text| !text.is_empty());
    label.unwrap_or("Card without a name").chars().take(crate::deck::limits::MAX_CARD_NAME).collect()
}
