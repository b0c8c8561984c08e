//! Properties of games played at random.

use super::*;

#[test]
fn random_games_of_the_party_deck_end_with_one_winner_and_all_their_cards() {
    for players in 2..=10 {
        random_game::<Round>(Options::of(starter("Kitten Party")), players, players as u64, |_| true)
            .unwrap();
    }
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
    let (conceivable, rng) = (conceivable_moves(&mix, 3), &mut GameRng::seed_from_u64(0));
    random_game::<Round>(Options::of(mix), 3, 5, |game| {
        let round = &game.dealt().unwrap().round;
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
        true
    })
    .unwrap();
}
