//! Which moves are legal. One check serves both the list of moves and their acceptance.

use super::{Phase, Round, Window};
use crate::games::kittens::kind::Aim;
use crate::games::kittens::moves::ORDERS;
use crate::games::kittens::{Family, Foul, Kind, Move, Play};
use crate::games::refusal::{Refusal, require};
use crate::games::seat::Seat;

impl Round {
    pub fn legal(&self, seat: Seat) -> Vec<Move> {
        let mut held = self.hand(seat).to_vec();
        held.dedup();
        let mut moves = match self.phase {
            Phase::Window(_) => vec![Move::Nope, Move::Pass],
            Phase::Playing => {
                let targets = Seat::all(self.chairs.len()).map(Some).chain([None]);
                let singles = held
                    .iter()
                    .flat_map(|&card| targets.clone().map(move |target| Play::Card { card, target }));
                singles.chain(self.combos(seat)).map(Move::Play).chain([Move::Draw]).collect()
            }
            Phase::Favor { .. } => held.into_iter().map(Move::Give).collect(),
            Phase::Defusing { .. } => {
                (0..=u16::MAX).take(self.pile.len() + 1).map(Move::Hide).chain([Move::HideAtRandom]).collect()
            }
            Phase::Rearranging => ORDERS.map(Move::Arrange).to_vec(),
            Phase::Finished { .. } => Vec::new(),
        };
        moves.retain(|candidate| self.check(seat, *candidate).is_ok());
        moves
    }

    fn combos(&self, seat: Seat) -> Vec<Play> {
        let mut plays = Vec::new();
        for family in self.kinds.families() {
            let held = self.held(seat, family);
            if held >= 2 {
                plays.extend(self.alive().map(|target| Play::Pair { family, target }));
            }
            if held >= 3 {
                for target in self.alive() {
                    plays.extend(self.kinds.families().map(|named| Play::Triple { family, target, named }));
                }
            }
        }
        plays
    }

    fn held(&self, seat: Seat, family: Family) -> usize {
        self.hand(seat).iter().filter(|card| self.kinds.family(**card) == family).count()
    }

    pub(super) fn check(&self, seat: Seat, chosen: Move) -> Result<(), Refusal> {
        require(self.survivor().is_none(), Refusal::Over)?;
        require(self.exit(seat).is_none(), Refusal::Out)?;
        match (&self.phase, chosen) {
            (_, Move::AutoPass(_)) => Ok(()),
            (Phase::Window(window), Move::Nope | Move::Pass) => self.check_answer(seat, window, chosen),
            (_, Move::Nope | Move::Pass) => Err(Foul::NoWindow.into()),
            _ if self.mover() != Some(seat) => Err(Refusal::NotYourMove),
            (Phase::Playing, Move::Play(play)) => self.check_play(seat, play),
            (Phase::Playing, Move::Draw) | (Phase::Defusing { .. }, Move::HideAtRandom) => Ok(()),
            (Phase::Favor { .. }, Move::Give(card)) => {
                require(self.hand(seat).contains(&card), Refusal::NotHeld)
            }
            (Phase::Defusing { .. }, Move::Hide(depth)) => {
                require(usize::from(depth) <= self.pile.len(), Refusal::NotNow)
            }
            (Phase::Rearranging, Move::Arrange(order)) => {
                // A pile of fewer than three has fewer orders.
                let fits =
                    order.iter().take(self.pile.len()).all(|depth| usize::from(*depth) < self.pile.len());
                let rest_unmoved = order.iter().skip(self.pile.len()).is_sorted();
                require(ORDERS.contains(&order) && fits && rest_unmoved, Refusal::NotNow)
            }
            _ => Err(Refusal::NotNow),
        }
    }

    fn check_answer(&self, seat: Seat, window: &Window, answer: Move) -> Result<(), Refusal> {
        require(window.last != seat, Foul::OwnPlay)?;
        if answer == Move::Pass {
            return require(!window.passed.contains(&seat), Foul::Passed);
        }
        require(self.hand(seat).iter().any(|card| self.kinds.of(*card) == Kind::Nope), Foul::NoNope)
    }

    fn check_play(&self, seat: Seat, play: Play) -> Result<(), Refusal> {
        let aim = match play {
            Play::Card { card, .. } => {
                let kind = self.kinds.of(card);
                require(self.hand(seat).contains(&card), Refusal::NotHeld)?;
                require(kind != Kind::Defuse, Foul::NoKitten)?;
                require(!kind.rule().effects.is_empty(), Foul::NotAlone)?;
                kind.rule().aim
            }
            Play::Pair { family, .. } => {
                require(self.held(seat, family) >= 2, Refusal::NotHeld)?;
                Aim::CardHolder
            }
            Play::Triple { family, named, .. } => {
                require(self.held(seat, family) >= 3, Refusal::NotHeld)?;
                require(self.kinds.families().any(|known| known == named), Refusal::NotNow)?;
                Aim::CardHolder
            }
        };
        let opponent = |target| target != seat && self.exit(target).is_none();
        let aimed_well = match (aim, play.target()) {
            (Aim::Nobody, None) => true,
            (Aim::Anyone, Some(target)) => opponent(target),
            (Aim::CardHolder, Some(target)) => opponent(target) && !self.hand(target).is_empty(),
            _ => false,
        };
        require(aimed_well, Foul::BadTarget)
    }
}
