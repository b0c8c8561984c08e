//! What a match is waiting for.

use rand::RngExt;
use rand::seq::IteratorRandom;
use serde::{Deserialize, Serialize};

use super::Rng;
use super::ids::{CardId, Eyes, ZoneId, eye};
use super::text::Text;

/// An answer, as places among a question's choices, in rising order. Only a question with a `count` takes more or fewer than one.
pub type Picks = Vec<u16>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub mode: Mode,
    /// The others never learn the answers, or that it was asked.
    pub is_secret: bool,
    /// It is the last window again, so the clock runs on.
    pub continues: bool,
    /// Its player may take back the answer that led to it.
    pub has_a_way_back: bool,
    pub title: Text,
    /// What declining is called.
    pub pass: String,
    pub questions: Vec<Question>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mode {
    /// The first question's seat must answer, unless another is quicker.
    Turn,
    /// All must answer.
    Together,
    /// The first answer within so many seconds counts, and nobody has to give one.
    Window(u32),
    /// There is nothing to choose, and so many seconds to look at the table.
    Rest(u32),
}

/// `C` is how it refers to a card.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Question<C = CardId> {
    pub seat: u8,
    /// The file's own word for it, by which its advice is found.
    pub name: String,
    pub choices: Vec<Choice<C>>,
    /// The fewest and the most cards that make an answer.
    pub count: Option<(usize, usize)>,
    pub wording: Wording,
}

/// What only a person needs.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Wording {
    pub prompt: Text,
    /// What is done with a card that is chosen, such as "Play".
    pub verb: String,
    /// For the choices at these places.
    pub labels: Vec<(u16, Text)>,
    /// Where a chosen card goes.
    pub to: Option<ZoneId>,
    /// The choice that is made when time runs out.
    pub fallback: Option<u16>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Choice<C = CardId> {
    Card(C),
    Cards(Vec<C>),
    /// A card, and where it goes.
    Placed(C, ZoneId),
    Word(String),
    Number(i64),
    Seat(u8),
    Zone(ZoneId),
}

impl<C> Choice<C> {
    pub fn cards(&self) -> &[C] {
        match self {
            Self::Card(card) | Self::Placed(card, _) => std::slice::from_ref(card),
            Self::Cards(cards) => cards,
            Self::Word(_) | Self::Number(_) | Self::Seat(_) | Self::Zone(_) => &[],
        }
    }

    pub fn map<D>(&self, change: impl Fn(&C) -> D) -> Choice<D> {
        match self {
            Self::Card(card) => Choice::Card(change(card)),
            Self::Cards(cards) => Choice::Cards(cards.iter().map(change).collect()),
            Self::Placed(card, zone) => Choice::Placed(change(card), *zone),
            Self::Word(word) => Choice::Word(word.clone()),
            Self::Number(number) => Choice::Number(*number),
            Self::Seat(seat) => Choice::Seat(*seat),
            Self::Zone(zone) => Choice::Zone(*zone),
        }
    }
}

impl<C: Clone> Question<C> {
    pub fn sizes(&self) -> std::ops::RangeInclusive<usize> {
        self.count.map_or(1..=1, |(least, most)| least..=most)
    }

    pub fn allows(&self, picks: &[u16]) -> bool {
        self.sizes().contains(&picks.len())
            && picks.is_sorted_by(|one, next| one < next)
            && picks.iter().all(|pick| usize::from(*pick) < self.choices.len())
    }

    /// What some picks come to.
    pub fn answer(&self, picks: &[u16]) -> Choice<C> {
        let mut chosen = picks.iter().filter_map(|pick| self.choices.get(usize::from(*pick)));
        match self.count {
            Some(_) => Choice::Cards(chosen.flat_map(Choice::cards).cloned().collect()),
            None => chosen.next().cloned().unwrap_or(Choice::Cards(Vec::new())),
        }
    }

    /// Every choice is as likely as any other. None if there is none.
    pub fn at_random(&self, rng: &mut Rng) -> Option<Picks> {
        let size = rng.random_range(self.sizes());
        let mut picks = (0..).take(self.choices.len()).sample(rng, size);
        picks.sort_unstable();
        (picks.len() == size).then_some(picks)
    }

    /// Its answer, if it has only one.
    pub(super) fn only_answer(&self) -> Option<Picks> {
        (*self.sizes().start() == self.choices.len()).then(|| (0..).take(self.choices.len()).collect())
    }
}

impl Decision {
    pub fn question(&self, seat: u8) -> Option<&Question> {
        self.questions.iter().find(|question| question.seat == seat)
    }

    /// Everybody is shown these. Who else could break into a turn is secret.
    pub fn awaited(&self) -> impl Iterator<Item = &Question> {
        self.questions.iter().take(if self.mode == Mode::Turn { 1 } else { usize::MAX })
    }

    pub fn awaited_seats(&self) -> Eyes {
        self.awaited().fold(0, |seats, question| seats | eye(Some(question.seat)))
    }

    pub fn may_be_declined(&self) -> bool {
        matches!(self.mode, Mode::Window(_) | Mode::Rest(_))
    }

    /// Whether both ask the same of the same seats, whatever their words.
    pub(super) fn agrees_with(&self, other: &Self) -> bool {
        let core = |it: &Question| (it.seat, it.choices.clone(), it.count);
        self.mode == other.mode && self.questions.iter().map(core).eq(other.questions.iter().map(core))
    }
}
