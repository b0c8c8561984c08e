//! The kitten game: draw a kitten that you cannot defuse, and you are out.

pub mod catalogue;
mod computer;
pub mod decks;
mod event;
mod foul;
mod kind;
mod memory;
mod mix;
mod moments;
mod moves;
mod offers;
mod options;
mod phase;
mod round;
mod scene;
#[cfg(test)]
pub(crate) mod tests;
mod view;
mod words;

use std::sync::LazyLock;
use std::time::Duration;

use event::{Event, Exit, Secret, Sighting};
use foul::Foul;
use kind::Effect;
pub use kind::Kind;
use mix::{BadList, Unfair};
pub use mix::{CardRef, Family, Mix, Printed};
pub use moves::Move;
use moves::{Play, Spelt};
pub use options::{CardList, Change, Options};
use phase::{Phase, Turn, Window};
pub use round::Round;
use view::{HandView, RoundView, SeatView, View};

use super::about::About;
use super::context::SceneContext;
use super::outcome::Outcome;
use super::refusal::{Refusal, require};
use super::rules::{GameRng, Progress, Rules, Wait};
use super::seat::Seat;
use crate::scene::{Markup, Moment, MomentKind, Motion, Press, Scene};

/// How long after a nope another is taken for one that was meant for the same play.
const NOPE_GUARD: Duration = Duration::from_millis(1500);
/// How long a window stays open for those who pass automatically, so that they can still nope.
const MOMENT_TO_NOPE: Duration = Duration::from_secs(4);

pub static ABOUT: LazyLock<About> = LazyLock::new(|| About {
    key: "kittens".into(),
    name: "Kittens".into(),
    blurb: "Draw a kitten that you cannot defuse and you are out. Be the last one left.".into(),
    seats: 2..=10,
    minutes: 15,
    color: words::COLOR,
    cover: [Kind::Defuse, Kind::Kitten].map(words::emblem).into(),
    rules: words::rules(),
    has_computers: true,
});

impl Rules for Round {
    type Options = Options;
    type Move = Move;
    type Event = Event;
    type View = View;

    fn deal(options: &Options, seats: usize, rng: &mut GameRng) -> Result<Self, Refusal> {
        Ok(Self::new(&options.mix, seats, rng).map_err(Foul::Unfair)?)
    }

    fn wait(&self, options: &Options) -> Wait {
        let window = Duration::from_secs(options.nope_window.into());
        match self.phase() {
            Phase::Window(_) if self.waited_for().next().is_none() => {
                Wait::Window(window.min(MOMENT_TO_NOPE))
            }
            Phase::Window(_) => Wait::Window(window),
            _ => Wait::Turn,
        }
    }

    fn awaited(&self) -> Vec<Seat> {
        self.waited_for().collect()
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        self.legal(seat)
    }

    fn play(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        self.make(seat, chosen, rng)?;
        Ok(match (chosen, self.phase()) {
            (Move::AutoPass(_), _) | (Move::Pass, Phase::Window(_)) => Progress::Same,
            _ => Progress::Next,
        })
    }

    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng) {
        match late {
            Some(seat) => self.move_for(seat, rng),
            None => self.close_window(rng),
        }
    }

    fn leavers_are_out(&self) -> bool {
        true
    }

    fn depart(&mut self, seat: Seat, rng: &mut GameRng) -> Progress {
        self.remove(seat, Exit::Left, rng);
        if matches!(self.phase(), Phase::Window(_)) { Progress::Same } else { Progress::Next }
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.exit(seat).is_some()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.ranking()
    }

    fn events(&self) -> usize {
        self.events
    }

    fn recent(&self) -> Vec<Event> {
        self.table().recent
    }

    fn tell(event: &Event, options: &Options, context: &SceneContext) -> Markup {
        words::Words { context, mix: &options.mix }.event(*event)
    }

    fn motions(event: &Event, _: &View, options: &Options, context: &SceneContext) -> Vec<Motion> {
        Vec::from_iter(moments::motion(words::Words { context, mix: &options.mix }, *event))
    }

    fn moment_kind(event: &Event) -> Option<MomentKind> {
        moments::is_shown(*event).then_some(MomentKind::Cards)
    }

    fn moment(event: &Event, view: &View, options: &Options, context: &SceneContext) -> Option<Moment> {
        moments::moment(words::Words { context, mix: &options.mix }, view, *event)
    }

    fn preference(&self, seat: Seat) -> Option<Move> {
        self.chosen_auto_pass(seat).map(Move::AutoPass)
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        let (hand, last_hands) =
            (viewer.map(|seat| self.hand_view(seat)), self.final_hands().unwrap_or_default());
        View { round: self.table(), hand, last_hands }
    }

    fn choose(view: &View, rng: &mut GameRng) -> Option<Move> {
        computer::choose(view.hand.as_ref()?, rng)
    }

    fn show(view: &View, options: &Options, context: &SceneContext, scene: &mut Scene) {
        scene::show(view, words::Words { context, mix: &options.mix }, scene);
        scene.gallery = options.mix.outside_pictures();
    }

    fn read(&self, _seat: Seat, press: &Press) -> Result<Move, Refusal> {
        press.command.read::<Spelt>().map(Move::from).ok_or(Refusal::Unknown)
    }

    fn allow_late(chosen: &Move) -> Result<(), Refusal> {
        match chosen {
            Move::AutoPass(_) => Ok(()),
            Move::Nope => Err(Foul::LateNope.into()),
            _ => Err(Refusal::Stale),
        }
    }

    /// Keeps two people who reach for Nope together from cancelling each other. Whoever was noped could not have
    /// been one of them, and may answer at once.
    fn allow_after(&self, seat: Seat, &chosen: &Move, elapsed: Duration) -> Result<(), Refusal> {
        let is_guarded = elapsed < NOPE_GUARD && self.noped().is_some_and(|noped| noped != seat);
        require(!(is_guarded && chosen == Move::Nope && self.legal(seat).contains(&chosen)), Foul::HastyNope)
    }

    fn card_counts(&self) -> Option<Vec<u32>> {
        let mut cards: Vec<_> = self.cards().map(|card| u32::from(card.0)).collect();
        cards.sort_unstable();
        let is_won_alone = self.survivor().is_none_or(|winner| self.alive().eq([winner]));
        (self.matches_beliefs() && is_won_alone).then_some(cards)
    }

    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        self.deal_unseen(viewer, rng);
    }
}
