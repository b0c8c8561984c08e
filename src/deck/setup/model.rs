//! A checked set-up. Stacks, counters and decks are referred to by their place in its lists.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::deck::lenient::{is_default, text};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Setup {
    pub name: String,
    pub description: String,
    pub players: Span,
    /// The decks that everyone shares.
    pub decks: Vec<String>,
    /// If there are any, each player brings a deck, and gets one of these unless they choose another.
    pub own_decks: Vec<String>,
    /// Who sees hands, if not their owners alone.
    pub hands: Option<SeenBy>,
    /// Somebody runs the game and is not dealt in.
    pub host: bool,
    pub turns: TurnOrder,
    pub score_sheet: bool,
    pub rules: Vec<String>,
    /// Decks and stacks that only work behind the scenes, and are not drawn.
    pub hide: Vec<Site>,
    pub stacks: Vec<StackPlan>,
    pub counters: Vec<CounterPlan>,
    /// What begins each round.
    pub start: Vec<Step>,
    pub buttons: Vec<Button>,
}

/// From `least` to `most`, inclusive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Span {
    pub least: u8,
    pub most: u8,
}

impl Span {
    pub fn contains(self, number: usize) -> bool {
        (self.least.into()..=self.most.into()).contains(&number)
    }
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.least == self.most {
            write!(out, "{}", self.least)
        } else {
            write!(out, "{}–{}", self.least, self.most)
        }
    }
}

/// Who sees the face-down cards of a hand or a stack. A card that is face up and uncovered is for everyone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum SeenBy {
    /// Nothing is special about it: its cards show as they lie, and in a hand they lie face up.
    #[default]
    Everyone,
    Owner,
    Nobody,
    /// Everyone seated but its owner.
    Others,
    /// The host, and its owner if it has one.
    Host,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TurnOrder {
    /// In the order in which people joined.
    #[default]
    Left,
    Right,
    None,
}

/// A `[[setup.stacks]]` block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StackPlan {
    #[serde(deserialize_with = "text")]
    pub name: String,
    /// Each player has one.
    #[serde(skip_serializing_if = "is_default")]
    pub each: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub seen_by: SeenBy,
    /// Only its top card shows.
    #[serde(skip_serializing_if = "is_default")]
    pub squared: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub sorted: bool,
    /// It stands for many stacks, which appear as cards are sent to it.
    #[serde(skip_serializing_if = "is_default")]
    pub split: Option<Split>,
    /// Its cards are repeated beside every hand.
    #[serde(skip_serializing_if = "is_default")]
    pub beside_hand: bool,
}

/// What has a stack to itself.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Split {
    Name,
    Suit,
    /// The cards of one move.
    Play,
}

/// A `[[setup.counters]]` block.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CounterPlan {
    #[serde(deserialize_with = "text")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub each: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub start: i32,
    /// With this, buttons keep it between 0 and here.
    #[serde(skip_serializing_if = "is_default")]
    pub most: Option<i32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Button {
    pub label: String,
    /// How many cards must be selected, and where.
    #[serde(default, skip_serializing_if = "is_default")]
    pub select: Option<(Span, Site)>,
    /// A tap on the card, or on the player to be chosen, presses it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tap: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub choose: Option<Choose>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub who: Audience,
    /// It cannot be taken back, so it stands apart and asks first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ask: bool,
    pub steps: Vec<Step>,
}

impl Button {
    pub fn ends_round(&self) -> bool {
        self.steps.iter().any(|step| step.op == Op::Round)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Choose {
    Player,
    /// One of the stacks that this plan stands for.
    Stack(u8),
}

/// Who is offered a button. Only the host's are refused to others, since turns forbid nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Audience {
    #[default]
    Everyone,
    /// Whoever has the turn.
    Turn,
    /// Whoever has not.
    Others,
    Dealer,
    Host,
}

/// One move of a button, or of the start.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Step {
    pub op: Op,
    #[serde(default, skip_serializing_if = "is_default")]
    pub whom: Whom,
    /// It is made only with so many players.
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: Option<Span>,
}

/// For whom a move is made: whose hand, stacks and counters it means.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Whom {
    #[default]
    Me,
    Everyone,
    Others,
    Chosen,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Op {
    Move(Transfer),
    Shuffle(Site),
    /// Turns cards face up for everyone.
    Reveal(Site),
    /// Shows cards to the chosen player.
    Show(Site),
    /// Turns a stack's face-down plays over anonymously.
    Judge(Site),
    /// Names who played the selected card, gives them a point, and discards all the plays.
    Award,
    /// Turns the selected cards sideways, or back.
    Rotate,
    Straighten(Site),
    Add(Tally, i32),
    Set(Tally, i32),
    Turn(Passing),
    /// Gathers every card, passes the deal on, and starts again. Points stay.
    Round,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Transfer {
    pub amount: Amount,
    pub from: Site,
    pub to: Site,
    #[serde(default, skip_serializing_if = "is_default")]
    pub face_up: Option<bool>,
    /// Only copies of this card.
    #[serde(default, skip_serializing_if = "is_default")]
    pub card: Option<String>,
    /// The amount is what `to` should hold afterwards.
    #[serde(default, skip_serializing_if = "is_default")]
    pub up_to: bool,
    /// What is shuffled in beneath `from` when that runs short.
    #[serde(default, skip_serializing_if = "is_default")]
    pub refill: Option<Site>,
    /// Not while a card that this player played lies in `to`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub once: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Amount {
    Exactly(u16),
    All,
    /// As many as there are players.
    Players,
}

/// A place, as a set-up names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Site {
    Hand,
    /// The draw pile of a shared deck, or else the player's own or the first.
    Deck(Option<u8>),
    /// The same for discards. Without a deck, cards that are sent here each go to their own.
    Discards(Option<u8>),
    Stack(u8),
    /// The cards that were selected for the button.
    Selected,
    /// The stack that was chosen for the button, or the chosen player's hand.
    Chosen,
}

/// Something that is counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tally {
    Points,
    Counter(u8),
    /// The counters on the selected cards.
    Selected,
}

/// Who gets the turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Passing {
    /// The player after the one who pressed.
    Next,
    Me,
    Chosen,
    /// Nobody: the order turns round.
    Reverse,
}

impl Setup {
    pub fn stack(&self, index: u8) -> Option<&StackPlan> {
        self.stacks.get(usize::from(index))
    }

    pub fn counter(&self, index: u8) -> Option<&CounterPlan> {
        self.counters.get(usize::from(index))
    }

    /// Whether a site is another place for each player.
    pub fn is_personal(&self, site: Site) -> bool {
        match site {
            Site::Hand => true,
            Site::Deck(None) | Site::Discards(None) => !self.own_decks.is_empty(),
            Site::Stack(index) => self.stack(index).is_some_and(|plan| plan.each),
            _ => false,
        }
    }

    /// Whether any button makes such a move.
    pub fn has_button_for(&self, is_wanted: impl Fn(&Op) -> bool) -> bool {
        self.buttons.iter().flat_map(|button| &button.steps).any(|step| is_wanted(&step.op))
    }
}
