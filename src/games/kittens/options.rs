//! What the kitten game's lobby agrees on: the cards and the nope window.

use serde::{Deserialize, Serialize};

use super::decks::{DEFAULT_DECK, decks};
use super::{Foul, Mix, Printed};
use crate::deck::{Deck, DeckId, Library};
use crate::games::action::Step;
use crate::games::context::duration;
use crate::games::refusal::Refusal;
use crate::games::rules::{LobbyOptions, Setting};
use crate::scene::{Beside, Markup, Note, Offer, PageId, Role, Scene, Shown};
use crate::text::{self, counted};

/// In seconds.
const NOPE_WINDOWS: [u32; 9] = [3, 5, 10, 15, 30, 60, 600, 3600, 43_200];
const USUAL_WINDOW: u32 = 10;
/// A window of up to this long is only for players who are watching.
const SHORT_WINDOW: u32 = 60;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Options {
    pub nope_window: u32,
    pub mix: Mix,
}

/// What the catalogue can do to the list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Deck(Mix),
    Copies(Printed, u16),
}

/// A lobby's cards, as its catalogue shows them.
#[derive(Clone, Copy)]
pub struct CardList<'a> {
    pub step: Step,
    pub mix: &'a Mix,
    pub players: usize,
}

impl CardList<'_> {
    pub fn summary(self) -> Markup {
        summary(self.mix, self.players)
    }
}

impl Options {
    pub fn of(mix: Mix) -> Self {
        Self { nope_window: USUAL_WINDOW, mix }
    }

    pub fn change(&mut self, change: &Change) -> Result<(), Refusal> {
        match change.clone() {
            Change::Deck(mix) => self.mix = mix,
            Change::Copies(face, copies) => self.mix.set_copies(face, copies).map_err(Foul::BadList)?,
        }
        Ok(())
    }
}

impl Options {
    /// `deck` is the one that was asked for, if any.
    pub fn new(library: &Library, deck: Option<&Deck>) -> Result<Self, Refusal> {
        let usual = || decks(library).find(|deck| deck.id() == DeckId::of(DEFAULT_DECK));
        let deck = deck.or_else(|| usual()?.deck().ok().map(AsRef::as_ref)).ok_or(Foul::NoDeck)?;
        Ok(Self::of(Mix::of_deck(deck).map_err(Foul::BadList)?))
    }
}

impl LobbyOptions for Options {
    fn about(&self) -> &crate::games::About {
        &super::ABOUT
    }

    fn settings(&self) -> Vec<Setting> {
        vec![Setting::among("Nope window", self.nope_window, &NOPE_WINDOWS, duration)]
    }

    fn set(&mut self, _index: usize, seconds: u32) {
        self.nope_window = seconds;
    }

    fn show(&self, players: usize, is_slow: bool, scene: &mut Scene) {
        if is_slow && self.nope_window <= SHORT_WINDOW {
            let warning = "⚠️ With turns this long, plays will be settled before the others see them. Choose a \
                           longer nope window.";
            scene.notes.push(Note::new("Time", warning, Beside::Board));
        }
        scene.notes.push(Note::new("Cards", summary(&self.mix, players), Beside::Board));
        scene
            .offers
            .push(Offer::browsing("Cards", PageId::Catalogue(0)).role(Role::Setting).shown(Shown::Board(1)));
    }
}

/// The list in a line, and what is wrong with it for those who have joined. It may be unfair while it is edited.
fn summary(mix: &Mix, players: usize) -> Markup {
    let edited = if mix.is_edited() { ", edited" } else { "" };
    let list = format!("{}{edited}: {}", text::bold(mix.name()), counted(mix.size(), "card"));
    match mix.plan(players.max(2)) {
        Ok(plan) if plan.copies > 1 => format!("{list}, twice over for this many players"),
        Ok(_) => list,
        Err(reason) => format!("{list}\n⚠️ {reason}"),
    }
}
