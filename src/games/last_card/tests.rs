//! The rules of Last Card, on stacked hands.

use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::card::Colour;
use super::*;

impl LastCard {
    pub(super) fn deal_unseen(&mut self, viewer: Option<Seat>, rng: &mut GameRng) {
        let others: Vec<_> = Seat::all(self.hands.len()).filter(|seat| Some(*seat) != viewer).collect();
        self.pile.extend(others.iter().flat_map(|seat| self.hands[seat.index()].clone()));
        self.pile.shuffle(rng);
        for seat in &others {
            let hand = &mut self.hands[seat.index()];
            *hand = self.pile.split_off(self.pile.len() - hand.len());
        }
        if others.contains(&self.table.turn) {
            self.drawn = self.drawn.and(self.hand(self.table.turn).first().copied());
        }
    }
}

const PLAIN: HouseRules = HouseRules { stacking: false, draw_to_play: false, calling: false };

fn cards(names: &str) -> Vec<Card> {
    let find = |name: &str| Card::pack().into_iter().find(|card| card.name() == name.trim()).expect(name);
    names.split(',').filter(|name| !name.is_empty()).map(find).collect()
}

/// Seat 0 is to play on a Red 5. The pile is given from the top.
fn stacked(house: HouseRules, hands: &[&str], pile: &str) -> LastCard {
    let mut game = LastCard::new(house, hands.len(), &mut GameRng::seed_from_u64(0)).unwrap();
    game.hands = hands.iter().map(|hand| cards(hand)).collect();
    game.hands.iter_mut().for_each(|hand| hand.sort_unstable());
    game.pile = cards(pile).into_iter().rev().collect();
    (game.table.discards, game.table.colour) = (cards("Red 5"), Colour::Red);
    game
}

#[track_caller]
fn make(game: &mut LastCard, seat: u8, chosen: Move) {
    game.play(Seat(seat), chosen, &mut GameRng::seed_from_u64(0)).unwrap();
}

/// A wild card chooses blue.
fn lay(name: &str) -> Move {
    let card = cards(name)[0];
    Move::Play(card, card.0.unwrap_or(Colour::Blue))
}

fn sizes_and_turn(game: &LastCard) -> (Vec<usize>, u8) {
    (game.view(None).held, game.table.turn.0)
}

const PILE: &str = "Yellow 1, Yellow 2, Yellow 3, Yellow 4, Yellow 6, Yellow 7, Yellow 8, Red 9";

#[test]
fn the_deck_file_holds_108_cards_that_the_rules_know() {
    let pack = Card::pack();
    let of = |colour| pack.iter().filter(|card| card.0 == colour).count();
    assert_eq!((Colour::ALL.map(Some).map(of), of(None)), ([25; 4], 8));
}

#[test]
fn a_card_matches_by_colour_or_sign_and_a_wild_chooses_the_colour() {
    let mut game = stacked(PLAIN, &["Red 1, Blue 5, Blue 2, Wild", "Blue 9, Red 2"], PILE);
    assert_eq!(game.moves(Seat(0)).len(), 2 + 4 + 1);
    assert!(!game.moves(Seat(0)).contains(&lay("Blue 2")) && game.moves(Seat(1)).is_empty());
    make(&mut game, 0, lay("Wild"));
    assert_eq!(game.moves(Seat(1)), [lay("Blue 9"), Move::Draw]);
}

#[test]
fn action_cards_skip_reverse_and_make_the_next_player_draw() {
    for (card, players, next_holds, turn) in [
        ("Red Skip", 4, 1, 2),
        ("Red Reverse", 4, 1, 3),
        ("Red Reverse", 2, 1, 0),
        ("Red Draw Two", 4, 3, 2),
        ("Wild Draw Four", 4, 5, 2),
    ] {
        let own = format!("{card}, Red 1");
        let mut game = stacked(PLAIN, &[&own, "Blue Draw Two", "Red 2", "Red 3"][..players], PILE);
        make(&mut game, 0, lay(card));
        assert_eq!((game.hand(Seat(1)).len(), game.table.turn), (next_holds, Seat(turn)), "{card}");
    }
}

#[test]
fn stacked_draws_fall_on_whoever_does_not_add_to_them() {
    let hands = ["Red Draw Two, Red 1", "Wild Draw Four, Red 2", "Blue Draw Two, Blue 1"];
    let mut game = stacked(HouseRules { stacking: true, ..PLAIN }, &hands, PILE);
    make(&mut game, 0, lay("Red Draw Two"));
    assert!(!game.moves(Seat(1)).contains(&lay("Red 2")));
    make(&mut game, 1, lay("Wild Draw Four"));
    assert_eq!(game.moves(Seat(2)), [Move::Draw]);
    make(&mut game, 2, Move::Draw);
    assert_eq!(sizes_and_turn(&game), (vec![1, 1, 8], 0));
}

#[test]
fn a_draw_is_one_card_or_as_many_as_it_takes_and_only_the_last_can_be_played() {
    let mut game = stacked(PLAIN, &["Red 1", "Blue 1"], PILE);
    make(&mut game, 0, Move::Draw);
    assert_eq!(game.moves(Seat(0)), [Move::Keep]);
    make(&mut game, 0, Move::Keep);
    assert_eq!(sizes_and_turn(&game), (vec![2, 1], 1));

    let mut game = stacked(HouseRules { draw_to_play: true, ..PLAIN }, &["Red 1", "Blue 1"], PILE);
    make(&mut game, 0, Move::Draw);
    assert_eq!((game.hand(Seat(0)).len(), game.moves(Seat(0))), (9, vec![lay("Red 9"), Move::Keep]));
}

#[test]
fn an_empty_pile_is_refilled_from_under_the_top_discard_and_with_none_the_turn_passes() {
    let mut game = stacked(PLAIN, &["Blue 5, Yellow 1", "Yellow 2"], "");
    make(&mut game, 0, Move::Draw);
    make(&mut game, 1, Move::Draw);
    make(&mut game, 0, lay("Blue 5"));
    make(&mut game, 1, Move::Draw);
    assert_eq!((game.drawn, game.table.discards), (Some(cards("Red 5")[0]), cards("Blue 5")));
}

#[test]
fn a_player_who_does_not_call_can_be_caught_until_the_next_move() {
    let start =
        stacked(HouseRules { calling: true, ..PLAIN }, &["Red 1, Red 2", "Blue 3, Blue 4", "Yellow 9"], PILE);
    let down = (0, lay("Red 1"));
    for (moves, can_be_caught) in [
        (vec![down], true),
        (vec![(0, Move::Call), down], false),
        (vec![down, (0, Move::Call)], false),
        (vec![down, (1, Move::Draw)], false),
    ] {
        let mut game = start.clone();
        moves.iter().for_each(|(seat, chosen)| make(&mut game, *seat, *chosen));
        let caught = game.play(Seat(2), Move::Catch, &mut GameRng::seed_from_u64(0)).is_ok();
        assert_eq!((caught, game.hand(Seat(0)).len()), (can_be_caught, if can_be_caught { 3 } else { 1 }));
    }
}

#[test]
fn the_first_with_no_cards_is_the_winner() {
    let mut game = stacked(PLAIN, &["Red Draw Two", "Blue 1"], PILE);
    make(&mut game, 0, lay("Red Draw Two"));
    assert_eq!((game.table.winner, game.awaited()), (Some(Seat(0)), vec![]));
}
