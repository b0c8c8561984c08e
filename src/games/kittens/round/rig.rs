//! Stacking the deck, for tests.

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Chair, Round};
use crate::games::kittens::{CardRef, Kind, Secret};
use crate::games::seat::Seat;

impl Round {
    pub fn rig(&mut self, hands: Vec<Vec<CardRef>>, pile: Vec<CardRef>) {
        for (chair, mut hand) in self.chairs.iter_mut().zip(hands) {
            hand.sort_unstable();
            *chair = Chair { hand, ..Chair::default() };
        }
        self.pile = pile.into();
    }

    pub fn pile(&self) -> Vec<CardRef> {
        self.pile.iter().copied().collect()
    }

    /// Deals anew every card that the viewer cannot see, and changes what the others remember.
    pub fn deal_unseen(&mut self, viewer: Option<Seat>, rng: &mut impl Rng) {
        let known = viewer.map(|seat| self.chairs[seat.index()].memory.clone()).unwrap_or_default();
        let depths: Vec<usize> = (0..self.pile.len()).filter(|depth| known.at(*depth).is_none()).collect();
        let others: Vec<Seat> = Seat::all(self.chairs.len()).filter(|seat| Some(*seat) != viewer).collect();
        let unseen = depths.iter().map(|depth| self.pile[*depth]);
        let unseen = unseen.chain(others.iter().flat_map(|seat| self.hand(*seat).to_vec()));
        let (kittens, mut safe): (Vec<_>, Vec<_>) =
            unseen.partition(|card| self.kinds.of(*card) == Kind::Kitten);

        safe.shuffle(rng);
        for seat in others {
            let chair = &mut self.chairs[seat.index()];
            chair.hand = safe.split_off(safe.len() - chair.hand.len());
            chair.hand.sort_unstable();
            chair.memory.pile.clear();
            for sighting in &mut chair.memory.sightings {
                sighting.secret = Secret::Top(chair.hand.clone());
            }
        }
        safe.extend(kittens);
        safe.shuffle(rng);
        for (depth, card) in depths.into_iter().zip(safe) {
            self.pile[depth] = card;
        }
    }
}
