//! The rules of Hearts, on stacked hands.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::round::Chair;
use super::*;

impl Hearts {
    pub(super) fn deal_unseen(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        let others = Seat::all(SEATS).zip(&mut self.chairs).filter(|(seat, _)| Some(*seat) != viewer);
        let mut others: Vec<&mut Chair> = others.map(|(_, chair)| chair).collect();
        let mut unseen: Vec<_> = others.iter().flat_map(|chair| chair.hand.clone()).collect();
        unseen.shuffle(rng);
        for chair in &mut others {
            chair.hand = unseen.split_off(unseen.len() - chair.hand.len());
            for cards in [&mut chair.passed, &mut chair.received] {
                *cards = chair.hand.iter().copied().take(cards.len()).collect();
            }
        }
    }
}

fn rng() -> GameRng {
    GameRng::seed_from_u64(1)
}

/// Seat 0 is to lead the first trick.
fn stacked(hands: [&str; 4]) -> Hearts {
    let mut hearts = Hearts::new(Target(100), &mut rng());
    hearts.chairs = hands.map(|hand| Chair { hand: Card::list(hand), ..Chair::default() });
    (hearts.table.passing, hearts.table.turn) = (Vec::new(), Some(Seat(0)));
    hearts
}

fn play(hearts: &mut Hearts, cards: &str) {
    for card in Card::list(cards) {
        hearts.play(hearts.table.turn.unwrap(), Move::Play(card), &mut rng()).unwrap();
    }
}

fn legal(hearts: &Hearts) -> Vec<Card> {
    hearts.legal(hearts.table.turn.unwrap())
}

fn suit(letter: char) -> String {
    "23456789TJQKA".chars().map(|rank| format!("{rank}{letter} ")).collect()
}

#[test]
fn the_two_of_clubs_leads_and_the_first_trick_takes_no_points_unless_forced() {
    let mut hearts = stacked(["2c 9c 3d", "Ac 4d 5h", "Qs 6h 7d", "2h 3h 4h"]);
    for (allowed, played) in [("2c", "2c"), ("Ac", "Ac"), ("7d", "7d"), ("2h 3h 4h", "2h")] {
        assert_eq!(legal(&hearts), Card::list(allowed));
        play(&mut hearts, played);
    }
    assert_eq!((legal(&hearts), hearts.table.taken(Seat(1))), (Card::list("4d 5h"), 1));
    assert_eq!(hearts.table.last_trick.len(), 4);
}

#[test]
fn hearts_cannot_be_led_until_a_heart_or_the_queen_has_fallen() {
    let mut hearts = stacked(["2c 3d 4d", "Ac Ad 5h 9d", "3c Qs 8s", "4c 2d 7d"]);
    play(&mut hearts, "2c Ac 3c 4c");
    assert_eq!(legal(&hearts), Card::list("Ad 9d"));
    assert!(hearts.play(Seat(1), Move::Play(Card::list("5h")[0]), &mut rng()).is_err());
    play(&mut hearts, "Ad Qs 2d 3d");
    assert_eq!((legal(&hearts), hearts.table.taken(Seat(1))), (Card::list("5h 9d"), 13));
}

#[test]
fn cards_go_left_right_across_and_nowhere_once_all_have_chosen() {
    for (earlier, receiver) in [(0, Some(1)), (1, Some(3)), (2, Some(2)), (3, None), (4, Some(1))] {
        let mut hearts = Hearts::new(Target(100), &mut rng());
        hearts.table.sheet = vec![[0; 4]; earlier];
        hearts.deal_hand(&mut rng());
        let gift = hearts.hand(Seat(0))[..3].to_vec();
        for seat in hearts.table.passing.clone() {
            assert!(hearts.chairs.iter().all(|chair| chair.received.is_empty()));
            hearts.play(seat, hearts.moves(seat)[0], &mut rng()).unwrap();
        }
        assert_eq!(hearts.chairs.iter().position(|chair| chair.received == gift), receiver);
        assert_eq!(legal(&hearts), Card::list("2c"));
    }
}

#[test]
fn a_pass_is_three_different_cards_of_ones_own() {
    let mut hearts = Hearts::new(Target(100), &mut rng());
    let (own, other, before) = (hearts.hand(Seat(0)).to_vec(), hearts.hand(Seat(1))[0], hearts.clone());
    for cards in [[own[0], own[1], own[0]], [own[0], own[1], other]] {
        assert!(hearts.play(Seat(0), Move::Pass(cards), &mut rng()).is_err());
    }
    assert_eq!(hearts, before);
}

#[test]
fn a_moon_gives_the_others_26_and_a_tie_for_the_lowest_score_plays_on() {
    for (sheet, winner) in [([0, 80, 0, 0], Some(Seat(0))), ([26, 80, 0, 9], None), ([0, 70, 0, 0], None)] {
        let mut hearts = stacked([&suit('c'), &suit('d'), &suit('s'), &suit('h')]);
        hearts.table.sheet.push(sheet);
        while hearts.table.sheet.len() == 1 {
            let card = legal(&hearts)[0].code();
            play(&mut hearts, &card);
        }
        assert_eq!((hearts.table.sheet[1], hearts.table.winner), ([0, 26, 26, 26], winner));
        assert_eq!(hearts.table.last_trick.len(), 4, "the last trick stays readable");
    }
}

#[test]
fn the_computer_drops_the_queen_under_the_ace_and_otherwise_ducks() {
    for (led, choice) in [("As", "Qs"), ("9s", "8s")] {
        let mut hearts = stacked(["2c 3d", "Ac As 9s", "3c Qs 8s 2s", "4c 2d"]);
        play(&mut hearts, &format!("2c Ac 3c 4c {led}"));
        assert_eq!(computer::choose(&hearts.view(Some(Seat(2)))), Some(Move::Play(Card::list(choice)[0])));
    }
}
