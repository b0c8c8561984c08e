//! What holds of a table whatever is done at it.

use std::collections::{BTreeMap, BTreeSet};

use rand::RngExt;
use rand::SeedableRng;
use rand::rngs::StdRng;
use rand::seq::SliceRandom;

use super::{Game, people};
use crate::deck::{DeckId, Library};
use crate::table::piles::{DeckSlot, Place};
use crate::table::*;

#[test]
fn every_card_is_in_exactly_one_place_and_the_table_survives_storage() {
    let mut happened = BTreeSet::new();
    for seed in 0..30 {
        let mut game = Game::new(seed);
        for _ in 0..150 {
            let actor = game.actor();
            let action = game.action(&actor);
            let outcome = game.try_on(&game.table, &actor, &action);
            if let Action::Press { .. } = action {
                assert!(outcome.is_ok(), "seed {seed}: {action:?} was offered, and {:?}", outcome.err());
            }
            if let Ok(Applied { table, events, before }) = &outcome {
                // What undo goes back to is whole too, and lacks nothing that the table had.
                let before = before.clone().unwrap_or_else(|| game.table.clone());
                assert!(
                    game.table.piles.iter().all(|(place, cards)| before.piles.cards(place) == cards),
                    "{action:?}"
                );
                before
                    .clone()
                    .with_shelf(before.shelf)
                    .unwrap_or_else(|damage| panic!("{damage}: {action:?}"));

                let cards: Vec<_> =
                    table.piles.iter().flat_map(|(_, cards)| cards).map(|it| it.card()).collect();
                let expected: usize = table.decks.keys().map(|home| table.deck(*home).unwrap().size()).sum();
                assert_eq!(
                    (cards.len(), BTreeSet::from_iter(&cards).len()),
                    (expected, expected),
                    "{action:?}"
                );
                assert!(!events.is_empty(), "{action:?} happened in silence");

                let bytes = rmp_serde::to_vec_named(table).unwrap();
                let read: Table = rmp_serde::from_slice(&bytes).unwrap();
                let read = read
                    .with_shelf(table.shelf.clone())
                    .unwrap_or_else(|damage| panic!("{damage}: {action:?}"));
                assert_eq!(
                    (&read.piles, &read.stacks, &read.seats, &read.spots, &read.session),
                    (&table.piles, &table.stacks, &table.seats, &table.spots, &table.session)
                );
                let stored = rmp_serde::to_vec_named(events).unwrap();
                assert_eq!(&rmp_serde::from_slice::<Vec<Event>>(&stored).unwrap(), events);
                let name = |event: &Event| {
                    format!("{:?}", event.facts.what).split([' ', '(']).next().unwrap().to_owned()
                };
                happened.extend(events.iter().map(name));
            }
            game.go_on(outcome);
        }
    }
    for rare in [
        "Passed",
        "PickedWinner",
        "TookTrick",
        "Refilled",
        "CalledForShuffle",
        "Found",
        "Left",
        "Turned",
        "ShowedTo",
        "Countered",
        "TurnedFace",
        "MadeZone",
        "Tallied",
        "NextRound",
        "TooFewOf",
        "MovedAtRandom",
    ] {
        assert!(happened.contains(rare), "random play never reached {rare}");
    }
}

#[test]
fn a_stored_table_that_repeats_or_lacks_a_card_is_refused() {
    let mut game = Game::new(0);
    let draw = Action::Draw(Draw::one(DeckId::of("Plain"), DrawTo::Show));
    game.go_on(game.try_on(&game.table, &people()[0], &draw));
    let (mut repeats, mut lacks) = (game.table.clone(), game.table.clone());
    repeats.piles.repeat_a_card(Place::Draw(DeckSlot(0)));
    lacks.piles.remove_deck(DeckSlot(0), 2);
    for table in [repeats, lacks] {
        assert!(table.with_shelf(game.table.shelf.clone()).is_err());
    }
}

/// Pearson's statistic for how far the orders of four cards are from being equally likely.
fn unevenness(mut shuffle: impl FnMut() -> Vec<u16>) -> f64 {
    const ROUNDS: u32 = 12_000;
    let mut counts: BTreeMap<Vec<u16>, u32> = BTreeMap::new();
    (0..ROUNDS).for_each(|_| *counts.entry(shuffle()).or_default() += 1);
    let expected = f64::from(ROUNDS) / 24.0;
    let missing = (24 - counts.len()) as f64 * expected;
    missing + counts.values().map(|count| (f64::from(*count) - expected).powi(2) / expected).sum::<f64>()
}

#[test]
fn a_shuffle_makes_every_order_equally_likely_and_a_biased_one_would_be_caught() {
    // A fair shuffle exceeds this once in a thousand seeds, with 23 degrees of freedom.
    const BOUND: f64 = 49.7;
    let four = toml::from_str(
        r#"name = "Four"
        cards = [{ name = "a" }, { name = "b" }, { name = "c" }, { name = "d" }]"#,
    );
    let (library, actor) = (Library::link(vec![four.unwrap()], None).0, &people()[0]);
    let context = Context { actor, moderator: false, library: &library, step: 1 };
    let mut rng = StdRng::seed_from_u64(7);
    let draw = Action::Draw(Draw::one(DeckId::of("Four"), DrawTo::Show));
    let table = Table::default().apply(&draw, context, &mut rng).unwrap().table;
    let shuffle =
        Action::Shuffle { deck: DeckRef::Id(DeckId::of("Four")), what: Gather::Discards, seen: None };
    let ours = unevenness(|| {
        let shuffled = table.apply(&shuffle, context, &mut rng).unwrap().table;
        shuffled.piles.cards(Place::Draw(DeckSlot(0))).iter().map(|placed| placed.card().copy).collect()
    });
    assert!(ours < BOUND, "{ours}");

    let swapping_with_any = unevenness(|| {
        let mut cards = vec![0, 1, 2, 3];
        (0..4).for_each(|at| cards.swap(at, rng.random_range(0..4)));
        cards
    });
    let leaving_the_top = unevenness(|| {
        let mut cards = vec![0, 1, 2, 3];
        cards[..3].shuffle(&mut rng);
        cards
    });
    assert!(swapping_with_any > BOUND && leaving_the_top > BOUND);
}

#[test]
fn counts_are_read_as_people_type_them() {
    let dice = |dice, sides, plus| Ok(Count::Dice { dice, sides, plus });
    assert_eq!(" 3 ".parse(), Ok(Count::Exactly(3)));
    assert_eq!("ALL".parse(), Ok(Count::All));
    assert_eq!("d6".parse(), dice(1, 6, 0));
    assert_eq!("2D4 + 1".parse(), dice(2, 4, 1));
    for wrong in ["0", "-1", "", "two", "0d6", "1d0", "101d6", "99999999999"] {
        assert!(wrong.parse::<Count>().is_err(), "{wrong}");
    }
}

#[test]
fn whoever_comes_to_see_hidden_cards_is_named_in_the_action_that_shows_them() {
    let hidden_from_all_but = |table: &Table, user| -> BTreeSet<_> {
        let seen = table.piles.iter().filter(|(place, _)| table.sees_all(user, *place));
        seen.flat_map(|(_, cards)| cards).filter(|it| !it.look.face_up).map(|it| it.card()).collect()
    };
    let mut told = 0;
    for seed in 0..30 {
        let mut game = Game::new(seed);
        for _ in 0..150 {
            let actor = game.actor();
            let action = game.action(&actor);
            let outcome = game.try_on(&game.table, &actor, &action);
            for (Applied { table, events, .. }, user) in
                outcome.iter().flat_map(|it| people().map(|who| (it, who.id)))
            {
                let lay_open = |card: &_| {
                    game.table
                        .piles
                        .iter()
                        .flat_map(|(_, cards)| cards)
                        .any(|it| it.card() == *card && it.look.face_up)
                };
                let before = hidden_from_all_but(&game.table, user);
                if hidden_from_all_but(table, user).difference(&before).any(|card| !lay_open(card)) {
                    assert!(
                        events.iter().any(|event| event.facts.is_privy(user)
                            || !event.open.is_empty()
                            || matches!(event.facts.what, What::Started(_) | What::NextRound)),
                        "seed {seed}: {user:?} in {events:?}"
                    );
                    told += 1;
                }
            }
            game.go_on(outcome);
        }
    }
    assert!(told > 100, "{told}");
}
