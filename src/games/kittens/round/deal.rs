//! Setting a round up.

use std::collections::VecDeque;
use std::iter::repeat_n;

use rand::Rng;
use rand::seq::SliceRandom;

use super::{Chair, Phase, Round, Turn};
use crate::games::kittens::mix::HAND_SIZE;
use crate::games::kittens::{Kind, Mix, Unfair};
use crate::games::seat::Seat;

impl Round {
    pub fn new(mix: &Mix, players: usize, rng: &mut impl Rng) -> Result<Self, Unfair> {
        let plan = mix.plan(players)?;
        let (mut kittens, mut defuses, mut pile) = (Vec::new(), Vec::new(), Vec::new());
        for (card, face, copies) in mix.entries() {
            let heap = match face.kind {
                Kind::Kitten => &mut kittens,
                Kind::Defuse => &mut defuses,
                _ => &mut pile,
            };
            heap.extend(repeat_n(card, usize::from(copies) * plan.copies));
        }
        kittens.shuffle(rng);
        defuses.shuffle(rng);

        let mut defuses = defuses.into_iter();
        pile.extend(defuses.by_ref().take(plan.spare_defuses));
        pile.shuffle(rng);
        let chairs = defuses.take(players).map(|defuse| {
            let mut hand = pile.split_off(pile.len().saturating_sub(HAND_SIZE));
            hand.push(defuse);
            hand.sort_unstable();
            Chair { hand, ..Chair::default() }
        });
        let chairs = chairs.collect();
        pile.extend(kittens.iter().cycle().take(players.saturating_sub(1)));
        pile.shuffle(rng);

        Ok(Self {
            kinds: mix.kinds(),
            chairs,
            pile: pile.into(),
            discards: Vec::new(),
            removed: Vec::new(),
            turn: Turn::of(Seat(0)),
            reversed: false,
            phase: Phase::Playing,
            recent: VecDeque::new(),
            fallen: Vec::new(),
            events: 0,
        })
    }
}
