//! No-limit Texas hold'em, played until one player has all the chips.

mod computer;
mod record;
mod round;
mod scene;
mod strength;
mod table;
#[cfg(test)]
mod tests;

use std::time::Duration;

pub use record::record;
pub use round::Holdem;
use round::{Foul, View};
use table::{Event, Move, Stakes};

use super::context::SceneContext;
use super::playing_card::Card;
use super::refusal::{Refusal, require};
use super::rules::{About, GameRng, LobbyOptions, Progress, Rules, Setting, Wait};
use super::seat::{Departure, Seat};
use crate::deck::{Color, Deck, Library};
use crate::scene::{Press, Scene};

/// How long the end of a hand stays on the table, unless everyone presses Next hand.
const AFTER_A_SHOWDOWN: Duration = Duration::from_secs(10);
const AFTER_FOLDS: Duration = Duration::from_secs(3);

impl LobbyOptions for Stakes {
    fn new(_library: &Library, deck: Option<&Deck>) -> Result<Self, Refusal> {
        require(deck.is_none(), Refusal::OwnCards)?;
        Ok(Self { chips: 1000, level: 10 })
    }

    fn settings(&self) -> Vec<Setting> {
        vec![
            Setting::among("Chips", self.chips, &[200, 500, 1000, 2000, 5000], |chips| {
                format!("{chips} each")
            }),
            Setting::among("Blinds rise", self.level, &[3, 5, 10, 20], |hands| {
                format!("every {hands} hands")
            }),
        ]
    }

    fn set(&mut self, index: usize, value: u32) {
        *if index == 0 { &mut self.chips } else { &mut self.level } = value;
    }
}

impl Rules for Holdem {
    const ABOUT: &'static About = &About {
        key: "holdem",
        name: "Hold'em",
        blurb: "No-limit poker for play chips, with rising blinds. Take them all.",
        seats: 2..=9,
        color: Color(0x1e_84_49),
        rules: scene::rules,
    };
    type Options = Stakes;
    type Move = Move;
    type Event = table::Event;
    type View = View;

    fn deal(stakes: &Stakes, seats: usize, rng: &mut GameRng) -> Result<Self, Refusal> {
        Ok(Self::new(*stakes, &vec![stakes.chips; seats], rng))
    }

    fn wait(&self, _stakes: &Stakes) -> Wait {
        match self.table.turn() {
            Some(_) => Wait::Turn,
            None => Wait::Rest(if self.table.last.shown.is_empty() { AFTER_FOLDS } else { AFTER_A_SHOWDOWN }),
        }
    }

    fn awaited(&self) -> Vec<Seat> {
        self.table.looking.iter().copied().chain(self.table.turn()).collect()
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        self.table.moves(seat)
    }

    fn play(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        self.make(seat, chosen, rng)
    }

    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng) {
        let Some(seat) = late else { return self.deal_hand(rng) };
        self.table.log.push(Event::TimedOut(seat));
        // The mildest move is listed first, and whatever is listed is accepted.
        if let Some(mildest) = self.moves(seat).first() {
            self.make(seat, *mildest, rng).ok();
        }
    }

    fn depart(&mut self, seat: Seat, why: Departure, rng: &mut GameRng) -> Progress {
        self.remove(seat, why, rng)
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.table.chair(seat).is_out()
    }

    fn winner(&self) -> Option<Seat> {
        self.table.winner
    }

    fn events(&self) -> usize {
        self.table.log.total()
    }

    fn recent(&self) -> Vec<Self::Event> {
        self.table.log.recent().to_vec()
    }

    fn tell(event: Self::Event, _: &Self::Options, context: &SceneContext) -> crate::scene::Markup {
        scene::line(context, event)
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let hole = viewer.map(|seat| self.hole(seat).to_vec()).unwrap_or_default();
        View { table: self.table.clone(), viewer, hole }
    }

    fn choose(view: &View, rng: &mut GameRng) -> Option<Move> {
        computer::choose(view, rng)
    }

    fn show(view: &View, _stakes: &Stakes, context: &SceneContext, scene: &mut Scene) {
        scene::show(view, context, scene);
    }

    fn read(&self, seat: Seat, press: &Press) -> Result<Move, Refusal> {
        if press.command.read::<String>().as_deref() != Some(scene::RAISE_AS_TYPED) {
            return press.command.read().ok_or(Refusal::Unknown);
        }
        let (least, most) = self.table.raises(seat).ok_or(Refusal::NotNow)?.into_inner();
        let typed = press.answers.first().and_then(|typed| typed.replace([',', ' '], "").parse().ok());
        typed.map(Move::Raise).ok_or_else(|| Refusal::rule(Foul::Amount(least, most)))
    }

    /// Next hand does nothing once it has been dealt, and that is what was asked for.
    fn allow_late(chosen: Move) -> Result<(), Refusal> {
        require(chosen == Move::Ready, Refusal::Stale)
    }

    fn card_counts(&self) -> Option<Vec<u32>> {
        let table = &self.table;
        let mut card_counts =
            Card::card_counts(self.holes.iter().flatten().chain(&self.pack).chain(&table.board).copied());
        card_counts
            .push(table.chairs.iter().map(|chair| chair.chips).sum::<u32>() + table.pot() + table.withdrawn);
        Some(card_counts)
    }

    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        self.deal_unseen(viewer, rng);
    }
}
