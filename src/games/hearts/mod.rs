//! Hearts: four players, and the lowest score is best.

mod computer;
mod record;
mod round;
mod scene;
#[cfg(test)]
mod tests;

pub use record::record;
pub use round::Hearts;
use round::{Event, Move, PASSED, SEATS, Target, View};

use super::about::About;
use super::context::SceneContext;
use super::outcome::Outcome;
use super::playing_card::Card;
use super::refusal::{Refusal, require};
use super::rules::{GameRng, LobbyOptions, Progress, Rules, Setting, Wait};
use super::seat::Seat;
use crate::deck::{Color, Deck, Library, Suit};
use crate::scene::{Markup, Moment, MomentKind, Motion, Press, Scene};

impl LobbyOptions for Target {
    fn new(_library: &Library, deck: Option<&Deck>) -> Result<Self, Refusal> {
        require(deck.is_none(), Refusal::OwnCards)?;
        Ok(Self(100))
    }

    fn about(&self) -> &About {
        &ABOUT
    }

    fn settings(&self) -> Vec<Setting> {
        let label = |points| if points == 1 { "one hand".to_owned() } else { format!("to {points} points") };
        vec![Setting::among("Length", self.0, &[1, 25, 50, 75, 100], label)]
    }

    fn set(&mut self, _index: usize, points: u32) {
        self.0 = points;
    }
}

pub static ABOUT: std::sync::LazyLock<About> = std::sync::LazyLock::new(|| About {
    key: "hearts".into(),
    name: "Hearts".into(),
    blurb: "Dodge the hearts and the queen of spades, or take them all. The lowest score is best.".into(),
    seats: SEATS..=SEATS,
    minutes: 30,
    color: Color(0xc0_39_2b),
    cover: vec![round::THE_QUEEN.face(), Card::new(12, Suit::Hearts).face()],
    rules: scene::rules(),
    has_computers: true,
});

impl Rules for Hearts {
    type Options = Target;
    type Move = Move;
    type Event = round::Event;
    type View = View;

    fn deal(target: &Target, _seats: usize, rng: &mut GameRng) -> Result<Self, Refusal> {
        Ok(Self::new(*target, rng))
    }

    fn wait(&self, _target: &Target) -> Wait {
        if self.table.turn.is_some() { Wait::Turn } else { Wait::Together }
    }

    fn awaited(&self) -> Vec<Seat> {
        self.table.awaited()
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        if !self.table.passing.contains(&seat) {
            return self.legal(seat).into_iter().map(Move::Play).collect();
        }
        let hand = self.hand(seat);
        let above = |card: Card| hand.iter().copied().filter(move |other| *other > card);
        let passes = hand.iter().flat_map(|&a| above(a).flat_map(move |b| above(b).map(move |c| [a, b, c])));
        passes.map(Move::Pass).collect()
    }

    fn play(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        match chosen {
            Move::Pass(cards) => self.pass(seat, cards)?,
            Move::Play(card) => self.lay(seat, card, rng)?,
        }
        let others_are_passing = matches!(chosen, Move::Pass(_)) && self.table.turn.is_none();
        Ok(if others_are_passing { Progress::Same } else { Progress::Next })
    }

    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng) {
        let Some((seat, chosen)) = late.zip(computer::choose(&self.view(late))) else { return };
        // The computer's choice is legal.
        self.play(seat, chosen, rng).ok();
    }

    fn deal_number(&self) -> usize {
        self.table.sheet.len()
    }

    fn outcome(&self) -> Option<Outcome> {
        self.table.winner.map(|_| Outcome::ranked(SEATS, |seat| std::cmp::Reverse(self.table.score(seat))))
    }

    fn score(&self, seat: Seat) -> Option<i64> {
        Some(self.table.score(seat).into())
    }

    fn rounds(&self) -> Vec<Vec<i64>> {
        self.table.sheet.iter().map(|points| points.map(i64::from).into()).collect()
    }

    fn events(&self) -> usize {
        self.table.log.total()
    }

    fn recent(&self) -> Vec<Self::Event> {
        self.table.log.recent().to_vec()
    }

    fn tell(event: &Event, _: &Target, context: &SceneContext) -> Markup {
        scene::line(context, *event)
    }

    fn motions(event: &Event, view: &View, _: &Target, _: &SceneContext) -> Vec<Motion> {
        scene::motions(view, *event)
    }

    fn moment_kind(event: &Event) -> Option<MomentKind> {
        match event {
            Event::Took { .. } => Some(MomentKind::Trick),
            Event::Moon(_) => Some(MomentKind::Cards),
            Event::Scored => Some(MomentKind::Scores),
            _ => None,
        }
    }

    fn moment(event: &Event, view: &View, _: &Target, context: &SceneContext) -> Option<Moment> {
        scene::moment(view, *event, context)
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.seen_by(viewer)
    }

    fn choose(view: &View, _dice: &mut GameRng) -> Option<Move> {
        computer::choose(view)
    }

    fn show(view: &View, _target: &Target, context: &SceneContext, scene: &mut Scene) {
        scene::show(view, context, scene);
    }

    fn read(&self, seat: Seat, press: &Press) -> Result<Move, Refusal> {
        if press.command.read::<String>().as_deref() != Some(scene::PASS_THE_PICKED) {
            return press.command.read().ok_or(Refusal::Unknown);
        }
        let picked = press.cards.iter().map(|position| self.hand(seat).get(usize::from(*position)).copied());
        let picked: Vec<_> = picked.collect::<Option<_>>().ok_or(Refusal::NotHeld)?;
        <[Card; PASSED]>::try_from(picked).map(Move::Pass).map_err(|_| round::Foul::NotThree.into())
    }

    fn card_counts(&self) -> Option<Vec<u32>> {
        let is_whole = |points: &[u32; SEATS]| matches!(points.iter().sum(), 26 | 78);
        self.table.sheet.iter().all(is_whole).then(|| Card::card_counts(self.cards()))
    }

    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        self.deal_unseen(viewer, rng);
    }
}
