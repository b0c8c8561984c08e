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

use super::context::SceneContext;
use super::playing_card::Card;
use super::refusal::{Refusal, require};
use super::rules::{About, GameRng, LobbyOptions, Progress, Rules, Setting, Wait};
use super::seat::{Departure, Seat};
use crate::deck::{Color, Deck, Library};
use crate::scene::{Press, Scene};

impl LobbyOptions for Target {
    fn new(_library: &Library, deck: Option<&Deck>) -> Result<Self, Refusal> {
        require(deck.is_none(), Refusal::OwnCards)?;
        Ok(Self(100))
    }

    fn settings(&self) -> Vec<Setting> {
        let label = |points| if points == 1 { "one hand".to_owned() } else { format!("to {points} points") };
        vec![Setting::among("Length", self.0, &[1, 25, 50, 75, 100], label)]
    }

    fn set(&mut self, _index: usize, points: u32) {
        self.0 = points;
    }
}

impl Rules for Hearts {
    const ABOUT: &'static About = &About {
        key: "hearts",
        name: "Hearts",
        blurb: "Dodge the hearts and the queen of spades, or take them all. The lowest score is best.",
        seats: SEATS..=SEATS,
        color: Color(0xc0_39_2b),
        rules: scene::rules,
    };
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
        self.table.log.push(Event::TimedOut(seat));
        // The computer's choice is legal.
        self.play(seat, chosen, rng).ok();
    }

    fn depart(&mut self, seat: Seat, why: Departure, _dice: &mut GameRng) -> Progress {
        self.table.log.push(Event::Departed(seat, why));
        Progress::Same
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
