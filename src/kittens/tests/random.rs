//! Properties of games played at random.

use super::*;

#[test]
fn random_games_of_every_size_end_with_one_winner_and_all_their_cards() {
    let (mut exits, mut timeouts) = (Vec::new(), false);
    for mix in ["Kittens", "Kitten Party"].map(starter) {
        for (players, seed) in (2..=MAX_PLAYERS).flat_map(|players| (0..4).map(move |seed| (players, seed))) {
            let played = simulate::random_game(&mix, players, seed, |game| {
                if game.is_over() {
                    let round = game.round().unwrap().view();
                    exits.extend(round.seats.iter().filter_map(|seat| seat.exit));
                    timeouts |= round.recent.iter().any(|event| matches!(event, Event::TimedOut { .. }));
                }
            });
            assert!(played.is_ok(), "{played:?} with {players} players and seed {seed}");
        }
    }
    assert!(timeouts && exits.contains(&Exit::Left) && exits.contains(&Exit::Exploded));
}

#[test]
fn a_game_of_any_size_survives_storage_at_every_step() {
    // One short card of each kind keeps this quick.
    let cards = Kind::ALL.iter().map(|kind| super::lobby::card(kind.rule().key, kind.rule().key, 5));
    let mix = Mix::new("Short", &cards.collect::<Vec<_>>()).unwrap();
    let (mut left, mut timed_out) = (false, false);
    for players in 2..=MAX_PLAYERS {
        simulate::random_game(&mix, players, players as u64, |game| {
            if let Some(round) = game.round().map(|round| round.view()) {
                left |= round.seats.iter().any(|seat| seat.exit == Some(Exit::Left));
                timed_out |= round.recent.iter().any(|event| matches!(event, Event::TimedOut { .. }));
            }
            let stored = rmp_serde::to_vec_named(game).unwrap();
            assert_eq!(&rmp_serde::from_slice::<Game>(&stored).unwrap(), game);
        })
        .unwrap();
    }
    assert!(left && timed_out);
}

/// Far more moves than are ever legal, with cards, seats and depths that do not exist.
fn conceivable_moves(mix: &Mix, players: u8) -> Vec<Move> {
    let cards: Vec<_> = (0..=mix.entries().count() as u16).map(CardRef).collect();
    let mut moves = vec![Move::Draw, Move::Nope, Move::Pass, Move::HideAtRandom];
    moves.extend((0..70).map(Move::Hide));
    moves.extend((0..64).map(|digits| Move::Arrange([digits % 4, digits / 4 % 4, digits / 16])));
    for &card in &cards {
        moves.extend([Move::Give(card), Move::Play(Play::Card { card, target: None })]);
        for target in (0..=players).map(Seat) {
            let family = Family(card);
            moves.extend(
                [Play::Card { card, target: Some(target) }, Play::Pair { family, target }].map(Move::Play),
            );
            moves.extend(
                cards.iter().map(|named| Move::Play(Play::Triple { family, target, named: Family(*named) })),
            );
        }
    }
    moves
}

#[test]
fn the_moves_listed_are_the_moves_accepted() {
    let mix = starter("Kitten Party");
    let (conceivable, rng) = (conceivable_moves(&mix, 3), &mut SmallRng::seed_from_u64(0));
    simulate::random_game(&mix, 3, 5, |game| {
        let round = game.round().unwrap();
        for seat in Seat::all(3) {
            let (listed, mut copy, mut accepted) = (round.moves(seat), round.clone(), 0);
            for candidate in &conceivable {
                if copy.play(seat, *candidate, rng).is_ok() {
                    assert!(listed.contains(candidate), "{candidate:?} was not listed");
                    (copy, accepted) = (round.clone(), accepted + 1);
                }
            }
            assert_eq!((accepted, &copy), (listed.len(), round));
        }
    })
    .unwrap();
}
