//! Passing without being asked.

use super::*;

#[test]
fn an_automatic_pass_looks_and_lasts_the_same_with_a_nope_and_without() {
    let [with, without] = ["nope", "cat"].map(|held| {
        let mut table = Table::rigged(&["skip", "", held], "kitten kitten");
        table.make(2, Move::AutoPass(true));
        table.make(0, table.single("skip", None));
        assert_eq!(table.round().awaited, [Seat(1)]);
        table.make(1, Move::Pass);
        let seen = (table.game.scene(None), table.scene(0), table.scene(1));
        assert!(!table.wait(3) && table.wait(1));
        assert_eq!(table.turn(), (1, 1));
        seen
    });
    assert_eq!(with, without);
}

#[test]
fn someone_who_passes_automatically_can_still_nope_and_is_asked_about_what_concerns_them() {
    let mut table = Table::rigged(&["future attack favor", "nope", "cat"], "kitten kitten");
    (0..3).for_each(|seat| table.make(seat, Move::AutoPass(true)));
    table.make(0, table.single("future", None));
    assert!(table.round().awaited.is_empty() && !table.wait(3));
    table.make(1, Move::Nope);
    for (next, asked) in [(Some(table.single("favor", Some(2))), 0), (None, 2)] {
        assert_eq!(table.round().awaited, [Seat(asked)]);
        assert!(!table.wait(9) && table.wait(4));
        next.into_iter().for_each(|next| table.make(0, next));
    }
    table.make(2, Move::Give(table.card("cat")));
    table.make(0, table.single("attack", None));
    assert_eq!(table.round().awaited, [Seat(1)]);
}

#[test]
fn the_switch_works_from_an_old_hand_and_spoils_nobodys_press() {
    let mut table = Table::rigged(&["", ""], "cat cat kitten");
    let old = Some(table.game.step());
    table.make(0, Move::Draw);
    let step = table.game.step();
    table.press(&table.person(0), old, making(Move::AutoPass(true))).unwrap();
    assert_eq!((table.view(0).auto_pass, table.game.step()), (true, step));
}
