//! The kinds that the party deck adds.

use super::*;

const PILE: &str = "cat-loaf cat-void kitten kitten skip";

#[test]
fn the_party_deck_and_the_catalogue_hold_every_kind() {
    for mix in [starter("Kitten Party"), starter("Kitten Catalogue")] {
        assert!(Kind::ALL.iter().all(|kind| mix.count(*kind) > 0));
        assert!((2..=10).all(|players| mix.plan(players).is_ok()));
    }
}

#[test]
fn a_reverse_turns_play_around_and_ends_one_turn() {
    let mut table = Table::rigged(&["reverse", "reverse", "attack"], PILE);
    table.play(0, "reverse", None);
    assert_eq!(table.turn(), (2, 1));
    table.play(2, "attack", None);
    table.play(1, "reverse", None);
    assert_eq!(table.turn(), (1, 1));
    table.make(1, Move::Draw);
    assert_eq!(table.turn(), (2, 1));
}

#[test]
fn drawing_from_the_bottom_ends_the_turn_and_can_find_a_kitten() {
    let mut table = Table::rigged(&["bottom", "bottom", ""], PILE);
    table.play(0, "bottom", None);
    assert_eq!((table.hand(0), table.turn()), (table.cards("skip"), (1, 1)));
    table.play(1, "bottom", None);
    assert_eq!(table.round().seats[1].exit, Some(Exit::Exploded));
}

#[test]
fn a_targeted_attack_hits_anyone_stacks_and_play_goes_on_from_them() {
    let mut table = Table::rigged(&["target", "", "target"], "cat cat cat cat kitten kitten");
    table.play(0, "target", Some(2));
    assert_eq!(table.turn(), (2, 2));
    table.play(2, "target", Some(1));
    assert_eq!(table.turn(), (1, 4));
    (0..4).for_each(|_| table.make(1, Move::Draw));
    assert_eq!(table.turn(), (2, 1));
}

#[test]
fn rearranging_sets_the_order_of_the_top_three() {
    let mut table = Table::rigged(&["rearrange", "", ""], PILE);
    table.play(0, "rearrange", None);
    assert_eq!(table.view(0).moves.len(), 6);
    assert_eq!(table.attempt(0, Move::Arrange([0, 0, 1])), Err(Refusal::NotNow));
    table.make(0, Move::Arrange([1, 2, 0]));
    assert_eq!((table.pile(), table.turn()), (table.cards("cat-void kitten cat-loaf kitten skip"), (0, 1)));
}

#[test]
fn a_short_pile_has_fewer_orders() {
    for (pile, orders) in [("kitten", vec![[0, 1, 2]]), ("kitten cat", vec![[0, 1, 2], [1, 0, 2]])] {
        let mut table = Table::rigged(&["rearrange", ""], pile);
        table.play(0, "rearrange", None);
        assert_eq!(table.view(0).moves, orders.into_iter().map(Move::Arrange).collect::<Vec<_>>());
    }
}

#[test]
fn only_a_kinds_last_effect_ends_the_turn_or_waits_for_a_player() {
    use crate::games::kittens::kind::Effect::{Peek, Reverse, Shuffle};
    for kind in Kind::ALL {
        let mut earlier = kind.rule().effects.iter().rev().skip(1);
        assert!(earlier.all(|effect| matches!(effect, Peek | Reverse | Shuffle)), "{kind:?}");
    }
}
