//! A hand played at random, written down so that another program can check it.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::round::{Hearts, Move, SEATS, Target};
use crate::games::playing_card::codes;
use crate::games::rules::{GameRng, Rules};
use crate::games::seat::Seat;

pub fn record(rng: &mut GameRng) -> Option<Value> {
    let mut hearts = Hearts::new(Target(u32::MAX), rng);
    // Blank hands before it decide which way it is passed.
    let earlier = rng.random_range(0..4);
    hearts.table.sheet = vec![[0; SEATS]; earlier];
    hearts.deal_hand(rng);
    let hands: Vec<_> = Seat::all(SEATS).map(|seat| codes(hearts.hand(seat))).collect();
    let pass = ["none", "left", "across", "right"].get(hearts.table.pass_distance())?;
    let (mut passed, mut plays) = (Vec::new(), Vec::new());
    while hearts.table.sheet.len() == earlier {
        let seat = *hearts.awaited().first()?;
        let chosen = *hearts.moves(seat).choose(rng)?;
        match chosen {
            Move::Pass(cards) => passed.push(codes(&cards)),
            Move::Play(card) => {
                plays.push(json!({ "seat": seat, "card": card.code(), "legal": codes(&hearts.legal(seat)) }));
            }
        }
        hearts.play(seat, chosen, rng).ok()?;
    }
    let points = hearts.table.sheet.last()?;
    Some(json!({ "hands": hands, "pass": pass, "passed": passed, "plays": plays, "points": points }))
}
