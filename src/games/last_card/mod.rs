//! Last Card: match the colour or the number, and be the first with no cards.

mod card;
mod computer;
mod round;
mod scene;
#[cfg(test)]
mod tests;

use card::Card;
pub use round::LastCard;
use round::{HouseRules, Move, View};

use super::about::About;
use super::context::SceneContext;
use super::refusal::{Refusal, require};
use super::rules::{GameRng, LobbyOptions, Progress, Rules, Setting, Wait};
use super::seat::{Departure, Seat};
use crate::deck::{Deck, Library};
use crate::scene::Scene;

impl LobbyOptions for HouseRules {
    fn new(_library: &Library, deck: Option<&Deck>) -> Result<Self, Refusal> {
        require(deck.is_none(), Refusal::OwnCards)?;
        Ok(Self::default())
    }

    fn about(&self) -> &About {
        &ABOUT
    }

    fn settings(&self) -> Vec<Setting> {
        vec![
            Setting::switch("Stack draws", self.stacking),
            Setting::switch("Draw to play", self.draw_to_play),
            Setting::switch("Call last card", self.calling),
        ]
    }

    fn set(&mut self, index: usize, value: u32) {
        if let Some(rule) = [&mut self.stacking, &mut self.draw_to_play, &mut self.calling].get_mut(index) {
            **rule = value != 0;
        }
    }
}

pub static ABOUT: std::sync::LazyLock<About> = std::sync::LazyLock::new(|| About {
    key: "last-card".into(),
    name: "Last Card".into(),
    blurb: "Match the colour or the number, and be the first with no cards.".into(),
    seats: 2..=10,
    minutes: 10,
    color: card::BACK,
    cover: scene::cover(),
    rules: scene::rules(),
    has_computers: true,
});

impl Rules for LastCard {
    type Options = HouseRules;
    type Move = Move;
    type Event = round::Event;
    type View = View;

    fn deal(house: &HouseRules, seats: usize, rng: &mut GameRng) -> Result<Self, Refusal> {
        Self::new(*house, seats, rng).ok_or(Refusal::Full(seats))
    }

    fn wait(&self, _house: &HouseRules) -> Wait {
        Wait::Turn
    }

    fn awaited(&self) -> Vec<Seat> {
        Vec::from_iter(self.table.winner.is_none().then_some(self.table.turn))
    }

    fn moves(&self, seat: Seat) -> Vec<Move> {
        self.legal(seat)
    }

    fn play(&mut self, seat: Seat, chosen: Move, rng: &mut GameRng) -> Result<Progress, Refusal> {
        self.make(seat, chosen, rng)
    }

    fn time_out(&mut self, late: Option<Seat>, rng: &mut GameRng) {
        self.move_for(late.unwrap_or(self.table.turn), rng);
    }

    fn leavers_are_out(&self) -> bool {
        true
    }

    fn depart(&mut self, seat: Seat, rng: &mut GameRng) -> Progress {
        self.remove(seat, Departure::Left, rng)
    }

    fn is_out(&self, seat: Seat) -> bool {
        self.table.gone.contains(&seat)
    }

    fn outcome(&self) -> Option<super::outcome::Outcome> {
        let winner = self.table.winner?;
        Some(super::outcome::Outcome::ranked(self.hands.len(), |seat| seat == winner))
    }

    fn events(&self) -> usize {
        self.table.log.total()
    }

    fn recent(&self) -> Vec<Self::Event> {
        self.table.log.recent().to_vec()
    }

    fn tell(event: &Self::Event, _: &Self::Options, context: &SceneContext) -> crate::scene::Markup {
        scene::line(context, *event)
    }

    fn motions(
        event: &Self::Event,
        view: &View,
        _: &HouseRules,
        _: &SceneContext,
    ) -> Vec<crate::scene::Motion> {
        scene::motions(view, *event)
    }

    fn moment_kind(event: &Self::Event) -> Option<crate::scene::MomentKind> {
        matches!(event, round::Event::Caught { .. }).then_some(crate::scene::MomentKind::Cards)
    }

    fn moment(
        event: &Self::Event,
        _: &View,
        _: &HouseRules,
        context: &SceneContext,
    ) -> Option<crate::scene::Moment> {
        scene::caught(*event, context)
    }

    fn view(&self, viewer: Option<Seat>) -> View {
        self.seen_by(viewer)
    }

    fn choose(view: &View, _dice: &mut GameRng) -> Option<Move> {
        computer::choose(view)
    }

    fn show(view: &View, _house: &HouseRules, context: &SceneContext, scene: &mut Scene) {
        scene::show(view, context, scene);
    }

    /// A call that was pressed just before the card, and arrives just after it, still counts.
    fn allow_late(&chosen: &Move) -> Result<(), Refusal> {
        require(chosen == Move::Call, Refusal::Stale)
    }

    fn card_counts(&self) -> Option<Vec<u32>> {
        let cards: Vec<_> =
            self.hands.iter().flatten().chain(&self.pile).chain(&self.table.discards).copied().collect();
        self.drawn
            .is_none_or(|drawn| self.hand(self.table.turn).contains(&drawn))
            .then(|| Card::card_counts(&cards))
    }

    #[cfg(test)]
    fn redeal(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        self.deal_unseen(viewer, rng);
    }
}
