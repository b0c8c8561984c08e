//! What a viewer may do, and what comes back when they do it.
//!
//! Every button, in Discord and in the page, is an [`Offer`]. A front end finds one by its key, places and colours it by its
//! role, and knows from its subject which cards it is about. Its label is only ever shown: two offers may share one, and
//! rewording any of them must change nothing.

use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};
use std::sync::{Arc, OnceLock};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::Value;
use serde_json::value::RawValue;

use super::{Face, Markup, PileId, Spot};
use crate::deck::Color;
use crate::fingerprint;

/// A button, or a line of a menu. Only what can work is offered.
///
/// Offers are most of a scene, and a move changes few of them. So scenes share them, and one that has been hashed keeps
/// its hash. Changing an offer changes that copy alone.
#[derive(Clone, Debug)]
pub struct Offer(Arc<(Terms, OnceLock<u64>)>);

/// All that an [`Offer`] says.
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Terms {
    pub key: OfferKey,
    /// Whose command it sends.
    pub engine: Engine,
    pub role: Role,
    pub subject: Subject,
    pub state: State,
    pub shown: Shown,
    /// Taking it up twice in a row is meant twice, as with Draw. For any other offer, a second tap is a slip.
    pub repeats: bool,
    pub label: String,
    /// What it says instead where it stands for a card in a row of cards, if that differs.
    pub short: String,
    /// Shown under the label where there is room.
    pub detail: String,
    /// Where its cards go. Dropping them there takes it up.
    pub target: Option<Spot>,
    /// The cards of the hand that it stands for, though it is sent without them. Selecting those brings it up.
    pub uses: Option<Uses>,
    /// The colour or the cards that it is a choice of, for a front end that can show them.
    pub color: Option<Color>,
    pub faces: Vec<Face>,
    /// The number that it is a choice of, such as a raise's.
    pub amount: Option<i64>,
    /// What a page asks before it sends this, since a thumb may slip. Empty if nothing.
    pub warning: String,
    pub behavior: Behavior,
}

/// Any `count` of the cards at these positions.
#[derive(Clone, Debug, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Uses {
    pub count: usize,
    pub among: Vec<u16>,
}

/// What an offer is. It stays the same from one scene to the next, and two offers share it only if they do the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct OfferKey(pub u32);

/// The two things that a channel has one of, and that make scenes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Engine {
    #[default]
    Table,
    Game,
}

/// What sort of thing an offer does, which decides its place and its colour.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Role {
    /// What the viewer most likely wants now.
    Main,
    /// Moves play on for everybody: Start, End turn, Resume.
    Advance,
    /// Lets a chance go by.
    Pass,
    /// Costs something that cannot be had back.
    Risky,
    Undo,
    Join,
    Exit,
    /// Changes a score or a counter.
    Score,
    /// Helps the viewer to choose, and is no move.
    Help,
    /// Changes how the game is played, and is no move in it.
    Setting,
    /// Holds the offers that a narrow place has no room for. A front end with a menu of its own may spread them there.
    More,
    #[default]
    Other,
}

/// What an offer acts on, and so which cards and which mark go back with its [`Press`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Subject {
    /// The table as a whole, with the scene's mark.
    #[default]
    Table,
    /// Cards that are selected in the viewer's hand, with the hand's mark.
    Hand,
    /// A whole pile, with its mark.
    Pile(PileId),
    /// Cards that are selected in a pile, with its mark.
    Cards(PileId),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum State {
    #[default]
    Ready,
    /// It cannot work now, and keeps its place so that the others do not move under a finger.
    Disabled,
    /// The choice that is in force.
    Chosen,
}

/// Where one of a scene's own offers stands. The board is everyone's, so it draws the scene of no viewer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Shown {
    /// On the board, in this row, from 0 to 4.
    Board(u8),
    #[default]
    Hand,
    /// Under the hand in the chat alone. It stands for a tap on a card of the table, which a page has no need of.
    Chat,
    /// Under the hand, in a menu of what is seldom needed.
    More,
}

/// What taking an offer up does.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Behavior {
    Send(Command),
    /// Sends the command with the cards that the viewer has selected in the offer's subject.
    Pick(Pick),
    /// Opens further offers. Nothing is spent until one of them is sent.
    Choose(Vec<Offer>),
    /// The same, where the choices are worth a menu that is always in view.
    Menu(Vec<Offer>),
    /// Sends the command with typed answers, one for each of at most five questions.
    Ask(Vec<Question>, Command),
    /// Shows a page of text under the offer's label, such as the rules.
    Read(Markup),
    /// Shows a [`Page`](super::Page), which the service makes when it is asked for.
    Browse(PageId),
    Open(Screen),
}

#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Pick {
    pub least: usize,
    pub most: usize,
    /// The positions that may be picked. Empty if any may.
    pub among: Vec<u16>,
    pub command: Command,
}

#[derive(Clone, Debug, Default, PartialEq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Question {
    pub label: String,
    pub hint: String,
    /// What the field starts with.
    pub value: String,
    pub input: Input,
    pub required: bool,
}

/// What sort of answer a question takes, so that a phone can bring the right keys.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Input {
    #[default]
    Line,
    Lines,
    /// A whole number, of 0 or more.
    Count,
    /// A whole number, which may have a sign.
    Signed,
    /// A number between two, for which a slider will do.
    Range {
        least: i64,
        most: i64,
        step: i64,
    },
}

/// A list that is too long, or too seldom wanted, to be part of every scene.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum PageId {
    /// Everything that can be played here.
    Games,
    Decks,
    /// The decks, to deal from one.
    Deal,
    /// The cards of a pile that lie face up.
    Pile(PileId),
    /// The cards that a lobby can play with, from this page of them on.
    Catalogue(u16),
    /// The decks that a game file's lobby can choose from, by the place of the one that they would replace.
    DecksFor(u8),
    /// A card of the catalogue, by the key of its offer there.
    Card(OfferKey),
}

/// A message of Discord's that the page has no need of, since it shows the same all the time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Hand,
    /// The hand, with this offer of it opened.
    InHand(OfferKey),
    /// The link to the live table.
    LiveTable,
    /// All that the board may have had no room for.
    Details,
    MoveCards,
    /// The spread that was laid at this step.
    Spread(u64),
}

/// What an offer does, in the terms of the table or game that made it. It comes back from outside, so it carries
/// no privilege, and it is checked like anything typed. A button's id holds it, which leaves it 70 characters of
/// JSON, or 40 for a [`Pick`].
#[derive(Clone, Debug, PartialEq, Hash)]
pub struct Command(String);

/// An offer that was taken up.
#[derive(Clone, Debug, PartialEq)]
pub struct Press {
    pub command: Command,
    /// The positions that were selected, in the order in which they were.
    pub cards: Vec<u16>,
    /// The mark that the offer's subject bore when the player looked at it.
    pub mark: u64,
    pub answers: Vec<String>,
}

impl OfferKey {
    /// From whatever tells the offer apart from its neighbours. That must not include a step or a mark.
    pub fn of(identity: &(impl Hash + ?Sized)) -> Self {
        Self((fingerprint::of(identity) >> 32) as u32)
    }
}

impl Command {
    pub fn of(command: &impl Serialize) -> Self {
        Self(serde_json::to_string(command).unwrap_or_else(|_| "null".into()))
    }

    pub fn read<T: DeserializeOwned>(&self) -> Option<T> {
        serde_json::from_str(&self.0).ok()
    }

    pub fn as_json(&self) -> &str {
        &self.0
    }
}

impl<'de> Deserialize<'de> for Command {
    /// By way of a value, since raw JSON cannot be read from inside a tagged enum.
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Value::deserialize(from).map(|value| Self::of(&value))
    }
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        serde_json::from_str::<&RawValue>(&self.0).map_err(serde::ser::Error::custom)?.serialize(to)
    }
}

impl From<Command> for Press {
    fn from(command: Command) -> Self {
        Self { command, cards: Vec::new(), mark: 0, answers: Vec::new() }
    }
}

impl Deref for Offer {
    type Target = Terms;

    fn deref(&self) -> &Terms {
        &self.0.0
    }
}

impl DerefMut for Offer {
    fn deref_mut(&mut self) -> &mut Terms {
        let (terms, hash) = Arc::make_mut(&mut self.0);
        hash.take();
        terms
    }
}

impl PartialEq for Offer {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl Hash for Offer {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.1.get_or_init(|| fingerprint::transient(&**self)).hash(state);
    }
}

impl Offer {
    /// A pick is about the hand unless it is told otherwise, and a list of choices about what they are about.
    pub fn new(key: OfferKey, label: impl Into<String>, behavior: Behavior) -> Self {
        let subject = match &behavior {
            Behavior::Pick(_) => Subject::Hand,
            Behavior::Choose(offers) | Behavior::Menu(offers) => {
                offers.iter().find(|offer| offer.takes_cards()).map_or(Subject::Table, |offer| offer.subject)
            }
            _ => Subject::Table,
        };
        let terms = Terms {
            key,
            engine: Engine::Table,
            role: Role::Other,
            subject,
            state: State::Ready,
            shown: Shown::Hand,
            repeats: false,
            label: label.into(),
            short: String::new(),
            detail: String::new(),
            target: None,
            uses: None,
            color: None,
            faces: Vec::new(),
            amount: None,
            warning: String::new(),
            behavior,
        };
        Self(Arc::new((terms, OnceLock::new())))
    }

    pub fn opening(label: impl Into<String>, screen: Screen) -> Self {
        Self::new(OfferKey::of(&("screen", screen)), label, Behavior::Open(screen))
    }

    pub fn browsing(label: impl Into<String>, page: PageId) -> Self {
        Self::new(OfferKey::of(&("page", page)), label, Behavior::Browse(page))
    }

    /// Whether it waits for cards to be selected.
    pub fn takes_cards(&self) -> bool {
        matches!(self.subject, Subject::Hand | Subject::Cards(_))
    }

    /// The further offers that it opens.
    pub fn choices(&self) -> &[Self] {
        if let Behavior::Choose(offers) | Behavior::Menu(offers) = &self.behavior { offers } else { &[] }
    }

    #[must_use]
    pub fn with(mut self, change: impl FnOnce(&mut Terms)) -> Self {
        change(&mut self);
        self
    }

    #[must_use]
    pub fn detail(self, detail: impl Into<String>) -> Self {
        self.with(|it| it.detail = detail.into())
    }

    #[must_use]
    pub fn short(self, short: impl Into<String>) -> Self {
        self.with(|it| it.short = short.into())
    }

    #[must_use]
    pub fn role(self, role: Role) -> Self {
        self.with(|it| it.role = role)
    }

    #[must_use]
    pub fn onto(self, target: impl Into<Spot>) -> Self {
        self.with(|it| it.target = Some(target.into()))
    }

    #[must_use]
    pub fn warning(self, warning: impl Into<String>) -> Self {
        self.with(|it| it.warning = warning.into())
    }

    #[must_use]
    pub fn about(self, subject: Subject) -> Self {
        self.with(|it| it.subject = subject)
    }

    #[must_use]
    pub fn enabled(self, is_enabled: bool) -> Self {
        if is_enabled { self } else { self.with(|it| it.state = State::Disabled) }
    }

    #[must_use]
    pub fn chosen(self, is_chosen: bool) -> Self {
        if is_chosen { self.with(|it| it.state = State::Chosen) } else { self }
    }

    #[must_use]
    pub fn shown(self, shown: Shown) -> Self {
        if self.shown == shown { self } else { self.with(|it| it.shown = shown) }
    }
}
