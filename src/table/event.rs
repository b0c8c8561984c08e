//! What happened, and who may see which cards of it.
//!
//! [`Facts`] has no field that could hold a hidden card. The cards are kept beside it, and come out only
//! through a view for everyone or a private one for a single user.

use serde::{Deserialize, Serialize};

use super::ERASED;
use super::recorded::Recorded;
use super::{CardView, PlaceName, Player, Shelf, What};
use crate::deck::Version;
use crate::ids::{Person, UserId};
use crate::serial::is_default;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub(super) facts: Facts,
    /// The cards that everyone saw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) open: Recorded,
    /// The cards that only `facts.privy` saw.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) secret: Recorded,
    /// The text of a note that only they may read.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) secret_note: String,
    /// The users whose names are part of the names of `facts.from` and `facts.to`, so that they can be erased.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) named_after: [Option<UserId>; 2],
}

/// What anyone may know of an event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Facts {
    pub what: What,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from: Option<PlaceName>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub to: Option<PlaceName>,
    /// Whether `from`, and whether `to`, is a place that a set-up keeps off the board.
    #[serde(default, skip_serializing_if = "is_default")]
    pub off_the_board: (bool, bool),
    /// Whom it concerns, if not the actor.
    #[serde(default, skip_serializing_if = "is_default")]
    pub player: Option<Player>,
    /// How many cards, seen or not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub count: usize,
    /// How many were asked for, if there were not that many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub wanted: Option<usize>,
    /// The dice that decided how many.
    #[serde(default, skip_serializing_if = "is_default")]
    pub dice: Option<String>,
    /// A face-up deal is listed from the lowest card up.
    #[serde(default, skip_serializing_if = "is_default")]
    pub lowest_first: bool,
    /// Who saw the cards that the table did not.
    #[serde(default, skip_serializing_if = "is_default")]
    pub privy: Vec<Person>,
}

/// An event with the cards that its viewer may see.
#[derive(Clone, Debug)]
pub struct EventView {
    pub facts: Facts,
    pub cards: Vec<CardView>,
}

impl Event {
    pub(super) fn new(what: What) -> Self {
        let facts = Facts {
            what,
            from: None,
            to: None,
            off_the_board: (false, false),
            player: None,
            count: 0,
            wanted: None,
            dice: None,
            lowest_first: false,
            privy: Vec::new(),
        };
        Self {
            facts,
            open: Recorded::default(),
            secret: Recorded::default(),
            secret_note: String::new(),
            named_after: [None; 2],
        }
    }

    pub fn facts(&self) -> &Facts {
        &self.facts
    }

    /// The user whom it says that somebody else removed from the table.
    pub fn removed_user(&self) -> Option<UserId> {
        self.facts.player.as_ref().filter(|_| self.facts.what == What::Left)?.user
    }

    pub fn ends_a_match(&self) -> bool {
        matches!(self.facts.what, What::Won(_))
    }

    /// The decks that a view of it needs on its shelf.
    pub fn versions(&self) -> impl Iterator<Item = Version> {
        self.open.versions().chain(self.secret.versions())
    }

    pub(super) fn view(&self, shelf: &Shelf, viewer: Option<UserId>) -> EventView {
        let is_privy = viewer.is_some_and(|viewer| self.facts.is_privy(viewer));
        let secret = is_privy.then(|| self.secret.views(shelf)).into_iter().flatten();
        let mut facts = self.facts.clone();
        if let (What::Noted { text, .. }, true) = (&mut facts.what, is_privy) {
            text.clone_from(&self.secret_note);
        }
        EventView { facts, cards: self.open.views(shelf).chain(secret).collect() }
    }

    /// Removes a user's id and name. Their notes are the caller's to remove, as an event does not know its actor.
    pub fn forget(&mut self, user: UserId) {
        let Facts { what, from, to, player, privy, .. } = &mut self.facts;
        for (place, owner) in [&mut *from, &mut *to].into_iter().zip(&mut self.named_after) {
            if owner.take_if(|owner| *owner == user).is_some() {
                *place = Some(PlaceName::Stack(format!("{ERASED}'s stack")));
            }
        }
        let payer = if let What::Paid { payer, .. } = what { Some(payer) } else { None };
        let hands = [from, to].into_iter().filter_map(|place| match place {
            Some(PlaceName::Hand(player) | PlaceName::Own(player, _)) => Some(player),
            _ => None,
        });
        hands
            .chain(player)
            .chain(payer)
            .filter(|it| it.user == Some(user))
            .for_each(|it| *it = Player::named(ERASED));
        privy.retain(|person| person.id != user);
    }
}

impl EventView {
    /// The text of a note, if it is one and its viewer may read it.
    pub fn note(&self) -> Option<&str> {
        match &self.facts.what {
            What::Noted { text, .. } if !text.is_empty() => Some(text),
            _ => None,
        }
    }
}

impl Facts {
    pub fn is_privy(&self, user: UserId) -> bool {
        self.privy.iter().any(|person| person.id == user)
    }
}
