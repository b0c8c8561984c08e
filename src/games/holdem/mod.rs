//! No-limit Texas hold'em, as a knock-out or at an open table.

mod computer;
mod record;
mod round;
mod scene;
mod seating;
mod strength;
mod table;
#[cfg(test)]
mod tests;
mod words;

use std::sync::LazyLock;
use std::time::Duration;

pub use record::record;
pub use round::Holdem;
use round::{Foul, View};
pub use table::Stakes;
use table::{Event, Involvement, Move};

use super::about::About;
use super::context::SceneContext;
use super::outcome::Outcome;
use super::playing_card::{ACE, Card};
use super::refusal::{Refusal, require};
use super::rules::{GameRng, LobbyOptions, Progress, Rules, Setting, Wait};
use super::seat::Seat;
use crate::deck::{Color, Suit};
use crate::scene::{Markup, Moment, MomentKind, Motion, Press, Scene};

/// How long the end of a hand stays on the table, unless everyone presses Next hand.
const AFTER_A_SHOWDOWN: Duration = Duration::from_secs(10);
const AFTER_FOLDS: Duration = Duration::from_secs(3);
/// How long each street of an all-in is waited for.
const RUN_OUT: Duration = Duration::from_secs(2);

pub static ABOUT: LazyLock<About> = LazyLock::new(|| About {
    key: "holdem".into(),
    name: "Hold'em".into(),
    blurb: "No-limit poker for play chips: a knock-out, or an open table where people come and go.".into(),
    seats: 2..=9,
    minutes: 45,
    color: Color(0x1e_84_49),
    cover: [Suit::Spades, Suit::Diamonds].map(|suit| Card::new(ACE, suit).face()).into(),
    rules: words::rules(),
    has_computers: true,
});

impl Stakes {
    pub const USUAL: Self = Self { chips: 1000, level: 10, is_open: false };
}

impl LobbyOptions for Stakes {
    fn about(&self) -> &About {
        &ABOUT
    }

    fn settings(&self) -> Vec<Setting> {
        let kind = |is_open| if is_open == 0 { "knock-out" } else { "open, with rebuys" }.to_owned();
        let mut settings = vec![
            Setting::among("Table", self.is_open.into(), &[0, 1], kind),
            Setting::among("Chips", self.chips, &[200, 500, 1000, 2000, 5000], |chips| {
                format!("{chips} each")
            }),
        ];
        let rise = Setting::among("Blinds rise", self.level, &[3, 5, 10, 20], |hands| {
            format!("every {hands} hands")
        });
        settings.extend((!self.is_open).then_some(rise));
        settings
    }

    fn set(&mut self, index: usize, value: u32) {
        match index {
            0 => self.is_open = value != 0,
            1 => self.chips = value,
            _ => self.level = value,
        }
    }
}

impl Rules for Holdem {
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
            None if self.table.lacks_players => Wait::Company,
            None if !self.table.is_settled() => Wait::Rest(RUN_OUT),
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
        let Some(seat) = late else {
            return if self.table.is_settled() { self.deal_hand(rng) } else { self.carry_on() };
        };
        // The mildest move is listed first, and whatever is listed is accepted.
        if let Some(mildest) = self.moves(seat).first() {
            self.make(seat, *mildest, rng).ok();
        }
    }

    fn leavers_are_out(&self) -> bool {
        !self.table.stakes.is_open
    }

    fn depart(&mut self, seat: Seat, rng: &mut GameRng) -> Progress {
        self.remove(seat, rng)
    }

    fn set_absent(&mut self, seat: Seat, is_absent: bool, rng: &mut GameRng) -> Progress {
        self.change(seat, |chair| chair.is_absent = is_absent);
        if is_absent { Progress::Same } else { self.deal_if_waiting(rng) }
    }

    fn has_room(&self) -> bool {
        !self.table.is_closing
    }

    fn add_seat(&mut self, rng: &mut GameRng) -> Progress {
        self.sit_down(rng)
    }

    /// At an open table a seat changes hands only when there is no other, and not in the middle of its hand.
    fn can_hand_over(&self, seat: Seat) -> bool {
        let (table, chair) = (&self.table, self.table.chair(seat));
        let is_idle = table.is_settled() || chair.spent == 0 && chair.standing != Involvement::InHand;
        !table.stakes.is_open || is_idle && !table.is_closing && table.chairs.len() == *ABOUT.seats.end()
    }

    fn hand_over(&mut self, seat: Seat) -> Option<i64> {
        self.table.stakes.is_open.then(|| self.cash_out(seat))
    }

    fn deal_number(&self) -> usize {
        self.table.hand as usize
    }

    fn is_endless(&self) -> bool {
        self.table.stakes.is_open
    }

    fn close(&mut self, at_once: bool) -> Progress {
        self.close_table(at_once)
    }

    fn is_out(&self, seat: Seat) -> bool {
        let chair = self.table.chair(seat);
        !self.table.stakes.is_open && (chair.is_out() || chair.is_leaving)
    }

    fn outcome(&self) -> Option<Outcome> {
        let table = &self.table;
        if table.is_closed {
            return Some(Outcome::ranked(table.chairs.len(), |seat| table.profit(seat)));
        }
        let lasted =
            |seat| (Some(seat) == table.winner, table.exits.iter().position(|(out, _)| *out == seat));
        table.winner.map(|_| Outcome::ranked(table.chairs.len(), lasted))
    }

    fn score(&self, seat: Seat) -> Option<i64> {
        self.table.stakes.is_open.then(|| self.table.profit(seat))
    }

    fn events(&self) -> usize {
        self.table.log.total()
    }

    fn recent(&self) -> Vec<Self::Event> {
        self.table.log.recent().to_vec()
    }

    fn tell(event: &Event, _: &Stakes, context: &SceneContext) -> Markup {
        words::line(context, *event)
    }

    fn motions(event: &Event, view: &View, _: &Stakes, _: &SceneContext) -> Vec<Motion> {
        scene::motions(&view.table, *event)
    }

    /// An all-in and a showdown are states of their own, with their own time.
    fn moment_kind(_: &Event) -> Option<MomentKind> {
        None
    }

    fn moment(_: &Event, _: &View, _: &Stakes, _: &SceneContext) -> Option<Moment> {
        None
    }

    /// Nobody's chips are bet for them.
    fn stand_in(view: &View, _: &mut GameRng) -> Option<Move> {
        view.table.moves(view.viewer?).into_iter().find(|legal| *legal != Move::Rebuy)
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
    fn allow_late(chosen: &Move) -> Result<(), Refusal> {
        require(matches!(chosen, Move::Ready | Move::Rebuy), Refusal::Stale)
    }

    fn card_counts(&self) -> Option<Vec<u32>> {
        let table = &self.table;
        let mut card_counts =
            Card::card_counts(self.holes.iter().flatten().chain(&self.pack).chain(&table.board).copied());
        card_counts.push(
            table.chairs.iter().map(|chair| chair.chips).sum::<u32>() + table.pot() + table.withdrawn
                - table.added,
        );
        Some(card_counts)
    }

    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        self.deal_unseen(viewer, rng);
    }
}
