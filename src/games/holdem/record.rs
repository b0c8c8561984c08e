//! A hand played at random, written down so that another program can check it.

use rand::RngExt;
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

use super::round::Holdem;
use super::table::{Move, Stakes};
use crate::games::playing_card::codes;
use crate::games::rules::{GameRng, Rules};

/// Stacks are uneven and some are shorter than a blind, so that side pots arise.
pub fn record(rng: &mut GameRng) -> Option<Value> {
    let stack = |rng: &mut GameRng| {
        let most = *[30, 300, 1000, 3000].choose(rng).unwrap_or(&1);
        rng.random_range(1..=most)
    };
    let stacks: Vec<u32> = (0..rng.random_range(super::ABOUT.seats.clone())).map(|_| stack(rng)).collect();
    let mut game = Holdem::new(Stakes { chips: 0, level: 1, is_open: false }, &stacks, rng);
    let mut moves = Vec::new();
    while let Some(seat) = game.table.turn() {
        let (table, to_call) = (&game.table, game.table.to_call(seat));
        // Many calls take many hands to the river, and some raises are typed.
        let chosen = match (rng.random_range(0..10), table.raises(seat)) {
            (0..5, _) => Move::Call,
            (5, Some(range)) => Move::Raise(rng.random_range(range)),
            _ => *table.moves(seat).choose(rng)?,
        };
        moves.push(match chosen {
            Move::Raise(to) => json!({ "seat": seat, "to_call": to_call, "act": "raise", "to": to }),
            _ => json!({ "seat": seat, "to_call": to_call, "act": chosen }),
        });
        game.play(seat, chosen, rng).ok()?;
    }
    while !game.table.is_settled() {
        game.carry_on();
    }
    let table = &game.table;
    Some(json!({
        "stacks": stacks,
        "blinds": [table.small_blind(), table.big_blind()],
        "hole": game.holes.iter().map(|hole| codes(hole)).collect::<Vec<_>>(),
        "board": codes(&table.board),
        "moves": moves,
        "final": table.chairs.iter().map(|chair| chair.chips).collect::<Vec<_>>(),
    }))
}
